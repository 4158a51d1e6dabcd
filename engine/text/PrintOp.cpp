// Printing ops, blocks and regions, and the generic form.
#include "text/PrinterState.h"

#include "generated/prelude/Builtin.h"

#include <algorithm>
#include <charconv>
#include <utility>

namespace spirule::text {
namespace {

void printOps(Printer &printer, Block block, OpKind implicitTerminator);

[[gnu::always_inline]] inline void printName(Printer &printer, const PrintedName &name) {
  if (name.kind == PrintedName::Number || name.kind == PrintedName::Argument) {
    constexpr size_t kLongest = 16;
    char *at = printer.out.room(kLongest);
    std::copy_n("%arg", 4, at);
    printer.out.advanceTo(
        std::to_chars(at + (name.kind == PrintedName::Number ? 1 : 4), at + kLongest, name.number)
            .ptr);
  } else if (name.kind == PrintedName::Word) {
    printer << '%' << printer.state.names.word(name.number);
  } else {
    printer << "<<unknown value>>";
  }
}

void printResultNames(Printer &printer, Op op) {
  const Body &body = *printer.body;
  uint32_t count = body.resultCount(op);
  if (count == 1) {
    printName(printer, printer.state.bodyNames[op.id]);
    printer << " = ";
    return;
  }
  const PrintedName *names = printer.state.bodyNames + op.id + 1;
  for (uint32_t i = 0; i < count; ++i) {
    if (i + 1 < count && names[i + 1].member > 1)
      continue;
    printName(printer, names[i]);
    if (names[i].member != 0)
      printer << ':' << Int{names[i].member};
    printer << (i + 1 < count ? ", " : " = ");
  }
}

/// `<{...}>`, with the entries that this engine leaves implicit and MLIR does not.
void printProperties(Printer &printer, const OpView &op) {
  const OpInfo &info = op.info();
  std::vector<std::pair<std::string_view, std::string>> entries;
  auto add = [&](std::string_view name, auto print) {
    size_t start = printer.out.size();
    print();
    entries.emplace_back(name, printer.out.from(start));
    printer.out.truncate(start);
  };
  auto addSizes = [&](std::string_view name, const std::vector<Int> &sizes) {
    add(name, [&] {
      printer << " = array<i32" << (sizes.empty() ? "" : ": ") << Span<Int>(sizes) << '>';
    });
  };
  for (const AttrInfo &attr : info.attrs) {
    Attribute value = op.attr(attr.key);
    if (!attr.inherent || attr.key == key::operandSegmentSizes)
      continue;
    if (value)
      add(attr.name, [&] { op.terms.is<UnitAttr>(value) ? printer : printer << " = " << value; });
    else if (isMask(attr) && attr.fallback == 0 && !op.rules.syntax->of(op.kind()).keepsEmptyMasks)
      add(attr.name,
          [&] { (printer << " = ").enumerant(attr.enumeration->id, 0, EnumStyle::Qualified); });
  }

  std::vector<Int> sizes = op.integers(key::operandSegmentSizes), cases;
  // The op may be one that does not verify, so its groups are taken with care.
  Span<Edge> edges = op.body.edges(op.op);
  if (info.successors.size() > 1 && (info.traits & trait::Terminator) != 0) {
    if ((info.traits & trait::Segmented) == 0)
      sizes.assign(info.operands.size(), 1);
    for (size_t i = 0, next = 0; i < info.successors.size(); ++i) {
      bool single = info.successors[i].arity == Arity::One;
      sizes.push_back(0);
      for (size_t end = single ? next + 1 : edges.size(); next < std::min(end, edges.size());
           ++next) {
        auto passed = static_cast<Int>(op.body.passed(edges[next]).size());
        sizes.back() += passed;
        if (!single)
          cases.push_back(passed);
      }
      if (!single)
        addSizes("case_operand_segments", cases);
    }
  }
  if (!sizes.empty())
    addSizes("operandSegmentSizes", sizes);

  std::sort(entries.begin(), entries.end());
  for (size_t i = 0; i < entries.size(); ++i)
    printer << (i == 0 ? " <{" : ", ") << entries[i].first << entries[i].second;
  printer << (entries.empty() ? "" : "}>");
}

void printGeneric(Printer &printer, const OpView &op) {
  const Body &body = op.body;
  auto opaque = op.terms.as<OpaqueOp>(op.attrs());
  bool known = op.kind() >= node::FirstOp;
  printer.quoted(known ? op.info().name : opaque ? op.terms.text(opaque->name) : "<<internal>>");
  std::vector<Value> operands;
  body.forEachUse(op.op, [&](Value value) { operands.push_back(value); });
  printer << '(' << Span<Value>(operands) << ')';
  if (!body.edges(op.op).empty()) {
    (printer << '[').commaSeparated(body.edges(op.op), [&](Edge edge) {
      printer << body.successor(edge);
    });
    printer << ']';
  }
  if (known)
    printProperties(printer, op);
  else if (opaque && opaque->properties)
    printer << " <" << opaque->properties << '>';
  if (!body.regions(op.op).empty()) {
    printer << " (";
    printer.commaSeparated(body.regions(op.op),
                           [&](Region region) { printRegion(printer, region, {}, true); });
    printer << ')';
  }
  if (known) {
    std::vector<Str> inherent;
    for (const AttrInfo &attr : op.info().attrs)
      if (attr.inherent)
        inherent.push_back(attr.key);
    printer.attrDict(op.attrs(), inherent);
  } else if (opaque && opaque->attributes) {
    printer << ' ' << opaque->attributes;
  }
  (printer << " : (").typesOf(operands);
  (printer << ") -> ").resultTypes(op.resultTypes());
}

void printOp(Printer &printer, Op op) {
  PrinterState &state = printer.state;
  const Body &body = *printer.body;
  OpView view{printer.rules, printer.terms, body, op};
  printResultNames(printer, op);
  OpKind outer = std::exchange(state.op, body.kind(op));
  const OpSyntax *syntax =
      state.op >= node::FirstOp && !state.options.generic ? &state.ops[state.op] : nullptr;
  if (syntax && view.attrs() && printer.rules.syntax->of(state.op).genericWithOtherAttrs &&
      printer.terms.entryCount(view.attrs()) !=
          std::ranges::count_if(view.info().attrs,
                                [&](const AttrInfo &own) { return !!view.attr(own.key); }))
    syntax = nullptr;
  if (syntax && !syntax->steps.empty()) {
    std::string_view name = syntax->name;
    if (syntax->dialect == state.defaultDialect && !syntax->dialect.empty())
      name.remove_prefix(syntax->dialect.size() + 1);
    printFormat(printer << name, *syntax, view);
  } else {
    printGeneric(printer, view);
  }
  state.op = outer;
  if (state.options.debugInfo)
    printLocation(printer, body[op].location, true);
}

void printOps(Printer &printer, Block block, OpKind implicitTerminator) {
  const Body &body = *printer.body;
  const Module *module = printer.state.module;
  for (Op op : body.ops(block)) {
    const Node &node = body[op];
    if (node.kind == node::Unit) {
      PrinterState &state = printer.state;
      if (const Body *unit = module ? module->unit(op).body.get() : nullptr; unit && state.holes)
        state.holes->push_back({unit, printer.out.size(), state.indent, state.defaultDialect});
      else if (unit)
        printBody(printer, *unit);
      continue;
    }
    if (node.kind == node::Erased)
      continue;
    if (node.kind == implicitTerminator && !body.opAfter(op) && node.count == 0 && !node.attrs &&
        std::all_of(body.regions(op).begin(), body.regions(op).end(), [&](Region region) {
          return !body.entry(region) || !body.firstOp(body.entry(region));
        }))
      continue;
    printer.out.repeat(printer.state.indent, ' ');
    printOp(printer, op);
    printer << '\n';
  }
}

void printLabel(Printer &printer, Block block, const std::vector<Block> *predecessors) {
  printer.out.repeat(printer.state.indent, ' ');
  printer << block;
  if (Span<Value> arguments = printer.body->arguments(block); !arguments.empty()) {
    (printer << '(').commaSeparated(arguments, [&](Value argument) { printer.argument(argument); });
    printer << ')';
  }
  printer << ':';
  if (predecessors && predecessors->empty())
    printer << "  // no predecessors";
  else if (predecessors && predecessors->size() == 1)
    printer << "  // pred: " << predecessors->front();
  else if (predecessors)
    (printer << "  // " << static_cast<Int>(predecessors->size()) << " preds: ")
        .commaSeparated(*predecessors, [&](Block from) { printer << from; });
  printer << '\n';
}

} // namespace

void printBody(Printer &printer, const Body &body) {
  PrinterState &state = printer.state;
  const Body *outerBody = std::exchange(printer.body, &body);
  const PrintedName *outerNames = std::exchange(state.bodyNames, state.names.bodies[&body].data());
  printOps(printer, body.top(), node::None);
  printer.body = outerBody;
  state.bodyNames = outerNames;
}

void printRegion(Printer &printer, Region region, RegionStyle style, bool labelEmptyBlock) {
  PrinterState &state = printer.state;
  const Body &body = *printer.body;
  Block entry = body.entry(region);
  std::unordered_map<uint32_t, std::vector<Block>> predecessors;
  if (entry && body.nextBlock(entry))
    for (Block block : body.blocks(region))
      if (Op last = body.lastOp(block))
        for (Edge edge : body.edges(last))
          predecessors[body.successor(edge).id].push_back(block);

  std::string_view outer =
      std::exchange(state.defaultDialect, printer.rules.syntax->of(state.op).defaultDialect);
  printer << "{\n";
  for (Block block : body.blocks(region)) {
    if (block != entry)
      printLabel(printer, block, &predecessors[block.id]);
    else if ((style.entryLabel && body[block].count != 0) ||
             (labelEmptyBlock && !body.firstOp(block)))
      printLabel(printer, block, nullptr);
    state.indent += 2;
    printOps(printer, block,
             block == entry && !body.nextBlock(block) ? style.implicitTerminator
                                                      : OpKind{node::None});
    state.indent -= 2;
  }
  printer.out.repeat(state.indent, ' ') += '}';
  state.defaultDialect = outer;
}

void Printer::region(Region region, RegionStyle style) { printRegion(*this, region, style, false); }

Printer &Printer::operator<<(Block block) {
  return *this << "^bb" << state.bodyNames[block.id].number;
}

Printer &Printer::operator<<(Edge edge) {
  *this << body->successor(edge);
  if (body->passed(edge).empty())
    return *this;
  (*this << '(').typedOperands(body->passed(edge));
  return *this << ')';
}

Printer &Printer::operator<<(Value value) {
  const PrintedName &name = state.bodyNames[value.id];
  printName(*this, name);
  return name.member == 0 ? *this : *this << '#' << Int{name.member - 1};
}

Printer &Printer::operator<<(Span<Value> values) {
  return commaSeparated(values, [&](Value value) { *this << value; }), *this;
}

void Printer::newline(unsigned extra) { (out += '\n').repeat(state.indent + extra, ' '); }

void Printer::typesOf(Span<Value> values) {
  commaSeparated(values, [&](Value value) { *this << body->type(value); });
}

void Printer::typedOperands(Span<Value> values) {
  if (!values.empty())
    (*this << values << " : ").typesOf(values);
}

void Printer::argument(Value argument, Term attrs) {
  (*this << argument << ": " << body->type(argument)).attrDict(attrs);
  printLocation(*this, (*body)[argument].location, false);
}

void Printer::assignments(Span<Value> arguments, Span<Value> values) {
  out += '(';
  for (size_t i = 0; i < arguments.size() && i < values.size(); ++i)
    *this << (i == 0 ? "" : ", ") << arguments[i] << " = " << values[i];
  out += ')';
}

void Printer::carried(const char *keyword, const OpView &op, unsigned group) {
  Span<Value> values = op.operands(group), arguments = op.parameters();
  if (values.empty())
    return;
  (*this << ' ' << keyword).assignments(arguments.drop(arguments.size() - values.size()), values);
  arrowTypes(op.resultTypes(), true);
}

} // namespace spirule::text
