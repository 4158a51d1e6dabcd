// What GPU.cpp, with the device's ops, and GPUHost.cpp share.
#pragma once

#include "spirule/text/Syntax.h"

namespace spirule::text {

/// `workgroup(...) private(...)`
void parseAttributions(Parser &parser, OpState &op, Arguments &arguments);
void printAttributions(Printer &printer, const OpView &op, Span<Value> values);

} // namespace spirule::text
