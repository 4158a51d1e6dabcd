// What the dialects' functions, terminators and switches have in common.
#ifndef SPIRULE_OPS_COMMON
#define SPIRULE_OPS_COMMON
include "prelude/Constraints.td"

// Whether a region has a block, with arguments of these types.
def TakesTypes : Fn<[Region, Types], Bool, (ins $region, $types), [
  (Eq (TypesOf (ParametersOf $region)), $types)]>;

// A terminator with any number of operands.
class ListTerminator<Dialect dialect, string name, string group, list<Trait> traits = [Yields]>
    : Op<dialect, name, !dag(ins, [Variadic], [group]), (outs), [], [Terminator] # traits> {
  let format = "attr-dict ($" # group # "^ `:` type($" # group # "))?";
}

defvar yieldsParentResults = (Needs "to yield what {parent} gives",
                                    (SameTypes (OperandsOf Self), (ResultsOf $parent)));

defvar returnsFunctionResults = (Needs "to return what {function} returns",
  (OrElse (Do (Is (function_type $function), (FunctionType ?, $returned)),
              (Eq (TypesOf (OperandsOf Self)), $returned)), true));

defvar takesItsInputs = [
  (Needs "a function type", (Is function_type, (FunctionType $inputs, ?))),
  (Needs "a body with one argument for each input of {function_type}",
         (OrElse (Eq (Length (ParametersOf $body)), (Length $inputs)), true))];

defvar fitsItsCallee = (Needs "the type of {callee}, {symbol}",
  (Is (function_type $symbol),
      (FunctionType (TypesOf (OperandsOf Self)), (TypesOf (ResultsOf Self)))));

// (CasesFit values, selector, count) tells whether a switch has so many values of that type.
def CasesFit : Fn<[Attribute, Type, Int], Bool, (ins $values, $selector, $count), [
  (Cond (Eq $values, Absent), (Eq $count, 0),
        (Matches $values, (DenseAttr (VectorType (List $count), $selector), ?)))]>;

#endif
