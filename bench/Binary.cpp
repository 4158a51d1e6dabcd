// Binaries: unification against the number of aliases, and a round trip beside spirv-opt's.
#include "spirule/spirule.h"

#include <benchmark/benchmark.h>
#include <cstdio>
#include <cstdlib>
#include <unistd.h>

namespace spirule {
namespace {

constexpr uint32_t kOpDecorate = 71, kBinding = 33;

std::string viewType(const char *element, int stride) {
  return std::string("!spirv.ptr<!spirv.struct<(!spirv.rtarray<") + element +
         ", stride=" + std::to_string(stride) + "> [0])>, StorageBuffer>";
}

/// A shader that loads from and stores to each of `views` variables, which share one binding.
std::vector<uint32_t> shaderWithViews(Compiler &compiler, int64_t views) {
  struct Kind {
    const char *element;
    int stride;
  };
  constexpr Kind kKinds[] = {{"f32", 4}, {"vector<4xf32>", 16}, {"i32", 4}, {"vector<2xi32>", 8}};
  std::string variables, body;
  for (int64_t v = 0; v < views; ++v) {
    auto [element, stride] = kKinds[v % 4];
    std::string n = std::to_string(v), type = viewType(element, stride);
    variables += "spirv.GlobalVariable @v" + n + " bind(0, 0) : " + type + "\n";
    body += "%a" + n + " = spirv.mlir.addressof @v" + n + " : " + type + "\n%p" + n +
            " = spirv.AccessChain %a" + n + "[%zero, %i] : " + type + "\n%x" + n +
            " = spirv.Load \"StorageBuffer\" %p" + n + " : " + element +
            "\nspirv.Store \"StorageBuffer\" %p" + n + ", %x" + n + " : " + element + "\n";
  }
  return compiler
      .compile("spirv.module Logical GLSL450 {\n" + variables + R"(
        spirv.GlobalVariable @id built_in("LocalInvocationIndex") : !spirv.ptr<i32, Input>
        spirv.func @main() "None" {
          %zero = spirv.Constant 0 : i32
          %id = spirv.mlir.addressof @id : !spirv.ptr<i32, Input>
          %i = spirv.Load "Input" %id : i32
        )" + body +
               R"(
          spirv.Return
        }
        spirv.EntryPoint "GLCompute" @main
        spirv.ExecutionMode @main "LocalSize", 1, 1, 1
      })")
      .words;
}

int64_t countBindings(const std::vector<uint32_t> &words) {
  int64_t count = 0;
  for (size_t at = 5; at < words.size(); at += words[at] >> 16)
    count += (words[at] & 0xFFFF) == kOpDecorate && words[at + 2] == kBinding ? 1 : 0;
  return count;
}

void unifyAliases(benchmark::State &state) {
  Compiler compiler;
  std::vector<uint32_t> shader = shaderWithViews(compiler, state.range(0));
  Result result;
  for ([[maybe_unused]] auto iteration : state)
    result = compiler.compile(Span<uint32_t>(shader), {.unifyAliased = true});
  if (countBindings(shader) != state.range(0) || countBindings(result.words) != 1 ||
      !compiler.compile(Span<uint32_t>(result.words), {.validate = true}))
    return state.SkipWithError("the result is not one valid variable");
  state.SetItemsProcessed(state.iterations() * state.range(0));
  state.SetComplexityN(state.range(0));
}

BENCHMARK(unifyAliases)
    ->ArgName("aliases")
    ->Arg(1000)
    ->Arg(3000)
    ->Arg(10000)
    ->Unit(benchmark::kMillisecond)
    ->UseRealTime()
    ->Complexity(benchmark::oN);

/// 200 kernels, each of 500 arithmetic instructions in 50 selections.
std::vector<uint32_t> largeBinary(Compiler &compiler) {
  constexpr const char *kNames[] = {"addi", "muli", "xori", "subi", "maxsi"};
  std::string text = "gpu.module @kernels {\n";
  for (int kernel = 0; kernel < 200; ++kernel) {
    text += "gpu.func @k" + std::to_string(kernel) + R"((%data: memref<64xi32>)
        kernel attributes {known_block_size = array<i32: 64, 1, 1>} {
      %i = gpu.thread_id x
      %seed = memref.load %data[%i] : memref<64xi32>
      %zero = arith.constant 0 : i32
      %taken = arith.cmpi sgt, %seed, %zero : i32
    )";
    for (int selection = 0; selection < 50; ++selection) {
      text += "scf.if %taken {\n%0 = memref.load %data[%i] : memref<64xi32>\n";
      for (int i = 1; i <= 10; ++i)
        text += "%" + std::to_string(i) + " = arith." + kNames[i % 5] + " %" +
                std::to_string(i - 1) + ", %seed : i32\n";
      text += "memref.store %10, %data[%i] : memref<64xi32>\n}\n";
    }
    text += "gpu.return\n}\n";
  }
  return compiler.compile(text + "}\n").words;
}

void roundTrip(benchmark::State &state) {
  Compiler compiler;
  std::vector<uint32_t> binary = largeBinary(compiler);
  Result result;
  for ([[maybe_unused]] auto iteration : state)
    result = compiler.compile(Span<uint32_t>(binary));
  if (binary.empty() || result.words != binary)
    return state.SkipWithError("the round trip changed the binary");
  state.SetBytesProcessed(state.iterations() * static_cast<int64_t>(binary.size()) * 4);
}

/// The program with no passes and without its validator, so it does the same work.
void roundTripBySpirvOpt(benchmark::State &state) {
  Compiler compiler;
  std::vector<uint32_t> binary = largeBinary(compiler);
  char path[] = "/tmp/spirule-bench-XXXXXX";
  int file = mkstemp(path);
  auto size = static_cast<ssize_t>(binary.size() * 4);
  bool worked = file >= 0 && write(file, binary.data(), static_cast<size_t>(size)) == size;
  std::string command = std::string("spirv-opt --skip-validation -o /dev/null ") + path;
  for ([[maybe_unused]] auto iteration : state)
    worked = worked && std::system(command.c_str()) == 0;
  close(file);
  std::remove(path);
  if (!worked)
    return state.SkipWithError("spirv-opt did not run");
  state.SetBytesProcessed(state.iterations() * size);
}

BENCHMARK(roundTrip)->Unit(benchmark::kMillisecond)->UseRealTime();
BENCHMARK(roundTripBySpirvOpt)->Unit(benchmark::kMillisecond)->UseRealTime();

} // namespace
} // namespace spirule
