// The format compiler, deferred reading, the limits, the caches and damaged input.
#include "text/Text.h"
#include "spirule/rewrite/Rewriter.h"
#include "text/OpTable.h"

#include <gmock/gmock.h>

#include <random>

namespace spirule::text {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

constexpr const char *kSample = R"(#map = affine_map<(i)[n] -> (i * 2 + n)>
!buffer = memref<8x4xf32, #spirv.storage_class<StorageBuffer>>
module attributes {gpu.container_module, note = [dense<[1, 2]> : vector<2xi8>, "a\22}", 1.5]} {
  memref.global "private" constant @table : memref<2xi32> = dense<"0x0100000002000000">
  gpu.module @kernels {
    gpu.func @main(%data: !buffer {acme.in}, %n: index) kernel {
      %i = gpu.thread_id x  // A stray } in a comment.
      %j = affine.apply #map(%i)[%n]
      %one = arith.constant 1.0 : f32 loc("a.c":1:2)
      %sum = scf.for %k = %i to %n step %j iter_args(%acc = %one) -> (f32) {
        %v = memref.load %data[%k, %i] : !buffer
        %less = arith.cmpf olt, %v, %acc fastmath<nnan> : f32
        %next = scf.if %less -> f32 {
          scf.yield %v : f32
        } else {
          %r:2 = "acme.op"(%v) <{p = array<i32: 1>}> : (f32) -> (f32, vector<4xf32>)
          %e = vector.extract %r#1[2] : f32 from vector<4xf32>
          scf.yield %e : f32
        }
        scf.yield %next : f32
      }
      cf.br ^store(%sum : f32)
    ^store(%x: f32):
      memref.store %x, %data[%i, %j] : !buffer
      gpu.return
    }
  }
  spirv.module Logical GLSL450 {
    spirv.GlobalVariable @g bind(0, 1) : !spirv.ptr<!spirv.struct<(f32 [0])>, StorageBuffer>
    spirv.func @f(%c: i1) -> f32 "None" {
      %p = spirv.mlir.addressof @g : !spirv.ptr<!spirv.struct<(f32 [0])>, StorageBuffer>
      %s = spirv.Load "StorageBuffer" %p ["Aligned", 4] : !spirv.struct<(f32 [0])>
      %v = spirv.CompositeExtract %s[0 : i32] : !spirv.struct<(f32 [0])>
      "spirv.BranchConditional"(%c, %v, %v)[^a, ^a] <{operandSegmentSizes = array<i32: 1, 1, 1>}>
          : (i1, f32, f32) -> ()
    ^a(%r: f32):
      spirv.ReturnValue %r : f32
    }
  }
}
)";

class Text : public testing::Test {
protected:
  /// The text as it is printed, or "line:column: message".
  std::string reprint(std::string text, ReadOptions options = {.allowUnregistered = true}) {
    Source source("in.mlir", std::move(text));
    Module module(builtInRules(), terms_);
    Reports reports;
    bool good = reader_.readModule(source, options, module, reports);
    for (Unit &unit : module.units)
      if (good && !unit.body)
        good = reader_.readUnit(source, unit, *(unit.body = std::make_unique<Body>()), reports);
    std::string out;
    if (good) {
      print(module, {.threads = options.threads}, out);
      return out;
    }
    LineAndColumn place = source.locate(reports.at(0).location);
    return std::to_string(place.line) + ":" + std::to_string(place.column) + ": " +
           reports[0].message;
  }
  std::string deferred(std::string text) {
    return reprint(std::move(text), {.allowUnregistered = true, .deferBodies = true});
  }
  /// Keeping locations has every op read token by token, and none by its Ways.
  std::string byTokens(std::string text) {
    return reprint(std::move(text), {.allowUnregistered = true, .keepLocations = true});
  }
  /// Reads a text so often that its ops have their Ways.
  void learn(const std::string &text) {
    for (int i = 0; i < 20; ++i)
      reprint(text);
  }
  static bool isError(const std::string &result) { return chars::is(result[0], chars::Digit); }

  static std::string repeated(const std::string &piece, size_t count) {
    std::string text;
    while (count-- > 0)
      text += piece;
    return text;
  }

private:
  Terms terms_{builtInRules()};
  Rewriter rewriter_{builtInRules(), terms_};
  Reader reader_{rewriter_};
};

TEST_F(Text, EveryFormatHasItsDirectives) {
  OpTable table(builtInRules());
  for (OpKind kind : builtInRules().opsByName)
    for (const Step &step : table[kind].steps)
      EXPECT_TRUE(step.kind != Step::Custom || step.directive->name == step.text) << step.text;
}

TEST_F(Text, WrongFormatsAreExplained) {
  auto fault = [](std::string_view text) {
    Format format;
    return compileFormat(text, {{"x"}, {"r"}, {}, {}, {"a"}, {}}, format);
  };
  EXPECT_EQ(fault("$x (`a` $a^)? : (`no`) oilist(`b` | `c`) attr-dict `:` type($r)"), "");
  EXPECT_THAT(fault("attr-dict"), HasSubstr("$x is missing"));
  EXPECT_THAT(fault("$x $y"), HasSubstr("$y is no operand"));
  EXPECT_THAT(fault("$x type($a)"), HasSubstr("$a is no operand or result"));
  EXPECT_THAT(fault("$x to"), HasSubstr("needs backquotes"));
  EXPECT_THAT(fault("$x `to"), HasSubstr("closing"));
  EXPECT_THAT(fault("$x (`a` $a)?"), HasSubstr("no anchor"));
  EXPECT_THAT(fault("$x (`a`^ $a)?"), HasSubstr("cannot be an anchor"));
  EXPECT_THAT(fault("$x (`a` $a^"), HasSubstr("expected an element"));
  EXPECT_THAT(fault("$x oilist($a)"), HasSubstr("start with a literal"));
}

TEST_F(Text, ModesAndLineEndsAgree) {
  std::string printed = reprint(kSample);
  ASSERT_THAT(printed, StartsWith("#map = "));
  EXPECT_EQ(reprint(printed), printed);
  EXPECT_EQ(deferred(kSample), printed);
  for (const char *end : {"\r\n", "\r"}) {
    std::string text = "\xEF\xBB\xBF";
    for (char c : std::string_view(kSample))
      text += c == '\n' ? end : std::string(1, c);
    EXPECT_EQ(deferred(text), printed);
    EXPECT_THAT(reprint(text + " ?"), StartsWith("41:2: expected an op"));
  }
}

TEST_F(Text, DeferredReadingDropsLocations) {
  EXPECT_EQ(
      deferred("#loc7 = loc(\"a\")\n#loc8 = 1\nmodule attributes {a.x = #loc7, a.y = #loc8} {}"),
      "module attributes {a.x = loc(unknown), a.y = 1 : i64} {\n}\n");
}

TEST_F(Text, OtherEncodingsAreNamed) {
  EXPECT_THAT(reprint({"\xFF\xFEm\0o\0", 6}), HasSubstr("iconv -f UTF-16 "));
  EXPECT_THAT(reprint({"\0m\0o", 4}), HasSubstr("UTF-16BE"));
  EXPECT_THAT(reprint({"\xFF\xFE\0\0", 4}), HasSubstr("UTF-32"));
  EXPECT_THAT(reprint("ML\xEFR"), HasSubstr("bytecode"));
}

TEST_F(Text, HostCodeIsLeftOutOnlyBesideADeviceModule) {
  std::string host = R"(%0 = acme.global @g : i32 = <{"}"}>
  initialised by [1,
                  2] {
  other.op
}
ml_program.global private @h(dense<1> : tensor<1xi32>) : tensor<1xi32>
)";
  std::string device = "gpu.module @kernels {\n}\n";
  EXPECT_EQ(deferred(host + device + host), reprint(device));
  EXPECT_THAT(deferred(host), StartsWith("1:6: the custom form of 'acme.global'"));
  EXPECT_THAT(deferred(device + "stray"), StartsWith("3:1: the custom form of 'stray'"));
  EXPECT_THAT(deferred(device + "acme.open {"), StartsWith("3:1: "));
  EXPECT_THAT(deferred("gpu.module @k {\n acme.op\n}"), StartsWith("2:2: "));
}

TEST_F(Text, ResourcesBecomeDenseAttributes) {
  std::string text = R"(memref.global @g : memref<2xi16> = dense_resource<blob>
{-# dialect_resources: {builtin: {blob: "0x020000000100FFFF"}} #-})";
  EXPECT_THAT(deferred(text), HasSubstr("= dense<[1, -1]>"));
  text.insert(text.find("FFFF"), "00");
  EXPECT_THAT(deferred(text), HasSubstr("has 5 bytes"));
}

TEST_F(Text, NestingIsLimited) {
  auto attribute = [&](const std::string &open, const char *inner, const char *close,
                       size_t depth) {
    return reprint("#a = " + repeated(open, depth) + inner + repeated(close, depth));
  };
  EXPECT_FALSE(isError(attribute("[", "1", "]", 1000)));
  EXPECT_FALSE(isError(attribute("tuple<", "i1", ">", 1000)));
  for (const std::string &result :
       {attribute("[", "1", "]", 1001), attribute("tuple<", "i1", ">", 1001),
        attribute("{a = ", "1", "}", 1001), attribute("(", "i1", ") -> i1", 1001),
        attribute("!spirv.array<1 x ", "i32", ">", 1001),
        reprint("#a = affine_map<(i) -> (" + repeated("-(", 2000) + "i"),
        reprint("#a = affine_map<(i, j) -> (i" + repeated(" + j", 2000) + ")>"),
        reprint("#a = loc(" + repeated("\"n\"(", 2000)),
        reprint("#a = dense<" + repeated("[", 2000)), reprint(repeated("module {", 1001)),
        deferred(repeated("\"a.b\"() ({", 1001))})
    EXPECT_THAT(result, HasSubstr("limit of 1,000"));
  EXPECT_THAT(reprint(repeated("module {", 1000) + repeated("}", 1000)), StartsWith("module {"));
}

TEST_F(Text, AliasesCannotEscapeTheLimits) {
  auto chain = [&](int count, int uses) {
    std::string text = "!t0 = i1\n";
    for (int i = 0; i < count; ++i) {
      std::string name = "!t" + std::to_string(i);
      text += "!t" + std::to_string(i + 1) + " = tuple<" + name +
              repeated(", " + name, static_cast<size_t>(uses - 1)) + ">\n";
    }
    return reprint(text);
  };
  EXPECT_FALSE(isError(chain(1000, 1)));
  EXPECT_THAT(chain(1001, 1), HasSubstr("limit of 1,000"));
  EXPECT_THAT(chain(60, 2), HasSubstr("limit of 64 MiB"));
}

TEST_F(Text, OperandsAreLimited) {
  EXPECT_THAT(reprint("%a = arith.constant true\nunrealized_conversion_cast %a" +
                      repeated(",%a", 65535) + ":i1" + repeated(",i1", 65535) + " to"),
              HasSubstr("limit of 65,535"));
}

TEST_F(Text, LinesThatLookAlikeKeepTheirMeaning) {
  std::string text = R"(func.func @f(%a: i32, %b: i32, %i: index, %j: index, %m: memref<4x4xi32>) {
    %0 = arith.addi %a, %a {s = "%a"} : i32
    %1 = arith.addi %a, %a {s = "%b"} : i32
    %2 = gpu.thread_id x
    %3 = gpu.thread_id x
      upper_bound 4
    %4 = affine.load %m[%i, %j] : memref<4x4xi32>
    %5 = affine.load %m[%i, %i] : memref<4x4xi32>
    %6 = arith.subi %a, %b : i32
    %7 = arith.subi %b, %6 : i32
    %8 = arith.subi %b, %6 : i32
      loc("here")
    %9 = vector.broadcast %a : i32 to vector<2xi32>
    %10 = vector.insert %a, %9[%i] : i32 into vector<2xi32>
    %11 = vector.insert %b, %10[%j] : i32 into vector<2xi32>
    %13 = arith.xori %a, %b : i32 loc(#loc1)
    %14 = arith.xori %b, %a : i32 loc(#loc23)
    %12 = vector.broadcast %a : i32 to !alias
    return
  }
  #loc1 = loc(unknown)
  #loc23 = loc(unknown))";
  learn("!alias = vector<2xi32>\n" + text);
  // Each file finds the caches full of another's types.
  for (const char *alias : {"!alias = vector<3xi32>\n", "!alias = vector<4xi32>\n"}) {
    std::string printed = reprint(alias + text);
    ASSERT_FALSE(isError(printed)) << printed;
    EXPECT_EQ(printed, byTokens(alias + text));
  }
}

TEST_F(Text, ThreadsChangeNeitherTextNorErrors) {
  std::string functions;
  for (int i = 0; i < 40; ++i) {
    functions += "func.func @f" + std::to_string(i) + "(%a: i32) {\n";
    for (int k = 0; k < 400; ++k)
      functions += "  %v" + std::to_string(k) + " = arith.constant " + std::to_string(k % 50 * i) +
                   " : i32\n";
    functions += "  return\n}\n";
  }
  auto both = [&](const std::string &text) {
    std::string printed = reprint(text, {.threads = 1});
    EXPECT_EQ(reprint(text, {.threads = 3}), printed);
    return printed;
  };
  const std::string map = "func.func @m(%i: index) {\n"
                          "  %0 = affine.apply affine_map<(i) -> (i + 1)>(%i)\n  return\n}\n";
  EXPECT_THAT(both(functions), StartsWith("module {\n  func.func @f0(%arg0: i32) {\n"));
  EXPECT_THAT(both(functions + map), StartsWith("#map = "));
  EXPECT_THAT(both("%top = arith.constant 0 : i32\n" + functions), HasSubstr("%c0_i32_0 = "));
  EXPECT_THAT(both("func.func @g() {\n  return %x : i32\n}\n" + functions + "func.func @h("),
              StartsWith("2:10: use of undefined value"));
  EXPECT_THAT(both("func.func @g() {\n  %0 = arith.constant 0 : !t\n  return\n}\n" + functions +
                   "!t = i32"),
              HasSubstr("undefined alias"));
}

TEST_F(Text, EveryTruncationIsAnError) {
  std::string_view sample = kSample;
  for (size_t length = sample.find("module") + 1; length <= sample.rfind('}'); length += 3)
    EXPECT_TRUE(isError(deferred(std::string(sample.substr(0, length))))) << length;
}

/// What is accepted must print as text that is accepted, and caches must change nothing.
TEST_F(Text, DamagedTextIsRefusedOrRoundTrips) {
  std::mt19937 random(1);
  int accepted = 0;
  for (int round = 0; round < 1500; ++round) {
    std::string text = kSample;
    // What is in a location is checked only if that is kept.
    text.erase(text.find("loc("), std::strlen("loc(\"a.c\":1:2)"));
    size_t at = random() % text.size(), from = random() % text.size(), length = random() % 12;
    if (round % 3 == 0)
      text.erase(at, length + 1);
    else if (round % 3 == 1)
      text.replace(at, random() % 4, text.substr(from, length));
    else
      text[at] = static_cast<char>(random() % 128);
    std::string printed = reprint(text);
    if (text.find("loc") == text.npos) {
      ASSERT_EQ(byTokens(text), printed) << text;
    }
    if (isError(printed))
      continue;
    ++accepted;
    ASSERT_EQ(reprint(printed), printed) << text;
  }
  EXPECT_GT(accepted, 50);
}

} // namespace
} // namespace spirule::text
