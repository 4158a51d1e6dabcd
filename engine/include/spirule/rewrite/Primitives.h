// The primitives of prelude/Primitives.td that are small enough to inline into matchers.
#pragma once

#include "generated/prelude/Builtin.h"
#include "spirule/rewrite/Rewriter.h"

namespace spirule {
/// Lets a `Map` run steps that only build.
constexpr Word toWord(Nothing) { return 0; }
} // namespace spirule

namespace spirule::prim {

using Bits = uint64_t;
/// The longest list that `Range` and `Repeat` make.
inline constexpr Int kLongestList = Int{1} << 20;

inline Int Add(Rewriter &, Int a, Int b) { return Int(Bits(a) + Bits(b)); }
inline Int Sub(Rewriter &, Int a, Int b) { return Int(Bits(a) - Bits(b)); }
inline Int Mul(Rewriter &, Int a, Int b) { return Int(Bits(a) * Bits(b)); }
inline Int Min(Rewriter &, Int a, Int b) { return a < b ? a : b; }
inline Int Max(Rewriter &, Int a, Int b) { return a < b ? b : a; }
inline Int BitAnd(Rewriter &, Int a, Int b) { return a & b; }
inline Int BitOr(Rewriter &, Int a, Int b) { return a | b; }
inline Int BitXor(Rewriter &, Int a, Int b) { return a ^ b; }
inline Int Shl(Rewriter &, Int a, Int by) { return Bits(by) < 64 ? Int(Bits(a) << by) : 0; }
inline Int ShrS(Rewriter &, Int a, Int by) { return a >> (Bits(by) < 64 ? by : 63); }
inline Int ShrU(Rewriter &, Int a, Int by) { return Bits(by) < 64 ? Int(Bits(a) >> by) : 0; }
inline Int MulHighS(Rewriter &, Int a, Int b) { return Int(__int128_t(a) * b >> 64); }
inline Int MulHighU(Rewriter &, Int a, Int b) { return Int(__uint128_t(Bits(a)) * Bits(b) >> 64); }
inline Int Neg(Rewriter &, Int a) { return Int(-Bits(a)); }
inline Int BitNot(Rewriter &, Int a) { return ~a; }

inline bool Div(Rewriter &rw, Int a, Int b, Int &result) {
  if (b != 0)
    result = b == -1 ? Neg(rw, a) : a / b;
  return b != 0;
}
inline bool Rem(Rewriter &, Int a, Int b, Int &result) {
  if (b != 0)
    result = b == -1 ? 0 : a % b;
  return b != 0;
}
inline bool DivU(Rewriter &, Int a, Int b, Int &result) {
  if (b != 0)
    result = Int(Bits(a) / Bits(b));
  return b != 0;
}
inline bool RemU(Rewriter &, Int a, Int b, Int &result) {
  if (b != 0)
    result = Int(Bits(a) % Bits(b));
  return b != 0;
}

inline bool Less(Rewriter &, Int a, Int b) { return a < b; }
inline bool AtMost(Rewriter &, Int a, Int b) { return a <= b; }
inline bool LessU(Rewriter &, Int a, Int b) { return Bits(a) < Bits(b); }
inline Int PopCount(Rewriter &, Int a) { return __builtin_popcountll(a); }
inline Int LeadingZeros(Rewriter &, Int a) { return a == 0 ? 64 : __builtin_clzll(a); }
inline Int TrailingZeros(Rewriter &, Int a) { return a == 0 ? 64 : __builtin_ctzll(a); }
inline Int LowMask(Rewriter &rw, Int width) { return ~Shl(rw, -1, width); }
inline Int Unsigned(Rewriter &rw, Int a, Int width) { return a & LowMask(rw, width); }
inline Int Signed(Rewriter &rw, Int a, Int width) {
  Int spare = Bits(width) < 64 ? 64 - width : 0;
  return ShrS(rw, Shl(rw, a, spare), spare);
}
inline bool Has(Rewriter &, Word mask, Word bits) { return (mask & bits) != 0; }
inline Word Union(Rewriter &, Word a, Word b) { return a | b; }
inline Word Without(Rewriter &, Word a, Word b) { return a & ~b; }
inline Float FloatOfInt(Rewriter &, Int a) { return Float(a); }

inline Int Length(Rewriter &, Span<Word> list) { return Int(list.size()); }
inline bool At(Rewriter &, Span<Word> list, Int index, Word &result) {
  if (Bits(index) < list.size())
    result = list[index];
  return Bits(index) < list.size();
}
inline bool Last(Rewriter &rw, Span<Word> list, Word &result) {
  return At(rw, list, Int(list.size()) - 1, result);
}
inline bool Take(Rewriter &, Span<Word> list, Int count, Span<Word> &result) {
  if (Bits(count) <= list.size())
    result = list.take(count);
  return Bits(count) <= list.size();
}
inline bool Drop(Rewriter &, Span<Word> list, Int count, Span<Word> &result) {
  if (Bits(count) <= list.size())
    result = list.drop(count);
  return Bits(count) <= list.size();
}
inline Span<Word> Concat(Rewriter &rw, Span<Word> a, Span<Word> b) { return rw.concat(a, b); }
inline Span<Word> Reverse(Rewriter &rw, Span<Word> list) {
  Word *words = rw.scratch(list.size());
  for (size_t i = 0; i < list.size(); ++i)
    words[i] = list[list.size() - 1 - i];
  return {words, list.size()};
}
/// `count` numbers from `first`, each `step` above the last.
inline bool progression(Rewriter &rw, Word first, Word step, Int count, Span<Word> &result) {
  if (Bits(count) > kLongestList)
    return false;
  Word *words = rw.scratch(count);
  for (Int i = 0; i < count; ++i)
    words[i] = first + i * step;
  result = {words, Bits(count)};
  return true;
}
inline bool Repeat(Rewriter &rw, Word item, Int count, Span<Word> &result) {
  return progression(rw, item, 0, count, result);
}
inline bool Range(Rewriter &rw, Int count, List<Int> &result) {
  Span<Word> words;
  bool made = progression(rw, 0, 1, count, words);
  result = words;
  return made;
}
inline bool Replace(Rewriter &rw, Span<Word> list, Int index, Word item, Span<Word> &result) {
  if (Bits(index) >= list.size())
    return false;
  Word *words = rw.scratch(list.size());
  std::memcpy(words, list.data(), list.size() * sizeof(Word));
  words[index] = item;
  result = {words, list.size()};
  return true;
}
inline bool Refill(Rewriter &rw, List<bool> flags, Span<Word> list, Span<Word> items,
                   Span<Word> &result) {
  Word *words = rw.scratch(list.size());
  size_t used = 0;
  if (flags.words().size() != list.size())
    return false;
  for (size_t i = 0; i < list.size(); ++i) {
    if (flags[Int(i)] && used == items.size())
      return false;
    words[i] = flags[Int(i)] ? items[used++] : list[i];
  }
  result = {words, list.size()};
  return used == items.size();
}
inline bool IndexOf(Rewriter &, Span<Word> list, Word item, Int &result) {
  for (result = 0; Bits(result) < list.size(); ++result)
    if (list[result] == item)
      return true;
  return false;
}
inline bool Contains(Rewriter &rw, Span<Word> list, Word item) {
  Int index = 0;
  return IndexOf(rw, list, item, index);
}

inline bool Product(Rewriter &, List<Int> factors, Int &result) {
  result = 1;
  for (Int factor : factors)
    if (factor == kDynamic || __builtin_mul_overflow(result, factor, &result))
      return false;
  return true;
}

/// Most types are plain integers and floats, and these three leave the rest to a call.
inline bool isPlainNumber(const TermData &type) {
  return type.ctor == IntType::kId || type.ctor == FloatType::kId;
}
Type scalarOfAny(Rewriter &rw, Type type);
inline Type ScalarOf(Rewriter &rw, Type type) {
  return isPlainNumber(rw.terms[type]) ? type : scalarOfAny(rw, type);
}
Type anyWithScalar(Rewriter &rw, Type type, Type element);
inline Type WithScalar(Rewriter &rw, Type type, Type element) {
  return isPlainNumber(rw.terms[type]) ? element : anyWithScalar(rw, type, element);
}
bool bitWidthOfAny(Rewriter &rw, Type type, Int &result);
inline bool BitWidth(Rewriter &rw, Type type, Int &result) {
  const TermData &data = rw.terms[type];
  if (!isPlainNumber(data))
    return bitWidthOfAny(rw, type, result);
  result = data.words()[0];
  return true;
}

inline Type TypeOf(Rewriter &rw, Value value) { return rw.body->type(value); }
inline Int NameOf(Rewriter &rw, Value op) { return rw.body->kind(op); }
inline bool HasTrait(Rewriter &rw, Value op, Int traits) {
  return (rw.rules.traits[rw.body->kind(op)] & traits) != 0;
}
inline List<Value> ArgumentsOf(Rewriter &rw, Block block) {
  return rw.list(rw.body->arguments(block));
}
inline List<Value> OperandsOf(Rewriter &rw, Value op) {
  return rw.body->kind(op) == node::Argument ? List<Value>() : rw.list(rw.body->operands(Op(op)));
}
inline Term AttrsOf(Rewriter &rw, Value op) {
  return rw.body->kind(op) >= node::FirstOp || rw.body->kind(op) == node::Unit
             ? (*rw.body)[op].attrs
             : Term{};
}
bool anyIntegerOf(Rewriter &rw, Value value, Int &result);
inline bool Const(Rewriter &rw, Value value, Int &result) {
  const Node &node = (*rw.body)[value];
  if (rw.isConstant(node.kind) && node.attrs)
    if (NamedAttr first = rw.terms.entry(node.attrs, 0);
        first.name == key::value && rw.terms.is<IntAttr>(first.value)) {
      result = IntAttr::read(rw.terms, first.value).value;
      return true;
    }
  return anyIntegerOf(rw, value, result);
}
inline bool Lowered(Rewriter &rw, Value value, Value &result) {
  result = rw.lowered(value);
  return static_cast<bool>(result);
}

} // namespace spirule::prim
