// Looking up what `loc(...)` says of an op.
#include "text/Origins.h"
#include "spirule/rewrite/Rewriter.h"

#include <gtest/gtest.h>

namespace spirule::text {
namespace {

constexpr std::string_view kText = R"(#early = loc("a.py":1:2)
module {
  memref.global @g : memref<2xi32> loc(#early)
  func.func @f(%x: i32 loc("x"(#loc1))) {
    %0 = arith.addi %x, %x : i32
    %1 = arith.muli %x, %x : i32 loc("b.py":3:4 to 5:6)
    %2 = scf.execute_region -> i32 {
      %3 = arith.subi %x, %x : i32 loc(callsite(#loc1 at "outer"("d.py":9:9)))
      scf.yield %3 : i32 loc(#circle)
    } loc(fused<"why">[unknown, "conv", #loc1, #early])
    return loc(#missing)
  } loc("f.py":7:8)
}
#loc1 = loc("c.py":10:20)
#circle = loc(fused[#circle, #circle])
)";

TEST(Origins, AreFoundAfterADeferredRead) {
  Terms terms(builtInRules());
  Rewriter rewriter(builtInRules(), terms);
  Source source("in.mlir", std::string(kText));
  Module module(builtInRules(), terms);
  Reports reports;
  ASSERT_TRUE(Reader(rewriter).readModule(source, {.deferBodies = true}, module, reports));
  Origins origins(rewriter, source);
  auto originOf = [&](std::string_view start) {
    Origin origin = origins.find(static_cast<Location>(kText.find(start)));
    return origin.name + "@" + origin.file + ":" + std::to_string(origin.line) + ":" +
           std::to_string(origin.column);
  };
  EXPECT_EQ(originOf("memref.global"), "@a.py:1:2");
  EXPECT_EQ(originOf("func.func"), "@f.py:7:8");
  EXPECT_EQ(originOf("%x: i32"), "x@c.py:10:20");
  EXPECT_EQ(originOf("arith.muli"), "@b.py:3:4");
  EXPECT_EQ(originOf("arith.subi"), "outer@c.py:10:20");
  EXPECT_EQ(originOf("scf.execute_region"), "conv@c.py:10:20");
  for (const char *without : {"arith.addi", "scf.yield", "return", "module"})
    EXPECT_EQ(originOf(without), "@:0:0");
}

} // namespace
} // namespace spirule::text
