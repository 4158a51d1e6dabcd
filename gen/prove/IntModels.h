// What the solver takes the primitives on integers to compute.
#pragma once

#include "Bits.h"

#include <map>
#include <string>

namespace spirule::prove {

struct IntModel {
  /// On 64 bits, and gives 64 or a truth. A primitive of one parameter ignores `b`.
  Bits (*compute)(Formulas &f, Bits a, Bits b);
  /// Whether it fails where `b` is 0.
  bool divides = false;
};

const std::map<std::string, IntModel> &intModels();

} // namespace spirule::prove
