// A compiler that is kept remembers much, as each thread of one compile does. None of it may show.
#include "spirule/spirule.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <iterator>
#include <random>

namespace spirule {
namespace {

std::vector<std::filesystem::path> kernelFiles() {
  std::vector<std::filesystem::path> paths;
  for (const char *folder : {SOURCE_DIR "/tests/kernels/cases", SOURCE_DIR "/bench/kernels/pairs"})
    for (const auto &entry : std::filesystem::directory_iterator(folder))
      if (entry.path().extension() == ".mlir")
        paths.push_back(entry.path());
  std::ranges::sort(paths);
  return paths;
}

TEST(KeptCompiler, GivesWhatANewOneDoes) {
  constexpr int kTurns = 1000;
  const std::vector<std::filesystem::path> paths = kernelFiles();
  ASSERT_FALSE(paths.empty());
  const std::vector<Options> settings = {
      {},
      {.capabilities = {"Int64", "Float64", "Int16", "Float16", "Int8"}},
      {.targetEnv = "vulkan1.3", .capabilities = {"Int64"}, .indexBits = 64},
      {.targetEnv = "opencl1.2"},
      {.targetEnv = "webgpu"},
      {.optimise = false},
      {.fastMath = true},
      {.assumeNoAlias = true},
      {.emit = Emit::Mlir}};
  std::seed_seq seed{1};
  std::mt19937 random(seed);
  Compiler kept;
  int compared = 0;
  for (int turn = 0; turn < kTurns; ++turn) {
    const std::filesystem::path &path = paths[random() % paths.size()];
    const size_t setting = random() % settings.size();
    std::ifstream file(path);
    const std::string source(std::istreambuf_iterator<char>(file), {});
    // A failure would make the kept compiler start afresh.
    if (const Result wanted = Compiler().compile(source, settings[setting])) {
      const Result got = kept.compile(source, settings[setting]);
      ASSERT_TRUE(got.words == wanted.words && got.text == wanted.text)
          << path << " with setting " << setting << ", in turn " << turn;
      ++compared;
    }
  }
  EXPECT_GT(compared, kTurns / 2);
}

} // namespace
} // namespace spirule
