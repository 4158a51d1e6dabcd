// An op's meaning in the form from which the engine works out ranges and known bits.
#pragma once

#include "Model.h"

namespace spirule::gen {

/// The steps of support/Formula.h. Empty if nothing follows from the op's `means`.
std::string formulaOf(const Op &op);

} // namespace spirule::gen
