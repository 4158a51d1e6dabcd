// The builder behind the generated functions. It builds everything in the module's top body, and
// moves the functions out at the end.
#include "spirule/ir/Builder.h"

#include "generated/ops/Builtin.h"
#include "generated/prelude/Builtin.h"
#include "text/Text.h"

#include <utility>

namespace spirule {

Builder::Builder(Rewriter &rewriter, Module &module)
    : terms(module.terms), rewriter_(rewriter), module_(module), body_(module.top) {
  Region region = emptyRegion();
  cursor_ = block_ = block();
  body_.insertBlock(region, {}, block_);
  body_.insertAfter(body_.top(), body_.addOp(terms, op::builtin_module, {}, {}, 0, {}, {region}));
}

void Builder::fail(std::string message) const {
  throw Report{Severity::Error, line, std::move(message)};
}

void Builder::check(NodeId node) const {
  if (!node || node.id >= body_.size())
    fail("a value is null, or comes from another builder");
}

Term Builder::parse(std::string_view spelling, bool isType) {
  text::Source source("", std::string(spelling));
  text::Reader reader(rewriter_);
  Reports reports;
  Term term = isType ? reader.readType(source, reports) : reader.readAttribute(source, reports);
  if (!term)
    fail("in '" + std::string(spelling) + "': " + reports.back().message);
  return term;
}

Type Builder::type(std::string_view spelling) { return parse(spelling, true); }
Attribute Builder::attribute(std::string_view spelling) { return parse(spelling, false); }

Type Builder::typeOf(Value value) const {
  check(value);
  return body_.type(value);
}

Value Builder::result(Value made, uint32_t index) const {
  check(made);
  Op op(made);
  if (index >= body_.resultCount(op))
    fail("the op has no result " + std::to_string(index));
  return body_.result(op, index);
}

Region Builder::emptyRegion() { return body_.addRegion(line); }

Region Builder::region(Span<Type> parameters, const std::function<void(Span<Value>)> &contents) {
  Region built = emptyRegion();
  Block entry = block(parameters);
  body_.insertBlock(built, {}, entry);
  Block outerBlock = std::exchange(block_, entry);
  Position outerCursor = std::exchange(cursor_, entry);
  uint32_t outerLine = line;
  contents(std::vector<Value>(body_.arguments(entry).begin(), body_.arguments(entry).end()));
  block_ = outerBlock;
  cursor_ = outerCursor;
  line = outerLine;
  return built;
}

Block Builder::block(Span<Type> parameters) {
  for (Type parameter : parameters)
    if (!parameter)
      fail("a block's parameter has a null type");
  return body_.addBlock(line, parameters);
}

std::vector<Value> Builder::start(Block block) {
  check(block);
  if (body_.kind(block) != node::Block || block == block_ || body_.nextBlock(block))
    fail("`start` takes a block that is not started yet");
  body_.insertBlock({}, block_, block);
  cursor_ = block_ = block;
  return {body_.arguments(block).begin(), body_.arguments(block).end()};
}

Edge Builder::edge(Block successor, Span<Value> passed) {
  check(successor);
  if (body_.kind(successor) != node::Block)
    fail("an edge leads to a block");
  for (Value value : passed)
    check(value);
  return body_.addEdge(successor, passed, line);
}

Type Builder::infer(Op op) {
  const OpInfo &info = module_.rules.ops[body_.kind(op)];
  Type inferred;
  rewriter_.body = &body_;
  bool fits = info.infer(rewriter_, op, inferred);
  rewriter_.releaseScratch();
  if (!fits)
    fail(std::string("the operands or attributes do not fit '") + info.name + "'");
  return inferred;
}

Op Builder::create(OpKind kind, std::optional<Results> results, Span<Span<Value>> operands,
                   Span<Span<Edge>> edges, Span<Span<Region>> regions, Span<NamedAttr> attrs,
                   Span<NamedAttr> more) {
  const OpInfo &info = module_.rules.ops[kind];
  operands_.clear();
  extras_.clear();
  attrs_.clear();
  Vec<Word> sizes;
  for (Span<Value> group : operands) {
    operands_.append(group);
    if (info.traits & trait::Segmented)
      sizes.push(static_cast<Word>(group.size()));
  }
  for (Value operand : operands_)
    if (Type type = typeOf(operand); !type || terms.is<ResultsType>(type))
      fail(std::string("an operand of '") + info.name + "' is not one value; use `result`");
  for (Span<Edge> group : edges)
    extras_.append(group);
  for (Span<Region> group : regions)
    extras_.append(group);
  for (Extra extra : extras_)
    check(extra);
  attrs_.append(attrs);
  attrs_.append(more);
  if (!sizes.empty())
    attrs_.push(
        {key::operandSegmentSizes, rewriter_.storeInts(Span<Word>(sizes), Storage::DenseInts, 32)});
  Term dict = terms.dict(attrs_);
  for (const AttrInfo &attr : info.attrs)
    if (attr.required && !terms.lookup(dict, attr.key))
      fail(std::string("'") + info.name + "' needs the attribute '" + attr.name + "'");

  Type type;
  if (results) {
    Vec<Type> types;
    for (Span<Type> group : *results)
      types.append(group);
    for (Type given : types)
      if (!given)
        fail(std::string("a result of '") + info.name + "' has a null type");
    type = types.size() > 1 ? terms.get(ResultsType{terms.listOf(types)})
           : types.empty()  ? Type{}
                            : types[0];
  }
  Op op = body_.addOp(terms, kind, type, dict, line, operands_, extras_);
  if (!results) {
    body_[op].type = infer(op);
    if (std::optional<ResultsType> several = terms.as<ResultsType>(body_.type(op)))
      body_.addResults(op, several->members);
  }
  body_.insertAfter(std::exchange(cursor_, op), op);
  return op;
}

const AttrInfo &Builder::infoOf(OpKind kind, Str key) const {
  for (const AttrInfo &attr : module_.rules.ops[kind].attrs)
    if (attr.key == key)
      return attr;
  fail("the builders were generated for another rule set");
}

NamedAttr Builder::stored(OpKind kind, Str key, std::optional<Int> number) {
  const AttrInfo &info = infoOf(kind, key);
  if (!number || (!info.required && *number == info.fallback))
    return {key, {}};
  if (info.storage == Storage::Unit)
    return {key, rewriter_.storeUnit()};
  if (info.storage == Storage::Enum)
    return {key, rewriter_.storeEnum(*number, info.enumeration->id)};
  return {key, rewriter_.storeInt(*number, info.storage == Storage::Bool ? 1 : info.width)};
}

NamedAttr Builder::stored(OpKind kind, Str key, const std::optional<std::vector<Int>> &numbers) {
  const AttrInfo &info = infoOf(kind, key);
  return {key, numbers ? rewriter_.storeInts(Span<Word>(*numbers), info.storage, info.width)
                       : Attribute{}};
}

NamedAttr Builder::stored(OpKind kind, Str key, std::string_view text) {
  return stored(kind, key, text.empty() ? Str{} : terms.string(text));
}

NamedAttr Builder::stored(OpKind kind, Str key, Term term) {
  return {key, term ? rewriter_.storeTerm(term, infoOf(kind, key).storage) : Attribute{}};
}

NamedAttr Builder::storedFloat(OpKind kind, Str key, std::optional<Float> number) {
  return {key, number ? storeFloat(terms, *number, infoOf(kind, key).width) : Attribute{}};
}

void Builder::separateFunctions(Block block, Vec<Value> &copies) {
  for (Op op : body_.ops(block)) {
    OpKind kind = body_.kind(op);
    uint32_t traits = kind >= node::FirstOp ? module_.rules.traits[kind] : 0;
    if (traits & trait::ModuleLike) {
      if (Block inner = body_.entry(body_.regions(op)[0]))
        separateFunctions(inner, copies);
    } else if (traits & trait::FunctionLike) {
      auto own = std::make_unique<Body>();
      own->insertAfter(own->top(), copyOp(terms, body_, op, *own, copies));
      own->sweep();
      Op standIn = module_.addUnit({std::move(own)}, body_[op].attrs, body_[op].location);
      body_.insertAfter(op, standIn);
      body_.erase(op);
    }
  }
}

void Builder::finish() {
  Vec<Value> copies;
  copies.assignZeros(body_.size());
  separateFunctions(body_.top(), copies);
  body_.sweep();
}

} // namespace spirule
