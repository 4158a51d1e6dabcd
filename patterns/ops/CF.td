// The cf dialect: branches between blocks.
#ifndef SPIRULE_OPS_CF
#define SPIRULE_OPS_CF
include "ops/Common.td"

def cf : Dialect<"cf"> {
  let directives = ["Switch"];
}

def cf_msg : StrKey<"msg">, Required;
def cf_branch_weights : DenseIntsKey<"branch_weights", 32>;
// A DenseAttr with one element for each case.
def case_values : AnyKey<"case_values">;

// Stops the program unless the operand is true.
def cf_assert : Op<cf, "assert", (ins I1:$arg), (outs), [cf_msg]> {
  let format = "$arg `,` $msg attr-dict";
}

// Goes to another block.
def cf_br : Op<cf, "br", (ins Edge:$dest), (outs), [], [Terminator, Jumps]> {
  let format = "$dest attr-dict";
}

// Goes to one of two blocks.
def cf_cond_br : Op<cf, "cond_br", (ins I1:$condition, Edge:$trueDest, Edge:$falseDest), (outs),
                    [cf_branch_weights], [Terminator]> {
  let format = "$condition (`weights` `(` $branch_weights^ `)`)? `,` $trueDest `,` $falseDest "
               "attr-dict";
  let verify = [(Needs "two weights or none", (Is cf_branch_weights, (Or (List), (List ?, ?))))];
}

// Goes to the block of the case that equals the flag, or else to the default.
def cf_switch
    : Op<cf, "switch",
         (ins IsInteger:$flag, Edge:$defaultDestination, (Variadic Edge):$caseDestinations), (outs),
         [case_values], [Terminator]> {
  let format = "custom<Switch>";
  let verify = [
    (Needs "one value of the selector's type for each case",
           (CasesFit case_values, (TypeOf $flag), (Length $caseDestinations)))];
}

#endif
