#include "CodeWriter.h"

namespace spirule::gen {
namespace {

using std::to_string;

std::string fromWord(const Sort *sort, const std::string &word) {
  return cpp::type(sort) == "Int" ? word : "fromWord<" + cpp::type(sort) + ">(" + word + ")";
}

/// A list that is written out needs no copy in scratch memory.
std::vector<const Expr *> spreadParts(const Expr *spread) {
  std::vector<const Expr *> parts;
  for (const Expr *part : spread->args)
    if (part->kind == Expr::MakeList)
      parts.insert(parts.end(), part->args.begin(), part->args.end());
    else
      parts.push_back(part);
  return parts;
}

} // namespace

void CodeWriter::line(const std::string &text) {
  code_.append(2 * scopes_.size(), ' ').append(text) += '\n';
}

void CodeWriter::open(const std::string &head) {
  line(head.empty() ? "{" : head + " {");
  scopes_.emplace_back();
}

void CodeWriter::close(const std::string &tail) {
  scopes_.pop_back();
  line("}" + tail);
}

std::string CodeWriter::fresh(const std::string &hint) {
  return hint + "_" + to_string(++counts_[hint]);
}

void CodeWriter::failUnless(const std::string &condition) {
  failures_.back().used = true;
  line("if (!" + condition + ") goto " + failures_.back().label + ";");
}

std::string CodeWriter::nameFor(const Expr *expr) {
  if (names)
    if (auto found = names->find(expr); found != names->end())
      return fresh(cpp::identifier(found->second.substr(found->second[0] == '_' ? 1 : 0)));
  return fresh("v");
}

std::string CodeWriter::let(const Expr *expr, const std::string &code) {
  std::string name = nameFor(expr);
  line("const " + cpp::type(expr->sort) + " " + name + " = " + code + ";");
  return name;
}

std::string CodeWriter::declare(const Expr *expr) {
  std::string name = nameFor(expr);
  line(cpp::type(expr->sort) + " " + name + "{};");
  return name;
}

std::string CodeWriter::constant(const char *type, const char *prefix, const Decl &decl) {
  std::string name = prefix + cpp::identifier(decl.name);
  preamble_.insert(std::string("constexpr ") + type + " " + name + "{" + to_string(decl.id) + "};");
  return name;
}

std::string CodeWriter::key(const Attr &attr) {
  std::string name = "key_" + cpp::identifier(attr.key);
  for (char c : attr.key)
    name += c == '.' || c == '-' ? "_" : "";
  preamble_.insert("constexpr Str " + name + "{" + to_string(attr.id) + "};");
  return name;
}

std::string CodeWriter::literal(const Expr *expr) {
  if (const Decl *decl = expr->decl) {
    if (!decl->as<Enumerant>())
      return constant("Int", decl->as<Op>() ? "op_" : "id_", *decl);
    std::string name = "e_" + cpp::identifier(decl->name);
    preamble_.insert("constexpr Int " + name + " = " + cpp::number(expr->number) + ";");
    return name;
  }
  switch (expr->sort->form) {
  case Sort::Bool:
    return expr->number != 0 ? "true" : "false";
  case Sort::Float:
    return "fromWord<Float>(" + cpp::number(expr->number) + ")";
  case Sort::Term:
    return expr->text.empty() ? "Term{}" : let(expr, "rw.literal(" + cpp::quoted(expr->text) + ")");
  case Sort::Nothing:
    return "Nothing{}";
  default:
    return cpp::number(expr->number);
  }
}

std::string CodeWriter::holds(const Test &test) {
  std::string subject = value(test.subject);
  if (test.subject->sort->form == Sort::Bool)
    return test.negated ? "!" + subject : subject;
  std::vector<std::string> parts;
  parts.reserve(test.values.size());
  for (const Expr *option : test.values)
    parts.push_back(subject + (test.negated ? " != " : " == ") + literal(option));
  return "(" + joined(parts, test.negated ? " && " : " || ") + ")";
}

std::string CodeWriter::value(const Expr *expr) {
  for (const Scope &scope : scopes_)
    if (auto found = scope.known.find(expr); found != scope.known.end())
      return found->second;
  for (const Scope &scope : scopes_)
    if (auto found = scope.tried.find(expr); found != scope.tried.end()) {
      auto [flag, name] = found->second;
      failUnless(flag);
      return scopes_.back().known[expr] = name;
    }
  std::string code = compute(expr);
  return scopes_.back().known[expr] = code;
}

std::string CodeWriter::compute(const Expr *expr) {
  auto arg = [&](size_t i) { return value(expr->args[i]); };
  switch (expr->kind) {
  case Expr::Literal:
    return literal(expr);
  case Expr::Parameter:
    return "p" + to_string(expr->number);
  case Expr::Lane:
    return "lanes[" + to_string(expr->number) + "]";
  case Expr::Width:
    return "width";
  case Expr::ResultWidth:
    return "resultWidth";
  case Expr::Call:
    return call(expr);
  case Expr::Construct:
    return construct(expr);
  case Expr::Field: {
    std::string word = "rw.terms.field(" + arg(0) + ", " + to_string(expr->number) + ")";
    return let(expr, expr->sort->element ? "rw.terms.elements<" + cpp::type(expr->sort->element) +
                                               ">(fromWord<Term>(" + word + "))"
                                         : fromWord(expr->sort, word));
  }
  case Expr::CtorOf:
    return let(expr, "rw.terms.ctor(" + arg(0) + ")");
  case Expr::KindOf:
    return let(expr, "rw.body->kind(" + arg(0) + ")");
  case Expr::SlotOf:
    return let(expr, slot(expr));
  case Expr::ReadAttr: {
    const Attr &attr = *expr->decl->as<Attr>();
    std::string reader = expr->args[0]->sort->form == Sort::Node ? "rw.attr(" : "rw.entry(";
    return let(expr, decode(attr, reader + arg(0) + ", " + key(attr) + ")", attr.fallback));
  }
  case Expr::ReadOption: {
    const Option &option = *expr->decl->as<Option>();
    if (option.key->storage == "Bool")
      return let(expr, "rw.option(" + key(*option.key) +
                           (option.byDefault != 0 ? ", true)" : ", false)"));
    return let(expr, decode(*option.key, "rw.terms.lookup(rw.options(), " + key(*option.key) + ")",
                            option.byDefault));
  }
  case Expr::OneOf:
    return holds({expr->args[0], {expr->args.begin() + 1, expr->args.end()}, false, ""});
  case Expr::Equal: {
    std::string left = arg(0);
    return "(" + left + " == " + arg(1) + ")";
  }
  case Expr::Not:
    return "(!" + arg(0) + ")";
  case Expr::And:
  case Expr::Or:
    return shortCircuit(expr);
  case Expr::Cond:
    return branch(expr);
  case Expr::Do: {
    std::string last;
    for (const Expr *step : expr->args)
      last = value(step);
    return last;
  }
  case Expr::Guard:
    for (const Expr *part : expr->args[0]->kind == Expr::And ? expr->args[0]->args : expr->args)
      failUnless(value(part));
    return "Nothing{}";
  case Expr::Succeeds:
  case Expr::OrElse:
    return attempt(expr);
  case Expr::Cast:
    return "static_cast<" + cpp::type(expr->sort) + ">(" + arg(0) + ")";
  case Expr::MakeList: {
    std::vector<std::string> items;
    items.reserve(expr->args.size());
    for (const Expr *item : expr->args)
      items.push_back(value(item));
    if (items.empty())
      return cpp::type(expr->sort) + "{}";
    return let(expr, "rw.list<" + cpp::type(expr->sort->element) + ">({" + joined(items) + "})");
  }
  case Expr::Spread:
    return spread(expr);
  case Expr::MakeDict:
    return dictionary(expr);
  case Expr::Build:
    return build(expr);
  case Expr::OperandType: {
    std::string type =
        let(expr, "rw.operandType(" + constant("Int", "op_", *expr->decl) + ", " + arg(0) + ")");
    failUnless(type);
    return type;
  }
  case Expr::ResultsType:
    return let(expr, "rw.resultsType(" + arg(0) + ")");
  case Expr::ReplacedType: {
    std::string type = declare(expr);
    failUnless("rw.typeInPlaceOf(" + constant("Int", "op_", *expr->decl) + ", " + arg(0) + ", " +
               type + ")");
    return type;
  }
  case Expr::Within:
  case Expr::Declare:
    return elsewhere(expr);
  default:
    return loop(expr);
  }
}

std::string CodeWriter::call(const Expr *expr) {
  const Function &function = *expr->decl->as<Function>();
  if (function.name == "Refuse" && expr->args[0]->kind == Expr::Literal) {
    line("rw.because(" + cpp::quoted(expr->args[0]->text) + ");");
    failUnless("false");
    return cpp::type(expr->sort) + "{}";
  }
  std::string name = function.primitive ? "prim::" + cpp::identifier(function.name)
                                        : cpp::callee(function, preamble_);
  if (function.primitive && !function.inHeader)
    preamble_.insert("namespace prim { " +
                     cpp::prototype(function, cpp::identifier(function.name)) + " }");

  std::string code = name + "(rw";
  for (size_t i = 0; i < expr->args.size(); ++i) {
    std::string given = value(expr->args[i]);
    const Sort *param = function.params[i];
    code += ", " + (!param->isGeneric() ? given
                    : param->element    ? given + ".words()"
                                        : "toWord(" + given + ")");
  }
  const Sort *result = function.result;
  auto typed = [&](const std::string &raw) {
    return result->form == Sort::Any ? fromWord(expr->sort, raw) : raw;
  };
  if (!function.canFail())
    return let(expr, typed(code + ")"));
  if (!result->isGeneric()) {
    std::string out = declare(expr);
    failUnless(code + ", " + out + ")");
    return out;
  }
  std::string raw = fresh("raw");
  line(cpp::type(result) + " " + raw + "{};");
  failUnless(code + ", " + raw + ")");
  return expr->sort->element && !result->element ? cpp::type(expr->sort) + "{}"
                                                 : let(expr, typed(raw));
}

std::string CodeWriter::construct(const Expr *expr) {
  std::string id = constant("Int", "id_", *expr->decl);
  if (expr->args.empty())
    return "Term{" + id + "}";
  std::vector<std::string> fields;
  fields.reserve(expr->args.size());
  for (const Expr *field : expr->args)
    fields.push_back(
        "toWord(" +
        (field->sort->element ? "rw.terms.list(" + value(field) + ".words())" : value(field)) +
        ")");
  if (fields.size() == 1 && expr->args[0]->kind == Expr::Literal)
    return let(expr, "rw.constant(" + id + ", " + fields[0] + ")");
  if (fields.size() <= 2)
    return let(expr, "rw.intern(" + id + ", " + joined(fields) + ")");
  return let(expr, "rw.terms.intern(" + id + ", {" + joined(fields) + "})");
}

std::string CodeWriter::slot(const Expr *expr) {
  const Op &op = *expr->decl->as<Op>();
  const Slot &slot = op.slots[expr->number];
  std::string subject = "Op(" + value(expr->args[0]) + ")";
  std::vector<const Slot *> peers = op.slotsOf(slot.role);
  auto index = static_cast<size_t>(&slot - peers[0]);
  if (slot.role == Slot::Operand && op.segmented())
    return "rw.segment(" + subject + ", " + to_string(index) + ")" +
           (slot.arity == Slot::One ? "[0]" : "");

  bool afterGroup = false;
  for (size_t i = 0; i < index; ++i)
    afterGroup |= peers[i]->arity != Slot::One;
  if (slot.role == Slot::Result && peers.size() == 1 && slot.arity == Slot::One)
    return subject;
  if (slot.role == Slot::Operand && slot.arity == Slot::One && !afterGroup)
    return "rw.body->operand(" + subject + ", " + to_string(index) + ")";
  static const char *const readers[] = {"rw.body->operands(", "rw.body->edges(",
                                        "rw.body->regions(", "rw.results("};
  std::string all = readers[slot.role] + subject + ")";
  std::string behind = to_string(peers.size() - 1 - index);
  if (slot.arity != Slot::One)
    return "rw.between(" + all + ", " + to_string(index) + ", " + behind + ")";
  return afterGroup ? all + ".end()[-1 - " + behind + "]" : all + "[" + to_string(index) + "]";
}

std::string CodeWriter::decode(const Attr &attr, const std::string &stored, int64_t fallback) {
  if (attr.storage == "Any")
    return stored;
  if (attr.storage == "Unit")
    return "static_cast<bool>(" + stored + ")";
  if (attr.storage == "Float")
    return "readFloat(rw.terms, " + stored + ", " + cpp::number(fallback) + ")";
  if (attr.holds->element)
    return "rw.readInts(" + stored + ")";
  if (attr.holds->form == Sort::Term)
    return "rw.readTerm(" + stored + ", Storage::" + attr.storage + ")";
  return "rw.readInt(" + stored + ", " + cpp::number(fallback) + ")" +
         (attr.storage == "Bool" ? " != 0" : "");
}

std::string CodeWriter::encode(const Attr &attr, const std::string &held) {
  std::string width = to_string(attr.storage == "Bool" ? 1 : attr.width);
  if (attr.storage == "Any")
    return held;
  if (attr.storage == "Unit")
    return held + " ? rw.storeUnit() : Term{}";
  if (attr.storage == "Float")
    return "storeFloat(rw.terms, " + held + ", " + width + ")";
  if (attr.holds->form == Sort::Term)
    return (attr.required ? "" : "!" + held + " ? Term{} : ") + "rw.storeTerm(" + held +
           ", Storage::" + attr.storage + ")";
  if (attr.holds->element)
    return (attr.required ? "" : held + ".empty() ? Term{} : ") + "rw.storeInts(" + held +
           ", Storage::" + attr.storage + ", " + width + ")";
  std::string omitted =
      attr.required ? "" : "Int{" + held + "} == " + cpp::number(attr.fallback) + " ? Term{} : ";
  if (attr.storage == "Enum")
    return omitted + "rw.storeEnum(" + held + ", " + constant("Int", "id_", *attr.holds) + ")";
  return omitted + "rw.storeInt(" + held + ", " + width + ")";
}

std::string CodeWriter::shortCircuit(const Expr *expr) {
  std::string first = value(expr->args[0]), name = nameFor(expr);
  line("bool " + name + " = " + first + ";");
  for (size_t i = 1; i < expr->args.size(); ++i) {
    open(std::string("if (") + (expr->kind == Expr::Or ? "!" : "") + name + ")");
    line(name + " = " + value(expr->args[i]) + ";");
  }
  for (size_t i = 1; i < expr->args.size(); ++i)
    close();
  return name;
}

std::string CodeWriter::branch(const Expr *expr) {
  std::string condition = value(expr->args[0]), name = declare(expr);
  for (size_t side : {1, 2}) {
    open(side == 1 ? "if (" + condition + ")" : "else");
    line(name + " = " + value(expr->args[side]) + ";");
    close();
  }
  return name;
}

std::string CodeWriter::attempt(const Expr *expr) {
  const Expr *tried = expr->args[0];
  std::string held = declare(tried), flag = fresh("ok");
  line("bool " + flag + " = false;");
  std::string label = guarded([&] {
    open("");
    line(held + " = " + value(tried) + ";");
    line(flag + " = true;");
    close();
  });
  if (!label.empty())
    line(label + ":;");
  if (expr->kind == Expr::Succeeds) {
    scopes_.back().tried[tried] = {flag, held};
    return flag;
  }
  open("if (!" + flag + ")");
  line(held + " = " + value(expr->args[1]) + ";");
  close();
  return held;
}

std::string CodeWriter::loop(const Expr *expr) {
  std::vector<std::string> lists;
  for (int64_t i = 0; i < expr->number; ++i) {
    lists.push_back(value(expr->args[2 * i + 1]));
    if (i > 0)
      failUnless("(" + lists[i] + ".size() == " + lists[0] + ".size())");
  }
  const Expr *body = expr->args.back();
  bool collects = expr->kind == Expr::Map || expr->kind == Expr::Filter;
  std::string state = fresh("state"), count = fresh("count"), index = fresh("i");
  if (collects) {
    line("Word *const " + state + " = rw.scratch(" + lists[0] + ".size());");
    line("size_t " + count + " = 0;");
  } else if (expr->kind == Expr::FlatMap) {
    line("ListBuilder " + state + ";");
  } else {
    std::string start = expr->kind == Expr::Fold  ? value(expr->args[expr->args.size() - 2])
                        : expr->kind == Expr::All ? "true"
                                                  : "false";
    line(cpp::type(expr->sort) + " " + state + " = " + start + ";");
  }
  std::string goOn = expr->kind == Expr::All   ? state + " && "
                     : expr->kind == Expr::Any ? "!" + state + " && "
                                               : "";
  open("for (Int " + index + " = 0; " + goOn + index + " < " + lists[0] + ".size(); ++" + index +
       ")");
  for (int64_t i = 0; i < expr->number; ++i)
    scopes_.back().known[expr->args[2 * i]] = let(expr->args[2 * i], lists[i] + "[" + index + "]");
  if (expr->kind == Expr::Fold) {
    const Expr *accumulator = expr->args[expr->args.size() - 3];
    scopes_.back().known[accumulator] = let(accumulator, state);
  }
  std::string result = value(body);
  if (expr->kind == Expr::Map)
    line(state + "[" + count + "++] = toWord(" + result + ");");
  else if (expr->kind == Expr::Filter)
    line("if (" + result + ") " + state + "[" + count + "++] = " + lists[0] + ".words()[" + index +
         "];");
  else if (expr->kind == Expr::FlatMap)
    line(state + ".append(rw, " + result + ".words());");
  else
    line(state + " = " + result + ";");
  close();
  if (collects)
    return let(expr, "Span<Word>(" + state + ", " + count + ")");
  return expr->kind == Expr::FlatMap ? let(expr, state + ".words()") : state;
}

std::string CodeWriter::spread(const Expr *expr) {
  std::vector<const Expr *> parts = spreadParts(expr);
  std::vector<std::string> items, sizes;
  bool fixed = true;
  for (const Expr *part : parts) {
    items.push_back(value(part));
    sizes.push_back(part->sort->element ? items.back() + ".size()" : "1");
    fixed &= !part->sort->element;
  }
  if (fixed)
    return "{" + joined(items) + "}";
  std::string first = fresh("operands"), end = fresh("end");
  std::string id =
      (parts[0]->sort->element ? parts[0]->sort->element : parts[0]->sort)->name == "Value"
          ? "Value"
          : "Extra";
  line(id + " *const " + first + " = rw.scratchIds<" + id + ">(" + joined(sizes, " + ") + "), *" +
       end + " = " + first + ";");
  for (size_t i = 0; i < parts.size(); ++i)
    line(parts[i]->sort->element ? "for (" + id + " item : " + items[i] + ") *" + end + "++ = item;"
                                 : "*" + end + "++ = " + items[i] + ";");
  return "Span<" + id + ">(" + first + ", " + end + " - " + first + ")";
}

std::string CodeWriter::dictionary(const Expr *expr) {
  std::vector<std::string> entries;
  std::string bases;
  for (const Expr *part : expr->args) {
    if (part->kind != Expr::Entry) {
      bases = bases.empty() ? value(part) : "rw.merge(" + bases + ", " + value(part) + ")";
      continue;
    }
    const Attr &attr = *part->decl->as<Attr>();
    entries.push_back("{" + key(attr) + ", " + encode(attr, value(part->args[0])) + "}");
  }
  if (entries.empty())
    return bases.empty() ? "Term{}" : let(expr, bases);
  if (bases.empty() && entries.size() <= 2)
    return let(expr, "rw.dict(NamedAttr" + joined(entries, ", NamedAttr") + ")");
  return let(expr, "rw.dict(" + (bases.empty() ? "" : bases + ", ") +
                       "Span<NamedAttr>(std::initializer_list<NamedAttr>{" + joined(entries) +
                       "}))");
}

std::string CodeWriter::build(const Expr *expr) {
  std::string operands = value(expr->args[0]), attrs = value(expr->args[1]);
  std::string extras = value(expr->args[2]);
  // A few operands go in registers.
  auto bare = [](const std::string &braced) { return braced.substr(1, braced.size() - 2); };
  size_t count = spreadParts(expr->args[0]).size();
  std::string call = "rw.build(", parts = count == 0 ? "Span<Value>()" : operands;
  if (count == 0 && extras.front() == '{' && spreadParts(expr->args[2]).size() == 1) {
    call = "rw.buildAround(";
    parts = bare(extras);
  } else if (extras != "{}") {
    parts += ", " + extras;
  } else if (count <= 3 && operands.front() == '{') {
    parts = bare(operands);
  }
  std::string type = expr->args.size() > 3 ? value(expr->args[3]) : "Type{}";
  std::string what = constant("Int", "op_", *expr->decl) + ", " + type + ", " + attrs;
  if (!outsider.empty())
    failUnless("outside::mayBuild(rw, " + joined({outsider, what, operands, extras}) + ")");
  std::string op = let(expr, call + what + (parts.empty() ? "" : ", " + parts) + ")");
  failUnless(op);
  return op;
}

std::string CodeWriter::elsewhere(const Expr *expr) {
  std::string outer = fresh("outer"), name = declare(expr);
  line("const Rewriter::Mark " + outer + " = rw.mark();");
  line(expr->kind == Expr::Within ? name + " = rw.enterRegion();" : "rw.enterModule();");
  open("");
  std::string last = value(expr->args[0]);
  if (expr->kind == Expr::Declare)
    line(name + " = " + last + ";");
  close();
  line("rw.leave(" + outer + ");");
  return name;
}

} // namespace spirule::gen
