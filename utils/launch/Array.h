// An array as NumPy has it, and its .npy files.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace spirule::launch {

/// Why a launch cannot go on.
struct LaunchError {
  std::string message;
};

using Shape = std::vector<int64_t>;
/// As in "4x8", or "a single number".
std::string describe(const Shape &shape);
/// Throws LaunchError if it is too large for any memory.
size_t countOf(const Shape &shape);

/// Little-endian, in row-major order.
struct Array {
  /// NumPy's letter: b(ool), i, u, f, c(omplex) or V(oid).
  char kind = 'f';
  /// Of a scalar.
  unsigned bytes = 4;
  /// A complex number is a last dimension of 2.
  Shape shape = {};
  std::string data = {};

  size_t count() const { return data.size() / bytes; }
  uint64_t bits(size_t index) const;
  void setBits(size_t index, uint64_t bits);
  /// As in "float32".
  std::string typeName() const;
};

/// Throws LaunchError.
Array readNpy(std::string_view file);
std::string writeNpy(const Array &array);
/// In nested brackets, without the middle of what is long.
std::string show(const Array &array);

} // namespace spirule::launch
