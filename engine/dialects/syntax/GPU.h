// What GPU.cpp, with the device's ops, and GPUHost.cpp share.
#pragma once

#include "text/Syntax.h"

namespace spirule::text::gpu {

/// The arguments of the first region's entry block.
Span<Value> parametersOf(const OpView &op);
/// `workgroup(...) private(...)`
void parseAttributions(Parser &parser, OpState &op, Arguments &arguments);
void printAttributions(Printer &printer, const OpView &op, Span<Value> values);

void parseAsyncDependencies(Parser &parser, OpState &op, Fields fields);
void printAsyncDependencies(Printer &printer, const OpView &op, Fields fields);
void parseSpmmBufferSize(Parser &parser, OpState &op, Fields fields);
void printSpmmBufferSize(Printer &printer, const OpView &op, Fields fields);
void parseLaunchFunc(Parser &parser, OpState &op, Fields fields);
void printLaunchFunc(Printer &printer, const OpView &op, Fields fields);
void parseLaunch(Parser &parser, OpState &op, Fields fields);
void printLaunch(Printer &printer, const OpView &op, Fields fields);

/// How many ids and sizes come before the attributions of a `gpu.launch`.
size_t launchParameterCount(const OpView &op);
/// What is wrong with a launch's cluster sizes, or null.
const char *verifyClusters(const OpView &op);

} // namespace spirule::text::gpu
