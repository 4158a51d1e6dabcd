// The SPIR-V reader. Locations in what it builds and reports are word offsets.
#pragma once

#include "spirv/binary/Origin.h"

namespace spirule::binary {

/// Whether the bytes start with SPIR-V's magic number, in either byte order.
bool isBinary(std::string_view bytes);

/// The whole words of such bytes, in this machine's order.
Vec<uint32_t> wordsOf(std::string_view bytes);

struct ReadOptions {
  /// Make each OpSpecConstantOp a symbol, so that no op in a function has a region.
  bool namesOperations = false;
};

/// Adds one spirv.module, with flat functions, to the top block of `module` and gives it; null
/// after an error. `origin` gets what the IR has no place for: hand it to the writer to lose
/// nothing.
Op read(std::string_view bytes, Module &module, Origin &origin, Reports &reports,
        const ReadOptions &options = {});

/// "word 123 (OpLoad)", for a location in a module that `read` was given.
std::string describeLocation(const Origin &origin, Location location);

/// Whether any op is a spirv.Instruction. No rule knows what one needs of a target.
bool holdsRawInstructions(const Module &module);

/// Turns flat functions into what the spirv dialect's text can say: regions where they fit, else an
/// attribute that lists the merge blocks. Call it before printing.
void shapeForText(Module &module);

} // namespace spirule::binary
