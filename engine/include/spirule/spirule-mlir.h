// The compiler as a pass of MLIR 22, for a program that links libspirule-mlir.so.
#pragma once

namespace spirule {

/// Makes `spirule-compile` known to MLIR's pass pipelines. Loading the plugin does the same.
[[gnu::visibility("default")]] void registerMlirPass();

} // namespace spirule
