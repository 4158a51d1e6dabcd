// The syntax that the switches of the cf, spirv and llvm dialects share. The selector is their
// first operand, the default their first successor, and `key` names the DenseAttr of case values.
#pragma once

#include "text/Syntax.h"

namespace spirule::text {

enum class SwitchStyle : uint8_t {
  /// `%i : i32, [default: ^bb1, 4: ^bb2]`. Values are printed as unsigned.
  DefaultInside,
  /// `%i : i32, ^bb1 [4: ^bb2]`. Values are printed as signed.
  DefaultBefore,
};

void parseSwitch(Parser &parser, OpState &op, Str key, SwitchStyle style);
void printSwitch(Printer &printer, const OpView &op, Str key, SwitchStyle style);
/// What is wrong with the case values, if anything.
std::string verifyCaseValues(const OpView &op, Str key);

} // namespace spirule::text
