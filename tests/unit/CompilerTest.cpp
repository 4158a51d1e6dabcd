// The C++ API: text, words and built IR in; words, text, reflection and diagnostics out.
#include "generated/builders/ops/Arith.h"
#include "generated/builders/ops/GPU.h"
#include "generated/builders/ops/MemRef.h"
#include "generated/prelude/Builtin.h"
#include "spirule/spirule.h"

#include <gmock/gmock.h>
#include <pthread.h>
#include <thread>

namespace spirule {
namespace {

using testing::HasSubstr;

std::string kernel(const std::string &name, const std::string &step) {
  return "gpu.func @" + name + R"((%a: memref<8xi32>) kernel
    attributes {known_block_size = array<i32: 8, 1, 1>} {
  %i = gpu.thread_id x
  %v = memref.load %a[%i] : memref<8xi32>
  )" + step +
         R"(
  memref.store %w, %a[%i] : memref<8xi32>
  gpu.return
}
)";
}

std::string inModule(const std::string &kernels) { return "gpu.module @m {\n" + kernels + "}\n"; }

const char *const kSquare = "%w = arith.muli %v, %v : i32";

std::string shown(const Result &result) {
  std::string text;
  for (const Diagnostic &diagnostic : result.diagnostics)
    text += diagnostic.format("in");
  return text;
}

TEST(Compiler, GivesWordsAndReflection) {
  Result result =
      Compiler().compile(inModule(kernel("k", kSquare)), {.validate = true, .reflect = true});
  ASSERT_TRUE(result) << shown(result);
  EXPECT_EQ(result.words.at(0), 0x07230203U);
  ASSERT_EQ(result.reflection.entryPoints.size(), 1U);
  const EntryPoint &entry = result.reflection.entryPoints[0];
  EXPECT_EQ(entry.name, "k");
  EXPECT_THAT(entry.workgroupSize, testing::ElementsAre(8, 1, 1));
  EXPECT_EQ(entry.bindings.size(), 1U);
  EXPECT_THAT(Compiler().compile(result.words, {.emit = Emit::Mlir}).text, HasSubstr("spirv.IMul"));
}

TEST(Compiler, TellsBadInputFromBadOptions) {
  Compiler compiler;
  Result result = compiler.compile(inModule(kernel("k", "%w = arith.muli %v, %nope : i32")));
  EXPECT_EQ(result.status, Status::BadInput);
  EXPECT_TRUE(result.words.empty());
  ASSERT_EQ(result.diagnostics.size(), 1U);
  EXPECT_EQ(result.diagnostics[0].line, 6U);
  EXPECT_THAT(result.diagnostics[0].excerpt, HasSubstr("%nope"));
  EXPECT_EQ(compiler.compile("", {.targetEnv = "metal"}).status, Status::BadOptions);
}

TEST(Compiler, EarlierCallsLeaveNoTrace) {
  std::string source = inModule(kernel("k", kSquare));
  std::vector<uint32_t> wanted = Compiler().compile(source).words;
  ASSERT_FALSE(wanted.empty());
  Compiler compiler;
  EXPECT_TRUE(compiler.compile(inModule(kernel("other", "%w = arith.xori %v, %v : i32")),
                               {.targetEnv = "vulkan1.3", .capabilities = {"Int64"}}));
  EXPECT_EQ(compiler.compile(source).words, wanted);
  EXPECT_FALSE(compiler.compile(source.substr(0, source.size() / 2)));
  EXPECT_EQ(compiler.compile(source).words, wanted);
}

TEST(Compiler, ThreadsChangeNeitherWordsNorDiagnostics) {
  std::string good, bad;
  for (int i = 0; i < 24; ++i) {
    std::string name = "k" + std::to_string(i);
    std::string step =
        "%c = arith.constant " + std::to_string(1000 - i) + " : i32\n%w = arith.addi %v, %c : i32";
    good += kernel(name, step);
    bad += kernel(name, i % 7 == 6 ? "%w = \"acme.op\"(%v) : (i32) -> i32" : step);
  }
  Result wanted = Compiler().compile(inModule(good), {.threads = 1});
  ASSERT_TRUE(wanted) << shown(wanted);
  std::string complaint = shown(Compiler().compile(inModule(bad), {.threads = 1}));
  ASSERT_THAT(complaint, HasSubstr("acme.op"));

  std::vector<std::thread> callers;
  for (unsigned threads : {2U, 3U, 5U})
    callers.emplace_back([&, threads] {
      Compiler compiler;
      EXPECT_EQ(compiler.compile(inModule(good), {.threads = threads}).words, wanted.words);
      EXPECT_EQ(shown(compiler.compile(inModule(bad), {.threads = threads})), complaint);
    });
  for (std::thread &caller : callers)
    caller.join();
}

TEST(Compiler, CallsAreLinkedWhereverTheCalleeStands) {
  auto helper = [](int i) {
    std::string number = std::to_string(i);
    return "func.func private @h" + number + "(%v: i32) -> i32 {\n%c = arith.constant 10" + number +
           " : i32\n%w = arith.muli %v, %c : i32\nreturn %w : i32\n}\n";
  };
  // The odd helpers are not needed, and a kernel's callee is before or after it.
  std::string functions;
  for (int i = 0; i < 12; ++i)
    functions += helper(i) +
                 kernel("k" + std::to_string(i),
                        "%w = func.call @h" + std::to_string(i * 2 % 12) + "(%v) : (i32) -> i32");
  Result wanted = Compiler().compile(inModule(functions), {.threads = 1});
  ASSERT_TRUE(wanted) << shown(wanted);
  std::string text = Compiler().compile(wanted.words, {.emit = Emit::Mlir}).text;
  for (int i = 0; i < 12; ++i) {
    size_t call = text.find("FunctionCall", text.find("spirv.func @k" + std::to_string(i) + "("));
    ASSERT_NE(call, std::string::npos) << text;
    EXPECT_THAT(text.substr(call, 20), HasSubstr("@h" + std::to_string(i * 2 % 12) + "("));
    EXPECT_EQ(text.find("spirv.func @h" + std::to_string(i) + "(") != std::string::npos,
              i % 2 == 0);
  }
  for (unsigned threads : {2U, 5U})
    EXPECT_EQ(Compiler().compile(inModule(functions), {.threads = threads}).words, wanted.words);
}

TEST(Compiler, TheFirstCallOfWhatIsNeverLinkedIsAnError) {
  auto caller = [](const std::string &name) {
    return kernel("k" + name, "%w = spirv.FunctionCall @" + name + "(%v) : (i32) -> i32") +
           "func.func private @" + name + "(%v: i32) -> i32 { return %v : i32 }\n";
  };
  Result result = Compiler().compile(inModule(caller("b") + caller("a") + caller("c")));
  ASSERT_EQ(result.diagnostics.size(), 1U);
  EXPECT_EQ(result.diagnostics[0].message, "the module has no symbol 'b'");
  EXPECT_THAT(result.diagnostics[0].excerpt, HasSubstr("FunctionCall @b"));
}

TEST(Compiler, DeepNestsDoNotNeedTheCallersStack) {
  auto compileDeep = [](void *) -> void * {
    // The first is as deep as the caller's own stack is ever used.
    for (size_t depth : {60, 990}) {
      std::string step = "%w = arith.muli %v, %v : i32\n%c = arith.cmpi slt, %v, %w : i32\n";
      for (size_t i = 0; i < depth; ++i)
        step += "scf.if %c {";
      step += "memref.store %v, %a[%i] : memref<8xi32>" + std::string(depth, '}');
      Result result = Compiler().compile(inModule(kernel("k", step)));
      EXPECT_TRUE(result) << shown(result);
    }
    return nullptr;
  };
  pthread_attr_t small;
  pthread_attr_init(&small);
  pthread_attr_setstacksize(&small, size_t{512} << 10);
  pthread_t thread{};
  ASSERT_EQ(pthread_create(&thread, &small, compileDeep, nullptr), 0);
  pthread_join(thread, nullptr);
}

using Step = Value (*)(Builder &, Value);

Result compileBuilt(Step step) {
  return Compiler().compile([&](Builder &b) {
    Type buffer = b.type("memref<8xi32>");
    auto body = [&](Span<Value> arguments) {
      Value i = build::gpu_thread_id(b, {.dimension = enumerant::Dimension_x});
      Value v = build::memref_load(b, arguments[0], {i});
      b.line = 42;
      build::memref_store(b, step(b, v), arguments[0], {i});
      build::gpu_return(b, {});
    };
    auto kernels = [&](Span<Value>) {
      build::gpu_func(b, b.region({buffer}, body),
                      {.sym_name = "k",
                       .function_type = b.terms.get(FunctionType{b.terms.listOf({buffer})}),
                       .gpu_kernel = true,
                       .known_block_size = {{8, 1, 1}}});
    };
    build::gpu_module(b, b.region({}, kernels), {.sym_name = "m"});
  });
}

TEST(Builder, GivesWhatTheTextDoes) {
  Result built = compileBuilt([](Builder &b, Value v) { return build::arith_muli(b, v, v); });
  ASSERT_TRUE(built) << shown(built);
  EXPECT_EQ(built.words, Compiler().compile(inModule(kernel("k", kSquare))).words);
}

TEST(Builder, MisuseIsADiagnosticAtItsLine) {
  for (Step step : std::initializer_list<Step>{
           [](Builder &b, Value v) { return build::arith_mulf(b, v, v); },
           [](Builder &b, Value v) { return build::arith_muli(b, v, Value{}); },
           [](Builder &b, Value v) { return build::arith_extsi(b, b.type("i32<"), v); },
           [](Builder &b, Value v) { return b.result(v, 1); }}) {
    Result result = compileBuilt(step);
    ASSERT_FALSE(result);
    EXPECT_EQ(result.diagnostics.at(0).line, 42U) << shown(result);
  }
}

} // namespace
} // namespace spirule
