// What the generator writes: users' text stays text, and the order of rules in a file decides nothing.
// RUN: rm -rf %t && spirule-tblgen --gen-cpp=%t/generated -I %patterns -I %S/Inputs -I %S %s -o %t.list
// RUN: FileCheck %s --check-prefix=CPP < %t/generated/outputs.cpp
// RUN: c++ -std=c++20 -fsyntax-only -I %root/engine/include -I %t %t/generated/outputs.cpp %t/generated/OpTable.cpp
// RUN: spirule-tblgen --gen-docs -I %patterns -I %S/Inputs -I %S %s | FileCheck %s --check-prefix=DOCS
// RUN: not spirule-tblgen --gen-docs --phase=Toys -I %patterns -I %S/Inputs %s 2>&1 \
// RUN:   | FileCheck %s --check-prefix=PHASE
// RUN: sh -c 'spirule-tblgen %s; test $? = 2'
// RUN: echo > %t.td && not spirule-tblgen --check --alone %t.td 2>&1 | FileCheck %s --check-prefix=EMPTY
include "Toy.td"

def General : Toy<(toy_neg $class), [(toy_cast $class)]>;
// Says <b>a | b</b>, and `x < y`.
def Specific : Toy<(toy_neg (toy_neg $class)), [(toy_mark (label "*/ \"\n??/")), (Use $class)]>;

// CPP: bool match_toy_neg(Rewriter &rw, Op p0) {
// CPP: // Specific, outputs.td:14
// CPP: rw.literal("*/ \"\012?\?/")
// CPP: // General, outputs.td:12

// DOCS: // A list of anything but lists.
// DOCS-NEXT: class ListOf<Sort element> : Sort { Sort Element = element; }
// DOCS: ## prelude/Primitives.td
// DOCS: | `Div` | partial primitive | `(Int, Int) -> Int` | Division rounds toward zero
// DOCS: | `toy.add` | `toy_add` | `(a: {{.*}}, b{{.*}}, (exact)) -> (r{{.*}})` |
// DOCS: | `Specific` | `(toy_neg (toy_neg $class))` | Toys | Says \<b\>a \| b\</b\>, and `x < y`. |

// PHASE: error: there is no phase called Toys
// EMPTY: error: the input must include "prelude/Primitives.td"
