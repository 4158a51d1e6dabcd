// The rewriter's settings, and the calls that it passes on to the kind of phase that is running.
#include "rewrite/Driver.h"

#include "generated/prelude/Builtin.h"

#include <algorithm>

namespace spirule {

Rewriter::Rewriter(const RuleSet &rules, Terms &terms) : TermAccess(terms), rules(rules) {
  switches_.assignZeros(rules.atoms.size());
  epochs_.push({});
  driver_ = new Driver(*this);
}

Rewriter::~Rewriter() { delete driver_; }

void Rewriter::forgetCached() {
  epochs_.clear();
  selectCached();
}

/// One compile tries several targets, and the next one most likely the same.
void Rewriter::selectCached() {
  const Epoch *found = std::ranges::find_if(epochs_, [&](const Epoch &epoch) {
    return epoch.target == target_ && epoch.options == options_;
  });
  if (found == epochs_.end()) {
    if (++lastEpoch_ == 0) {
      epochs_.clear();
      memo.clear();
      wideMemo.clear();
    }
    epochs_.push({target_, options_, lastEpoch_});
    found = &epochs_.back();
  }
  memo.setEpoch(found->number);
  wideMemo.setEpoch(found->number);
}

void Rewriter::setTarget(Attribute target) {
  if (target == target_)
    return;
  target_ = target;
  selectCached();
  driver_->forgetAdmissions();
}

void Rewriter::setOptions(Term options) {
  if (options == options_)
    return;
  options_ = options;
  switches_.assignZeros(rules.atoms.size());
  for (uint32_t i = 0; i < terms.entryCount(options); ++i)
    if (auto [key, value] = terms.entry(options, i);
        key.id < switches_.size() && terms[value].size == 2)
      switches_[key.id] = readInt(value, 0) != 0 ? Switch::On : Switch::Off;
  selectCached();
  driver_->forgetAdmissions();
}

bool Rewriter::isLeftOn(const uint32_t &first, uint32_t more) const {
  return disabled_[first + more] == 0;
}

List<Value> Rewriter::segment(Op op, unsigned group) {
  List<Int> sizes = readInts(attr(op, key::operandSegmentSizes));
  Int first = 0;
  for (Int i = 0; i < group && i < sizes.size(); ++i)
    first += sizes[i];
  return group < sizes.size() ? list(body->operands(op).drop(first).take(sizes[group]))
                              : List<Value>();
}

Span<Value> Rewriter::results(Op op) {
  uint32_t count = body->resultCount(op);
  Value *out = scratchIds<Value>(count);
  for (uint32_t i = 0; i < count; ++i)
    out[i] = body->result(op, i);
  return {out, count};
}

Value Rewriter::lowerSlowly(Value value) {
  return driver_->isSweeping() ? driver_->conversion.lower(value) : value;
}

bool Rewriter::replace(Op op, Value result) {
  uint32_t count = body->resultCount(op);
  if (count == 1 && driver_->isSweeping()) [[likely]]
    return driver_->conversion.replace(op, result);
  return count == 0 || replace(op, count == 1 ? list<Value>({result}) : list(results(Op(result))));
}

bool Rewriter::replace(Op op, List<Value> results) {
  uint32_t count = body->resultCount(op);
  if (count == 0)
    return true;
  if (results.size() != count)
    return false;
  if (!driver_->isSweeping())
    return driver_->simplification.replaceRoot(results);
  for (uint32_t i = 0; i < count; ++i)
    if (!driver_->conversion.replace(body->result(op, i), results[i]))
      return false;
  return true;
}

bool Rewriter::typeInPlaceOf(OpKind kind, Op replaced, Type &type) {
  type = body->type(replaced);
  if (!type || !(*driver_->plan)[kind].target)
    return true;
  auto several = terms.as<ResultsType>(type);
  if (!several)
    return driver_->conversion.convert(type, type);
  ListBuilder types;
  for (Type member : several->members)
    if (!driver_->conversion.flatTypes(member, types))
      return false;
  type = resultsType(types.words());
  return true;
}

Type Rewriter::operandType(OpKind kind, Value value) {
  Value operand = (*driver_->plan)[kind].target ? lowered(value) : value;
  return body->type(operand);
}

} // namespace spirule
