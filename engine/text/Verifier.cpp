// The verifier's walk: the shape of each op, its constraints, terminators, edges and symbols.
#include "text/Verifier.h"

#include "generated/prelude/Builtin.h"
#include "ir/ByFunction.h"
#include "rewrite/Driver.h"

#include <algorithm>
#include <deque>

namespace spirule::text {
namespace {

std::string countFault(size_t count, Span<SlotInfo> slots, const char *noun) {
  size_t least = 0, optional = 0, variadic = 0;
  for (const SlotInfo &slot : slots)
    ++(slot.arity == Arity::One ? least : slot.arity == Arity::Optional ? optional : variadic);
  if (count >= least && (variadic != 0 || count <= least + optional)) {
    if (variadic + optional <= 1 || (count - least) % (variadic + optional) == 0)
      return {};
    return "has " + plural(count, noun) + ", which its groups cannot share equally";
  }
  const char *bound = variadic + optional == 0 ? "" : count < least ? "at least " : "at most ";
  return std::string("needs ") + bound + plural(count < least ? least : least + optional, noun) +
         ", but has " + std::to_string(count);
}

bool isIntegerOfWidth(const Terms &terms, Type type, unsigned width) {
  return width == 0 ? terms.is<IndexType>(type)
                    : terms.is<IntType>(type) && terms.as<IntType>(type)->width == width;
}

bool isStoredAs(const Terms &terms, const AttrInfo &info, Attribute value) {
  switch (info.storage) {
  case Storage::Unit:
    return terms.is<UnitAttr>(value) || !info.inherent;
  case Storage::Bool:
  case Storage::Int: {
    auto number = terms.as<IntAttr>(value);
    return number &&
           (!info.inherent ||
            isIntegerOfWidth(terms, number->type, info.storage == Storage::Bool ? 1 : info.width));
  }
  case Storage::Enum: {
    auto enumerant = terms.as<EnumAttr>(value);
    return enumerant && enumerant->enumeration == info.enumeration->id;
  }
  case Storage::Str: {
    auto string = terms.as<StringAttr>(value);
    std::string_view text = terms.text(string ? string->text : Str{});
    return string && (info.key != key::sym_visibility || text == "public" || text == "private" ||
                      text == "nested");
  }
  case Storage::Symbol:
    return terms.is<SymbolAttr>(value);
  case Storage::Type:
    return terms.is<TypeAttr>(value);
  case Storage::DenseInts: {
    auto array = terms.as<DenseArrayAttr>(value);
    return array && isIntegerOfWidth(terms, array->element, info.width);
  }
  case Storage::IntArray: {
    auto array = terms.as<ArrayAttr>(value);
    for (Attribute element : array ? array->elements : List<Attribute>())
      if (auto number = terms.as<IntAttr>(element);
          !number || !isIntegerOfWidth(terms, number->type, info.width))
        return false;
    return array.has_value();
  }
  case Storage::Float: {
    auto number = terms.as<FloatAttr>(value);
    auto type = terms.as<FloatType>(number ? number->type : Type{});
    return type && type->width == info.width;
  }
  case Storage::Any:
    break;
  }
  return true;
}

std::string describeStorage(const AttrInfo &info) {
  if (info.key == key::sym_visibility)
    return R"("public", "private" or "nested")";
  std::string integer = info.width == 0 ? "index" : "i" + std::to_string(info.width);
  const std::string kinds[] = {"a unit attribute",
                               "true or false",
                               "an " + integer,
                               std::string("a ") + (info.enumeration ? info.enumeration->name : ""),
                               "a string",
                               "a symbol",
                               "a type",
                               "an array<" + integer + ">",
                               "an array of " + integer,
                               "",
                               "an f" + std::to_string(info.width)};
  return kinds[static_cast<size_t>(info.storage)];
}

template <class Check> bool report(Rewriter &rewriter, Reports &reports, Check check) {
  Body *before = rewriter.body;
  bool good = true;
  try {
    Verifier verifier(rewriter);
    check(verifier);
  } catch (SyntaxError &error) {
    reports.push_back({Severity::Error, error.location, std::move(error.message)});
    good = false;
    if (const Outsiders &outsiders = rewriter.driver().outsiders; outsiders.anyBuilt())
      outsiders.blame(reports.back());
  }
  rewriter.releaseScratch();
  rewriter.body = before;
  return good;
}

} // namespace

Verifier::Verifier(Rewriter &rewriter)
    : rewriter_(rewriter), rules_(rewriter.rules), terms_(rewriter.terms) {}

std::string Verifier::attributeFault(const OpInfo &info, Term attrs) const {
  for (const AttrInfo &attr : info.attrs) {
    Attribute value = terms_.lookup(attrs, attr.key);
    // A module may go without a name, and so may an op that can give a value instead.
    bool isName =
        attr.key == key::sym_name && (info.traits & trait::ModuleLike) == 0 && info.results.empty();
    if (!value && (attr.required || isName))
      return "needs the attribute " + quote(attr.name);
    if (value && !isStoredAs(terms_, attr, value))
      return "needs " + quote(attr.name) + " to be " + describeStorage(attr) + ", not " +
             toString(rules_, terms_, value);
  }
  return {};
}

std::string Verifier::operandFault(const Body &body, Op op) const {
  const OpInfo &info = rules_.ops[body.kind(op)];
  if (body[op].hasExtras || !info.successors.empty() || !info.regions.empty()) {
    size_t edges = body.edges(op).size();
    std::string fault = countFault(edges, info.successors, "successor");
    if (fault.empty())
      fault = countFault(body.extras(op).size() - edges, info.regions, "region");
    if (!fault.empty())
      return fault;
  }
  if ((info.traits & trait::Segmented) == 0)
    return countFault(body[op].count, info.operands, "operand");

  auto sizes = terms_.as<DenseArrayAttr>(terms_.lookup(body[op].attrs, key::operandSegmentSizes));
  if (!sizes || sizes->elements.words().size() != info.operands.size() ||
      !isIntegerOfWidth(terms_, sizes->element, 32))
    return "needs 'operandSegmentSizes' with " + plural(info.operands.size(), "element") +
           " of i32";
  Int total = 0;
  for (size_t i = 0; i < info.operands.size(); ++i) {
    Int size = sizes->elements[static_cast<Int>(i)];
    Arity arity = info.operands[i].arity;
    if (size < (arity == Arity::One) || size > (arity == Arity::Variadic ? kMaxOperands : 1))
      return "cannot have " + std::to_string(size) + " operands as " + quote(info.operands[i].name);
    total += size;
  }
  if (total != body[op].count)
    return "has " + plural(body[op].count, "operand") + ", but 'operandSegmentSizes' counts " +
           std::to_string(total);
  return {};
}

std::string Verifier::resultFault(const Body &body, Op op) const {
  return countFault(body.resultCount(op), rules_.ops[body.kind(op)].results, "result");
}

void Verifier::fail(Op op, const std::string &problem) const {
  const Node &node = (*body_)[op];
  std::string name = node.kind >= node::FirstOp ? rules_.ops[node.kind].name
                     : node.kind == node::Opaque
                         ? std::string(terms_.text(terms_.as<OpaqueOp>(node.attrs)->name))
                         : "function";
  throw SyntaxError{node.location, quote(name) + " op " + problem};
}

void Verifier::failIf(Op op, const std::string &problem) const {
  if (!problem.empty())
    fail(op, problem);
}

void Verifier::checkShape(Op op) {
  const Body &body = *body_;
  const Node &node = body[op];
  const OpInfo &info = rules_.ops[node.kind];
  Kind &known = kinds_[node.kind];
  if (!known.hasShape || node.attrs != known.attrs)
    failIf(op, attributeFault(info, node.attrs));
  if (!known.hasShape || node.count != known.operands || node.hasExtras ||
      (info.traits & trait::Segmented) != 0 || body.resultCount(op) != known.results) {
    failIf(op, operandFault(body, op));
    failIf(op, resultFault(body, op));
  }
  known = {known.alone, node.attrs,  body.resultCount(op),
           node.count,  known.needs, info.regions.empty() && info.successors.empty()};
}

void Verifier::checkShapes(Block block) {
  const Body &body = *body_;
  for (Op op : body.ops(block)) {
    body.forEachUse(op, [&](Value value) {
      if (!value || !body.type(value) || body.kind(value) == node::Placeholder) [[unlikely]]
        fail(op, "has an operand that is no value");
    });
    const Node &node = body[op];
    const Kind &known = kinds_[node.kind];
    if (known.hasShape && node.attrs == known.attrs && node.count == known.operands &&
        !node.hasExtras && body.resultCount(op) == known.results) [[likely]]
      continue;
    if (node.kind >= node::FirstOp)
      checkShape(op);
    for (Region region : body.regions(op))
      for (Block inner : body.blocks(region))
        checkShapes(inner);
  }
}

void Verifier::checkEdges(Op op, Region region) {
  const Body &body = *body_;
  for (Edge edge : body.edges(op)) {
    if (region && body.successor(edge) == body.entry(region))
      fail(op, "cannot branch to the entry block of a region");
    if (body.kind(op) >= node::FirstOp && (rules_.traits[body.kind(op)] & trait::Terminator) != 0)
      checkEdge(op, edge);
  }
}

std::shared_ptr<const SymbolTable> Verifier::symbolsOf(Op module) const {
  const Body &body = *body_;
  Block block = body.entry(body.regions(module)[0]);
  if (!block || body.nextBlock(block) || !body.arguments(block).empty())
    fail(module, "needs a region of one block, without arguments");
  auto symbols = symbolsIn(terms_, body, block);
  if (const auto &twice = symbols->repeated)
    throw SyntaxError{twice->location, "redefinition of symbol " + quote(terms_.text(twice->name))};
  return symbols;
}

void Verifier::checkRegions(Op op, Place place) {
  const Body &body = *body_;
  bool known = body.kind(op) >= node::FirstOp;
  const OpInfo *info = known ? &rules_.ops[body.kind(op)] : nullptr;
  bool isModule = known && (info->traits & trait::ModuleLike) != 0;
  std::shared_ptr<const SymbolTable> symbols;
  place.parent = op;
  if (isModule) {
    if (place.function)
      fail(op, "cannot stand in a function");
    symbols = symbolsOf(op);
    place = {op, {}, symbols.get(), {}};
    for (Op inner : body.ops(body.entry(body.regions(op)[0])))
      if (body.kind(inner) == node::Unit)
        units_.push_back({inner, symbols});
  } else if (known && (info->traits & trait::FunctionLike) != 0) {
    checkFunction(op);
    place.function = op;
  }
  Span<OpKind> terminators = rules_.syntax->of(body.kind(op)).terminators;
  size_t index = 0;
  for (Region region : body.regions(op)) {
    place.region = region;
    bool single = !body.entry(region) || !body.nextBlock(body.entry(region));
    OpKind wanted = terminators.empty() ? OpKind{node::None}
                                        : terminators[std::min(index++, terminators.size() - 1)];
    if (!terminators.empty() && !single)
      fail(op, "needs regions of one block");
    // These regions are plain lists of ops.
    bool isList = single && (!known || isModule || (!terminators.empty() && wanted == node::None));
    for (Block block : body.blocks(region)) {
      Op last = checkBlock(block, place);
      if (isList)
        continue;
      if (!last)
        fail(op, "has an empty block, which needs at least a terminator");
      OpKind kind = body.kind(last);
      if (wanted != node::None && kind != wanted)
        fail(op, "needs a region that ends in " + quote(rules_.ops[wanted].name));
      if (kind != node::Opaque && (rules_.traits[kind] & trait::Terminator) == 0)
        fail(last, "ends a block, but is no terminator");
    }
  }
}

void Verifier::checkOp(Op op, const Place &place) {
  const Body &body = *body_;
  const Node &node = body[op];
  if (node.hasExtras) {
    if (body.kind(body.extras(op)[0]) == node::Edge)
      checkEdges(op, place.region);
    if (body.kind(body.extras(op).back()) == node::Region)
      checkRegions(op, place);
  }
  if (node.kind < node::FirstOp)
    return;
  const OpInfo &info = rules_.ops[node.kind];
  if (const char *broken = info.verify ? info.verify(rewriter_, op) : nullptr)
    failConstraint(op, broken, place);
  Kind &known = kinds_[node.kind];
  if (known.needs == Unknown)
    known.needs = needsPlacing(node.kind) ? Placing : Nothing;
  if (known.needs == Placing)
    checkPlace(op, place);
  else if (info.regions.empty() && info.successors.empty())
    known.alone = info.verify;
}

Op Verifier::checkBlock(Block block, const Place &place) {
  const Body::View nodes = body_->view();
  const Kind *kinds = kinds_.data();
  Rewriter &rewriter = rewriter_;
  Op last;
  for (Op op = body_->firstOp(block); op; op = Body::View::opAfter(nodes[op])) {
    last = op;
    if (auto verify = kinds[nodes[op].kind].alone; !verify || verify(rewriter, op))
      checkOp(op, place);
    if (op.id % 1024 == 0) [[unlikely]]
      rewriter.releaseScratch();
  }
  return last;
}

void Verifier::checkAlone(Op op) {
  const Body &body = *(body_ = rewriter_.body);
  const OpInfo &info = rules_.ops[body.kind(op)];
  failIf(op, attributeFault(info, body[op].attrs));
  failIf(op, operandFault(body, op));
  failIf(op, resultFault(body, op));
  if (const char *broken = info.verify ? info.verify(rewriter_, op) : nullptr)
    failConstraint(op, broken, {});
}

void Verifier::checkBody(Body &body, const SymbolTable *symbols, bool shapes, bool dominance) {
  if (kinds_.empty())
    kinds_.assignZeros(rules_.ops.size());
  rewriter_.body = body_ = &body;
  if (shapes)
    checkShapes(body.top());
  checkBlock(body.top(), {{}, {}, symbols, {}});
  if (dominance)
    checkDominance(rules_, body);
}

void Verifier::checkModule(Module &module, const UnitVisitor &visit) {
  units_.clear();
  for (Op op : module.top.ops(module.top.top()))
    if (module.top.kind(op) == node::Unit)
      units_.push_back({op, nullptr});
  checkBody(module.top, nullptr, true, true);
  std::vector<PendingUnit> units = std::move(units_);
  units_.clear();
  std::stable_sort(units.begin(), units.end(), [&](const PendingUnit &a, const PendingUnit &b) {
    return module.top[a.standIn].location < module.top[b.standIn].location;
  });
  for (const PendingUnit &unit : units)
    visit(unit.standIn, unit.symbols);
}

bool verify(Rewriter &rewriter, Module &module, Reports &reports, unsigned threads) {
  std::vector<std::pair<Body *, std::shared_ptr<const SymbolTable>>> functions;
  bool good = report(rewriter, reports, [&](Verifier &verifier) {
    verifier.checkModule(module,
                         [&](Op standIn, const std::shared_ptr<const SymbolTable> &symbols) {
                           if (Body *body = module.unit(standIn).body.get())
                             functions.emplace_back(body, symbols);
                         });
  });
  auto check = [&](Verifier &verifier, size_t index) {
    verifier.checkBody(*functions[index].first, functions[index].second.get(), true, true);
  };
  struct Helper {
    explicit Helper(Module &module) : rewriter(module.rules, module.terms), verifier(rewriter) {}
    Rewriter rewriter;
    Verifier verifier;
  };
  if (size_t count = threadsFor(module, threads); good && count > 1) {
    std::deque<Helper> helpers;
    while (helpers.size() < count)
      helpers.emplace_back(module);
    if (forAll(functions.size(), count, [&](unsigned thread, size_t index) {
          try {
            return check(helpers[thread].verifier, index), true;
          } catch (const SyntaxError &) {
            return false;
          }
        }))
      return true;
  }
  // In order, which finds the first fault.
  return good && report(rewriter, reports, [&](Verifier &verifier) {
           for (size_t index = 0; index < functions.size(); ++index)
             check(verifier, index);
         });
}

bool verify(Rewriter &rewriter, Body &body, Reports &reports) {
  return report(rewriter, reports,
                [&](Verifier &verifier) { verifier.checkBody(body, nullptr, true, true); });
}

} // namespace spirule::text
