// 1,000 more rules on the ops that the workloads use most. None matches there, so they add only to
// the cost of matching.
include "passes/ToSPIRV.td"
include "rules/Interface.td"

def ManyRules : Group<[ArithToSPIRV]> { let joins = [Compile]; }

let group = ManyRules in
foreach op = [arith_addi, arith_subi, arith_muli, arith_xori, arith_andi] in
  foreach n = !range(10000, 10200) in
    def Many_ # !cast<string>(op) # _ # n
        : Rule<(op $x, (Const n), OtherAttrs), [(op (op $x, 1), !sub(n, 1000))]>;
