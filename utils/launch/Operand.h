// One argument of a launch: what the user gave, checked, and laid out as the reflection says.
#pragma once

#include "launch/Array.h"
#include "spirule/Reflection.h"

namespace llvm {
struct fltSemantics;
}

namespace spirule::launch {

/// Whether a word of the command line is `[SHAPE=]NUMBER[,NUMBER...]` rather than a file.
bool isLiteral(std::string_view word);

/// Every member may throw LaunchError.
class Operand {
public:
  /// An argument without a `scalar` takes any array as it is.
  Operand(const Argument &argument, const std::string &word);

  const Array &array() const { return array_; }
  /// The memref's own, in elements.
  const Shape &sizes() const { return sizes_; }
  const Shape &strides() const { return strides_; }
  int64_t offset() const { return offset_; }

  /// As the device holds it, in whole words.
  std::string pack() const;
  void unpack(std::string_view memory);

private:
  void readLiteral(std::string_view word);
  Shape shapeForCount(size_t count) const;
  uint64_t parseNumber(std::string_view text) const;
  void checkType() const;
  void checkShape();
  void chooseStrides();
  /// Calls `visit(index in the array, index in memory)` for each scalar.
  template <class Visit> void forEachScalar(Visit visit) const;
  uint64_t toDevice(uint64_t bits) const;
  uint64_t fromDevice(uint64_t bits) const;

  const Argument &argument_;
  /// Null for an integer.
  const llvm::fltSemantics *semantics_ = nullptr;
  unsigned width_ = 0;
  /// The kind and bytes that stand for the scalar in NumPy.
  Array usual_;
  Array array_;
  Shape sizes_, strides_;
  int64_t offset_ = 0;
  /// Of the buffer.
  size_t elements_ = 0;
};

} // namespace spirule::launch
