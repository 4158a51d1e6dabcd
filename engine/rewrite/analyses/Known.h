// What is known of a 64-bit number, and of the results of the primitives on such numbers.
#pragma once

#include "spirule/ir/Term.h"
#include "support/Formula.h"

namespace spirule {

struct Known {
  /// Read as signed.
  Int least = INT64_MIN, greatest = INT64_MAX;
  /// The bits that are certainly 0, and certainly 1.
  uint64_t zeros = 0, ones = 0;

  static Known exactly(Int number) {
    return {number, number, ~static_cast<uint64_t>(number), static_cast<uint64_t>(number)};
  }
  static Known between(Int least, Int greatest) { return Known{least, greatest}.tightened(); }
  /// Any number that is sign-extended from so many bits.
  static Known ofWidth(Int width) {
    Int least = static_cast<Int>(~uint64_t{0} << (width - 1));
    return {least, ~least};
  }

  bool isExact() const { return least == greatest; }
  /// With what the range says of the bits, and the bits of the range.
  Known tightened() const;
  /// Of its lowest so many bits, extended with their sign or with zeros.
  Known signExtended(Int width) const;
  Known zeroExtended(Int width) const;
};

/// For any step that takes two numbers. Where a primitive fails, the result may be anything.
Known apply(formula::Step step, const Known &a, const Known &b);
/// What holds of both.
Known either(const Known &a, const Known &b);

} // namespace spirule
