// Time and memory per op as an input grows in each way that it can. Compare `whole/s` and
// `bytes/op` between the sizes.
#include "Measure.h"

#include <cstdio>

namespace spirule::bench {
namespace {

/// Memory is that of the program, since in this process malloc has pages left from other runs.
void measureWithMemory(benchmark::State &state, const std::string &input) {
  std::unique_ptr<std::FILE, int (*)(std::FILE *)> file(std::tmpfile(), std::fclose);
  if (!file || std::fputs(input.c_str(), file.get()) == EOF || std::fflush(file.get()) != 0)
    return state.SkipWithError("the input cannot be written to a file");
  std::string report = outputOf("/usr/bin/time -f %M '" SPIRULE_COMPILER "' /dev/fd/" +
                                std::to_string(fileno(file.get())) + " -o /dev/null 2>&1");
  double kibibytes = std::strtod(report.c_str(), nullptr);
  if (kibibytes == 0)
    return state.SkipWithError(report.c_str());
  state.counters["bytes/op"] = 1024 * kibibytes / static_cast<double>(state.range(0));
  measure(state, input);
}

/// Gives the ops of step n, which define %v<n> from %v<n - 1>.
using Step = std::string (*)(const std::string &n, const std::string &before);

std::string function(int64_t number, const std::string &body, const std::string &last) {
  return "gpu.func @k" + std::to_string(number) +
         "(%data: memref<2000000xi32>) kernel attributes {known_block_size = array<i32: 64, 1, 1>} "
         "{\n"
         "%id = gpu.thread_id x\n%v0 = memref.load %data[%id] : memref<2000000xi32>\n"
         "%x = arith.index_cast %id : index to i32\n%odd = arith.trunci %v0 : i32 to i1\n" +
         body + "memref.store " + last + ", %data[%id] : memref<2000000xi32>\ngpu.return\n}\n";
}

std::string inModule(const std::string &functions) {
  return "gpu.module @m {\n" + functions + "}\n";
}

std::string chain(int64_t number, int64_t steps, Step step) {
  std::string body;
  for (int64_t n = 1; n <= steps; ++n)
    body += step(std::to_string(n), "%v" + std::to_string(n - 1));
  return function(number, body, "%v" + std::to_string(steps));
}

std::string multiply(const std::string &n, const std::string &before) {
  return "%v" + n + " = arith.muli " + before + ", %x : i32\n";
}

void oneFunction(benchmark::State &state) {
  measureWithMemory(state, inModule(chain(0, state.range(0), multiply)));
}

void manyFunctions(benchmark::State &state) {
  std::string functions;
  for (int64_t number = 0; number < state.range(0) / 100; ++number)
    functions += chain(number, 94, multiply);
  measureWithMemory(state, inModule(functions));
}

void deepNests(benchmark::State &state) {
  constexpr int kDepth = 250;
  std::string nest;
  for (int level = 0; level < kDepth; ++level)
    nest += "scf.if %odd {\nmemref.store %x, %data[%id] : memref<2000000xi32>\n";
  nest += std::string(kDepth, '}') + "\n";
  std::string body;
  for (int64_t ops = 0; ops < state.range(0); ops += int64_t{2} * kDepth)
    body += nest;
  measureWithMemory(state, inModule(function(0, body, "%v0")));
}

void manyBlocks(benchmark::State &state) {
  measureWithMemory(state, inModule(chain(0, state.range(0) / 3, [](auto &n, auto &before) {
                      return "cf.cond_br %odd, ^then" + n + ", ^join" + n + "(" + before +
                             " : i32)\n^then" + n + ":\n%t" + n + " = arith.muli " + before +
                             ", %x : i32\ncf.br ^join" + n + "(%t" + n + " : i32)\n^join" + n +
                             "(%v" + n + ": i32):\n";
                    })));
}

void manyConstants(benchmark::State &state) {
  measureWithMemory(state, inModule(chain(0, state.range(0) / 3, [](auto &n, auto &before) {
                      return "%c" + n + " = arith.constant " + n + " : i32\n%t" + n +
                             " = arith.xori " + before + ", %c" + n + " : i32\n" +
                             multiply(n, "%t" + n);
                    })));
}

void manyTypes(benchmark::State &state) {
  measureWithMemory(state, inModule(chain(0, state.range(0) / 3, [](auto &n, auto &before) {
                      std::string type = "memref<" + n + "xi32, strided<[1]>>";
                      return "%m" + n + " = memref.subview %data[0] [" + n +
                             "] [1] : memref<2000000xi32> to " + type + "\n%t" + n +
                             " = memref.load %m" + n + "[%id] : " + type + "\n%v" + n +
                             " = arith.muli " + before + ", %t" + n + " : i32\n";
                    })));
}

void sizes(benchmark::internal::Benchmark *benchmark) {
  benchmark->Arg(1'000)->Arg(100'000)->Arg(1'000'000)->UseManualTime()->Unit(
      ::benchmark::kMillisecond);
}

BENCHMARK(oneFunction)->Apply(sizes);
BENCHMARK(manyFunctions)->Apply(sizes);
BENCHMARK(deepNests)->Apply(sizes);
BENCHMARK(manyBlocks)->Apply(sizes);
BENCHMARK(manyConstants)->Apply(sizes);
BENCHMARK(manyTypes)->Apply(sizes);

} // namespace
} // namespace spirule::bench
