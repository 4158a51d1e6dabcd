// What a rule's variables hold during a proof. Shapes are known; the numbers in them are formulas.
#pragma once

#include "Bits.h"
#include "Model.h"

namespace spirule::prove {

/// What a number, or the length of a list, was worked out from: a size of a type, its rank, its
/// width, an enumerant in it, or the length of a list of operands or attributes. An Index counts
/// the rounds of a loop.
enum class Origin : uint8_t { None, Size, Rank, Width, Enumerant, Count, Index };

struct Datum {
  /// A Dict's items are keys and values in turn, and its values are as rules read them.
  enum Kind : uint8_t { Number, Text, Term, List, Dict, Value } kind = Term;
  Bits bits = nullptr;
  /// Null for Absent.
  const gen::Ctor *ctor = nullptr;
  /// Of a Value: its index in the path.
  size_t node = 0;
  std::string text = {};
  std::vector<const Datum *> items = {};
  /// No part of a term or a dictionary has one.
  Origin origin = Origin::None;

  bool is(std::string_view name) const { return ctor && ctor->name == name; }
  /// Null if it has none of that name.
  const Datum *field(std::string_view name) const;
};
/// Equal data are one object. Null is failure.
using Data = const Datum *;
using DataList = std::vector<Data>;

/// Thrown where a proof meets something of which it has no model.
struct Unmodelled {
  std::string what;
  /// Whether `what` is a rule that is listed as out of reach.
  bool isListed = false;
};

class DataPool {
public:
  DataPool(const gen::Model &model, Formulas &formulas) : model_(model), formulas_(formulas) {}

  Data bits(Bits bits);
  Data number(int64_t value) { return bits(formulas_.constant(value)); }
  Data truth(bool value) { return bits(formulas_.truth(value)); }
  Data absent() { return get({}); }
  Data text(std::string text);
  Data list(DataList items) { return get({.kind = Datum::List, .items = std::move(items)}); }
  Data term(const gen::Ctor *ctor, DataList fields);
  Data term(std::string_view ctor, DataList fields);
  Data value(size_t node) { return get({.kind = Datum::Value, .node = node}); }
  Data withOrigin(Data datum, Origin origin);
  /// Without an origin, in any part.
  Data plain(Data datum);
  /// Null if the dictionary has no such entry.
  static Data entry(Data dict, const std::string &key);
  /// A null value removes the entry.
  Data withEntry(Data dict, const std::string &key, Data value);

private:
  Data get(Datum datum);

  const gen::Model &model_;
  Formulas &formulas_;
  std::deque<Datum> data_;
  ByDigest<Data> shared_;
  /// By the ids of their formulas.
  DataList numbers_;
};

/// A number that does not depend on the operands.
int64_t known(Data number);

bool holdsEnumerant(const gen::Ctor &ctor, size_t field);
bool isShaped(Data type);
bool isInteger(Data type);
Data scalarOf(Data type);
/// Of an integer or a float; else 0.
unsigned bitWidth(Data scalar);
/// Of an IEEE float or a bf16; else 0.
unsigned exponentWidth(Data scalar);
/// The numbers that a value of a type consists of, in order. An address counts as one, an i128
/// as its low and its high half, and a memref as its base, byte shift, offset, sizes and strides.
/// Of a cooperative matrix, an invocation holds two. Any other type is one number that no op reads.
DataList scalarTypes(Data type);

/// `valueOf` gives the numbers. Types are written as in MLIR where that is easy.
std::string describe(Data datum, const std::function<uint64_t(Bits)> &valueOf = nullptr);

} // namespace spirule::prove
