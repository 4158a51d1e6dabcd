// Encodes a function as a whole: its ids and imports, its signature, and the final splicing.
#include "spirv/binary/Encoder.h"
#include "spirv/binary/Dialect.h"

#include <algorithm>
#include <utility>

namespace spirule::binary {

using State = FunctionEncoder::State;

FunctionEncoder::FunctionEncoder(const RuleSet &rules, Terms &terms, const WriteOptions &options)
    : state_(std::make_unique<State>(rules, terms, options)) {}

FunctionEncoder::~FunctionEncoder() = default;

bool FunctionEncoder::encode(const Body &body, Fragment &fragment, Reports &reports) {
  try {
    state_->encode(body, fragment);
    return true;
  } catch (Fault &fault) {
    reports.push_back({Severity::Error, fault.location, std::move(fault.message)});
    return false;
  }
}

uint32_t State::import(uint32_t kind, uint32_t first, uint32_t second) {
  imports_.push({kind, first, second, location_});
  return kImported | (imports_.size() - 1);
}

uint32_t &State::importOf(Term term) {
  if (term.id >= importsByTerm_.size()) [[unlikely]]
    importsByTerm_.appendZeros(term.id + 256 - importsByTerm_.size());
  uint32_t &word = importsByTerm_[term.id];
  if (word == 0)
    importedTerms_.push(term);
  return word;
}

uint32_t State::setId(Str name) {
  if (setWord_ == 0 || imports_[setWord_ & kIndexMask].first != name.id)
    setWord_ = import(imported::Set, name.id);
  return setWord_;
}

uint32_t State::constantId(Type type, Attribute value) {
  if (!value)
    return import(imported::Constant, type.id);
  uint32_t &word = importOf(value);
  // An array's value does not say its type. The linker unites what is imported twice.
  if (word == 0 || imports_[word & kIndexMask].first != type.id ||
      imports_[word & kIndexMask].kind != imported::Constant)
    word = import(imported::Constant, type.id, value.id);
  return word;
}

uint32_t State::symbolId(Str name) {
  if (!name)
    fail("expected the name of a symbol");
  uint32_t &word = importOf(name);
  return word != 0 ? word : word = import(imported::Symbol, name.id);
}

uint32_t State::uintId(Int number) {
  Type i32 = terms_.get(IntType{32});
  return constantId(i32, terms_.get(IntAttr{i32, static_cast<int32_t>(number)}));
}

/// The constant, as a spirv.Instruction would list it. Null if the value is no constant.
Attribute State::constantItem(Value value, unsigned depth) {
  const Body &body = *body_;
  Attribute held;
  switch (body.kind(value)) {
  case op::spirv_mlir_referenceof:
    return attr(Op(value), key::spec_const);
  case op::spirv_mlir_addressof:
    return attr(Op(value), key::spirv_variable);
  case op::spirv_Undef:
    break;
  case op::spirv_Constant:
    held = attr(Op(value), key::value);
    break;
  case op::spirv_EXT_ConstantCompositeReplicate:
    held = terms_.get(ReplicatedConstant{attr(Op(value), key::value)});
    break;
  case op::spirv_SpecConstantOperation: {
    if (ids_[value.id] >= kImported) {
      held = Attribute{imports_[ids_[value.id] & kIndexMask].second};
      break;
    }
    Op inner = body.firstOp(body.entry(body.regions(Op(value))[0]));
    if (!inner || plans_[body.kind(inner)].form == Plan::None || depth > kMaxNesting)
      fail("spirv.SpecConstantOperation must wrap one instruction, nested at most 1,000 deep");
    Vec<Term> items;
    for (Value operand : body.operands(inner)) {
      items.push(constantItem(operand, depth + 1));
      if (!items.back())
        fail("the operands of spirv.SpecConstantOperation must be constants");
    }
    const OpInfo &info = rules_.ops[body.kind(inner)];
    for (const AttrInfo &listed : info.attrs.take(plans_[body.kind(inner)].attrCount))
      for (Attribute number : elementsIn(terms_, attr(inner, listed.key)))
        items.push(number);
    held = terms_.get(ComputedConstant{info.code, terms_.get(ArrayAttr{terms_.listOf(items)})});
    if (ids_[value.id] == 0)
      ids_[value.id] = constantId(body.type(value), held);
    break;
  }
  default:
    return {};
  }
  Term pair[] = {terms_.get(TypeAttr{body.type(value)}), held};
  return terms_.get(ArrayAttr{terms_.listOf({pair, held ? 2U : 1U})});
}

uint32_t State::idOfNew(Value value) {
  const Node &node = (*body_)[value];
  Location user = location_;
  location_ = node.location;
  uint32_t id;
  if (node.kind == op::spirv_Constant) {
    id = constantId(node.type, attr(Op(value), key::value));
  } else if (node.kind == op::spirv_mlir_addressof) {
    id = symbolId(nameIn(terms_, attr(Op(value), key::spirv_variable)));
  } else if (node.kind == op::spirv_SpecConstantOperation && origin_ &&
             node.location < origin_->functionsStart) {
    id = origin_->at(node.location)[2];
  } else if (Attribute item = constantItem(value, 0)) {
    Words words;
    addItems(words, terms_.listOf({item}));
    id = words[0];
  } else {
    id = import(imported::Forward, node.type.id);
  }
  location_ = user;
  return ids_[value.id] = id;
}

/// The id of the instruction at `location`, if nothing has taken it yet; else 0.
uint32_t State::keep(uint32_t id, Location location) {
  if (id >= origin_->ids.size() || origin_->ids[id].definition != location || isKept_[id] != 0)
    return 0;
  isKept_[id] = 1;
  kept_.push(id);
  return id;
}

/// The same for a label, a parameter or a phi, or else a fresh id.
uint32_t State::keep(Location location, uint32_t code, Type type) {
  if (isOriginal(location) && origin_->at(location).opcode() == code) {
    uint32_t id = origin_->at(location)[type ? 2 : 1];
    if (origin_->ids[id].type == type && keep(id, location) != 0)
      return id;
  }
  return freshId();
}

/// The next parameter of the origin.
Location State::originalAfter(Location location) const {
  while (location >= begin_ && location < end_) {
    location += origin_->at(location).size();
    uint32_t code = origin_->at(location).opcode();
    if (!isLine(code) && code != opcode::OpExtInst)
      break;
  }
  return location;
}

uint32_t State::defineSlowly(Op op, uint32_t takenAttrs) {
  const Node &node = (*body_)[op];
  if (isOriginal(node.location) && origin_->at(node.location).size() > 2) {
    uint32_t id = origin_->at(node.location)[2];
    const Origin::Id *was = id < origin_->ids.size() ? &origin_->ids[id] : nullptr;
    if (was && was->kind == node.kind && was->type == node.type && was->attrs == node.attrs &&
        keep(id, node.location) != 0) {
      bind(op, id);
      return id;
    }
  }
  uint32_t id = freshId();
  bind(op, id);
  if (!node.attrs)
    return id;

  uint32_t first = decorations_.size();
  KnownDecorations &known = knownDecorations_[(node.attrs.id * 7 + node.kind) % 32];
  if (known.attrs == node.attrs && known.kind == node.kind) {
    decorations_.append({knownWords_.data() + known.first, known.size});
  } else {
    decorate(decorations_, 0, node.attrs, rules_.ops[node.kind].attrs.take(takenAttrs));
    Span<uint32_t> added = Span<uint32_t>(decorations_).drop(first);
    // Imports last for one function only.
    bool lasting = knownWords_.size() < 4096;
    for (uint32_t word : added)
      lasting = lasting && word < kOwnId;
    if (lasting) {
      known = {node.attrs, node.kind, knownWords_.size(), static_cast<uint32_t>(added.size())};
      knownWords_.append(added);
    }
    if (const Shortcut &shortcut = shortcuts_[node.kind];
        lasting && added.size() == 3 && shortcut.isPlain && !shortcut.takesAttrs)
      usualAttrs(node) = {node.attrs, node.kind, false, added[2]};
  }
  for (uint32_t at = first; at < decorations_.size();) {
    decorations_[at + 1] = id;
    uint32_t word = decorations_[at];
    at += (word < kOwnId ? word : imports_[word & kIndexMask].first) >> 16;
  }
  return id;
}

void State::markLine(Location location) {
  if (options_.places)
    places_.push({code_.size(), location});
  if (!isOriginal(location) || origin_->lines.empty() || origin_->lines[location] == line_)
    return;
  line_ = origin_->lines[location];
  if (line_ == 0)
    return code_.push(headWord(opcode::OpNoLine, 1));
  for (uint32_t at = line_; isLine(origin_->at(at).opcode()); at += origin_->at(at).size())
    for (uint32_t word : origin_->at(at).from(0))
      code_.push(literal(word));
}

void State::encodeFunction(Op function) {
  const Body &body = *body_;
  Type type = typeIn(terms_, attr(function, key::function_type));
  auto signature = terms_.as<FunctionType>(type);
  if (!signature || signature->results.size() > 1)
    fail("a SPIR-V function has at most one result");
  uint32_t id = symbolId(nameIn(terms_, attr(function, key::sym_name)));
  Int control = numberIn(terms_, attr(function, key::function_control)).value_or(0);
  markLine(location_);
  emit(code_, opcode::OpFunction,
       {typeId(signature->results.empty() ? Type{} : signature->results[0]), id,
        literal(static_cast<uint32_t>(control)), typeId(type)});
  if (begin_ == end_)
    decorate(decorations_, id, body[function].attrs);

  Block entry = body.entry(body.regions(function)[0]);
  List<Term> dictionaries = elementsIn(terms_, attr(function, key::arg_attrs));
  Location original = location_;
  for (Int i = 0; i < signature->inputs.size(); ++i) {
    original = originalAfter(original);
    markLine(options_.places && entry ? body[body.arguments(entry)[i]].location : original);
    uint32_t parameter = keep(original, opcode::OpFunctionParameter, signature->inputs[i]);
    emit(code_, opcode::OpFunctionParameter, {typeId(signature->inputs[i]), parameter});
    if (entry && static_cast<size_t>(i) < body.arguments(entry).size())
      bind(body.arguments(entry)[i], parameter);
    if (parameter >= kOwnId && i < dictionaries.size())
      if (auto dictionary = terms_.as<DictAttr>(dictionaries[i]))
        decorate(decorations_, parameter, dictionary->entries);
  }
}

void State::encode(const Body &body, Fragment &fragment) {
  body_ = &body;
  for (Term term : importedTerms_)
    importsByTerm_[term.id] = 0;
  for (Words *words : {&code_, &variables_, &decorations_, &spliced_, &kept_})
    words->clear();
  importedTerms_.clear();
  imports_.clear();
  blocks_.clear();
  incoming_.clear();
  phiSites_.clear();
  pending_.clear();
  places_.clear();
  variablePlaces_.clear();
  ids_.assignZeros(body.size());
  code_.reserve(size_t{body.size()} * 4);
  pastVariables_ = false;
  idCount_ = setWord_ = line_ = begin_ = end_ = 0;

  fragment.declarations.clear();
  Op function;
  for (Op op : body.ops(body.top())) {
    const Node &node = body[op];
    location_ = node.location;
    if (node.kind == op::spirv_func)
      function = op;
    else if (node.kind >= node::FirstOp && (rules_.traits[node.kind] & trait::FunctionLike) == 0)
      fragment.declarations.push({node.kind, node.attrs, node.location});
  }
  if (!function)
    fail("only a spirv.func can be written to a SPIR-V binary");
  location_ = body[function].location;
  fragment.function = {op::spirv_func, body[function].attrs, location_};

  if (origin_ && location_ < origin_->words.size() &&
      origin_->at(location_).opcode() == opcode::OpFunction) {
    for (end_ = begin_ = location_; origin_->at(end_).opcode() != opcode::OpFunctionEnd;)
      end_ += origin_->at(end_).size();
  }
  if (origin_ && isKept_.empty())
    isKept_.assignZeros(origin_->ids.size());
  encodeFunction(function);
  Region region = body.regions(function)[0];
  fragment.hasBody = static_cast<bool>(body.entry(region));
  uint32_t variablesAt = code_.size() + (fragment.hasBody ? 2 : 0);
  if (fragment.hasBody)
    encodeBlocks(function, region);
  code_.push(headWord(opcode::OpFunctionEnd, 1));
  finish(fragment, variablesAt);
}

/// Moves each place past the variables and phis that come to stand before it.
void State::finishPlaces(Fragment &fragment, uint32_t variablesAt, Span<uint32_t> phiEnds) {
  fragment.places.clear();
  uint32_t sites = 0;
  for (Place place : places_) {
    while (sites < phiSites_.size() && phiSites_[sites].at <= place.word)
      ++sites;
    if (place.word >= variablesAt) {
      for (Place variable : variablePlaces_)
        fragment.places.push({variablesAt + variable.word, variable.source});
      variablePlaces_.clear();
      place.word += variables_.size() + (sites != 0 ? phiEnds[sites - 1] : 0);
    }
    fragment.places.push(place);
  }
}

void State::finish(Fragment &fragment, uint32_t variablesAt) {
  phiEnds_.clear();
  for (PhiSite site : phiSites_) {
    encodePhis(site.block, spliced_);
    phiEnds_.push(spliced_.size());
  }
  finishPlaces(fragment, variablesAt, phiEnds_);
  // In place and from the end, since the code of a long function is megabytes.
  uint32_t end = code_.size();
  code_.extend(size_t{variables_.size()} + spliced_.size());
  uint32_t *out = code_.end();
  auto insert = [&](uint32_t at, Span<uint32_t> words) {
    out = std::copy_backward(code_.data() + at, code_.data() + std::exchange(end, at), out);
    out = std::copy_backward(words.begin(), words.end(), out);
  };
  for (uint32_t i = phiSites_.size(); i-- != 0;)
    insert(phiSites_[i].at,
           Span<uint32_t>(spliced_).take(phiEnds_[i]).drop(i != 0 ? phiEnds_[i - 1] : 0));
  if (!variables_.empty())
    insert(variablesAt, variables_);
  fragment.codeSize = code_.size();
  fragment.decorationsSize = decorations_.size();
  code_.append(decorations_);
  code_.append(kept_);
  constexpr uint32_t kMostCopied = 1U << 16;
  fragment.words = code_.size() > kMostCopied ? std::move(code_) : Words(code_);
  fragment.imports = imports_;
  fragment.idCount = idCount_;
}

} // namespace spirule::binary
