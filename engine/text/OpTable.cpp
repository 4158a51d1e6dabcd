// Binding compiled formats, and finding an op's groups of operands, results, edges and regions.
#include "text/OpTable.h"

#include "generated/prelude/Builtin.h"

#include <algorithm>

namespace spirule::text {
namespace {

FormatSignature signatureOf(const OpInfo &info) {
  auto names = [](auto items) {
    std::vector<std::string_view> all;
    all.reserve(items.size());
    for (const auto &item : items)
      all.emplace_back(item.name);
    return all;
  };
  FormatSignature signature{names(info.operands), names(info.results), names(info.successors),
                            names(info.regions),  names(info.attrs),   {}};
  for (const AttrInfo &attr : info.attrs)
    if (attr.storage == Storage::Unit)
      signature.units.emplace_back(attr.name);
  return signature;
}

Step bind(const FormatElement &element, const OpInfo &info) {
  Step step;
  static_cast<FormatElement &>(step) = element;
  auto group = [&](Field::Kind kind, Span<SlotInfo> slots) {
    step.field = {.kind = kind, .group = element.index};
    if (element.index != Field::kAll)
      step.arity = slots[element.index].arity;
  };
  switch (element.kind) {
  case Step::Operands:
    group(Field::Operands, info.operands);
    break;
  case Step::OperandTypes:
    group(Field::OperandTypes, info.operands);
    break;
  case Step::ResultTypes:
    group(Field::ResultTypes, info.results);
    break;
  case Step::Successors:
    group(Field::Successors, info.successors);
    break;
  case Step::Regions:
    group(Field::Regions, info.regions);
    break;
  case Step::Attribute:
    step.field = {.kind = Field::Attr,
                  .key = info.attrs[element.index].key,
                  .attr = &info.attrs[element.index]};
    break;
  case Step::AttrDict:
    step.field.kind = Field::AttrDict;
    break;
  default:
    step.field.word = element.text;
  }
  return step;
}

/// The generator has checked the format and its directives.
void bindFormat(const RuleSet &rules, OpSyntax &syntax) {
  const OpInfo &info = *syntax.info;
  Format format;
  compileFormat(info.format, signatureOf(info), format);
  syntax.steps.reserve(format.elements.size());
  syntax.fields.reserve(format.elements.size());
  for (const FormatElement &element : format.elements) {
    Step step = bind(element, info);
    if (step.kind == Step::Word)
      step.field.op = rules.findOp(step.text);
    syntax.fields.push_back(step.field);
    step.needsAttribute =
        step.kind == Step::AttrDict || (step.kind == Step::Optional && step.otherwise == step.end &&
                                        format.elements[step.anchor].kind == Step::Attribute);
    if (step.kind == Step::Attribute)
      syntax.shown.push_back(step.field.key);
    if (step.kind == Step::Custom) {
      size_t first = syntax.fields.size();
      step.arguments = {syntax.fields.data() + first, step.end - first};
      step.directive = std::ranges::lower_bound(
          rules.syntax->directives, step.text, {},
          [](const Directive &directive) { return std::string_view(directive.name); });
    }
    syntax.steps.push_back(step);
  }
  if (format.wholeOp)
    for (const AttrInfo &attr : info.attrs)
      if (attr.inherent)
        syntax.shown.push_back(attr.key);
  syntax.elided = syntax.shown;
  if (std::ranges::count(syntax.steps, Step::PropDict, &Step::kind) != 0)
    for (const AttrInfo &attr : info.attrs)
      if (attr.inherent)
        syntax.elided.push_back(attr.key);
}

bool allSingle(Span<SlotInfo> slots) {
  for (const SlotInfo &slot : slots)
    if (slot.arity != Arity::One)
      return false;
  return true;
}

Counts countsOf(Span<SlotInfo> slots) {
  auto all = static_cast<uint32_t>(slots.size());
  auto single = static_cast<uint32_t>(std::ranges::count(slots, Arity::One, &SlotInfo::arity));
  bool variadic = std::ranges::count(slots, Arity::Variadic, &SlotInfo::arity) != 0;
  return all - single > 1 ? Counts{} : Counts{single, variadic ? UINT32_MAX : all};
}

/// Groups that vary share equally what the others leave.
template <class T> Span<T> groupOf(Span<T> all, Span<SlotInfo> slots, unsigned group) {
  if (group == Field::kAll)
    return all;
  size_t varying = 0, varyingBefore = 0;
  for (size_t i = 0; i < slots.size(); ++i)
    if (slots[i].arity != Arity::One) {
      ++varying;
      varyingBefore += i < group;
    }
  size_t share = varying == 0 ? 0 : (all.size() + varying - slots.size()) / varying;
  return all.drop(group - varyingBefore + varyingBefore * share)
      .take(slots[group].arity == Arity::One ? 1 : share);
}

} // namespace

OpSyntax &OpTable::compile(OpKind kind) {
  if (kind >= ops_.size())
    ops_.resize(kind + 1U);
  OpSyntax &syntax = *(ops_[kind] = std::make_unique<OpSyntax>());
  const OpInfo &info = rules_.ops[kind];
  syntax.kind = kind;
  syntax.info = &info;
  syntax.name = info.name;
  if (syntax.name.rfind('.') == std::strlen(info.dialect))
    syntax.dialect = info.dialect;
  syntax.plain = allSingle(info.operands) && allSingle(info.results) && info.successors.empty() &&
                 info.regions.empty();
  for (const AttrInfo &attr : info.attrs)
    syntax.requiredAttributes += attr.required || attr.key == key::sym_name;
  while (syntax.singleOperands < info.operands.size() &&
         info.operands[syntax.singleOperands].arity == Arity::One)
    ++syntax.singleOperands;
  if ((info.traits & trait::Segmented) == 0)
    syntax.operands = countsOf(info.operands);
  syntax.results = countsOf(info.results);
  syntax.successors = countsOf(info.successors);
  syntax.regions = countsOf(info.regions);
  syntax.hasResult = !info.results.empty();
  syntax.sameTypeAsFirst = (info.traits & trait::SameTypeAsFirst) != 0;
  if (*info.format != 0) {
    bindFormat(rules_, syntax);
    syntax.simple = isSimple(syntax);
  }
  return syntax;
}

const AttrInfo *findAttr(const OpInfo &info, Str key) {
  for (const AttrInfo &attr : info.attrs)
    if (attr.key == key)
      return &attr;
  return nullptr;
}

Span<Value> OpView::operands(unsigned group) const {
  Span<Value> all = body.operands(op);
  if (group == Field::kAll)
    return all;
  if ((info().traits & trait::Segmented) == 0)
    return groupOf(all, info().operands, group);
  List<Int> sizes = terms.as<DenseArrayAttr>(attr(key::operandSegmentSizes))->elements;
  for (unsigned i = 0; i < group; ++i)
    all = all.drop(static_cast<size_t>(sizes[i]));
  return all.take(static_cast<size_t>(sizes[group]));
}

Value OpView::operand(unsigned group) const {
  Span<Value> values = operands(group);
  return values.empty() ? Value{} : values[0];
}

std::vector<Type> OpView::resultTypes(unsigned group) const {
  std::vector<Type> all;
  for (uint32_t i = 0, count = body.resultCount(op); i < count; ++i)
    all.push_back(body.type(body.result(op, i)));
  if (group == Field::kAll)
    return all;
  Span<Type> part = groupOf<Type>(all, info().results, group);
  return {part.begin(), part.end()};
}

std::vector<Type> OpView::types(const Field &field) const {
  if (field.kind == Field::ResultTypes)
    return resultTypes(field.group);
  std::vector<Type> all;
  for (Value value : operands(field.group))
    all.push_back(body.type(value));
  return all;
}

Span<Edge> OpView::successors(unsigned group) const {
  return groupOf(body.edges(op), info().successors, group);
}

Span<Region> OpView::regions(unsigned group) const {
  return groupOf(body.regions(op), info().regions, group);
}

Int OpView::integer(Str key, Int fallback) const {
  if (auto number = terms.as<IntAttr>(attr(key)))
    return number->value;
  if (auto enumerant = terms.as<EnumAttr>(attr(key)))
    return enumerant->value;
  return fallback;
}

std::vector<Int> OpView::integers(Str key) const {
  if (auto dense = terms.as<DenseArrayAttr>(attr(key)))
    return {dense->elements.words().begin(), dense->elements.words().end()};
  std::vector<Int> numbers;
  if (auto array = terms.as<ArrayAttr>(attr(key)))
    for (Attribute element : array->elements)
      if (auto number = terms.as<IntAttr>(element))
        numbers.push_back(number->value);
  return numbers;
}

Term OpView::held(Str key) const {
  if (auto string = terms.as<StringAttr>(attr(key)))
    return string->text;
  if (auto symbol = terms.as<SymbolAttr>(attr(key)))
    return symbol->root;
  if (auto type = terms.as<TypeAttr>(attr(key)))
    return type->type;
  return {};
}

} // namespace spirule::text
