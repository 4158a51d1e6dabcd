// What proofs add to the rule language. None of this directory is compiled; docs/proofs.md is the
// manual.
#ifndef SPIRULE_PROOFS_LANGUAGE
#define SPIRULE_PROOFS_LANGUAGE
include "passes/ToSPIRV.td"

//===- Records --------------------------------------------------------------------------------===//

// Calls of one function go to another of the same signature.
class StandIn<Term replaced, Term by> {
  Term Replaced = replaced;
  Term By = by;
}
// The same in every proof. A claim takes it back with `StandIn<f, f>`, to prove it.
class StandInEverywhere<Term replaced, Term by> : StandIn<replaced, by>;

// The same for the rewrites of the files that start so, or of these names. The closest match holds.
class StandInsFor<list<string> places, list<StandIn> standIns> {
  list<string> Places = places;
  list<StandIn> StandIns = standIns;
}

// A function that asks the target. A proof tries each answer, whatever the answers to others are.
class AsksTarget<Term question, list<int> answers = [1, 0]> {
  Term Question = question;
  list<int> Answers = answers;
}

class Claimed<Phase phase, list<StandIn> standIns> {
  Phase In = phase;
  list<StandIn> StandIns = standIns;
}
// Steps that call builders and say what must come of it. It holds if no `Ensure` can fail.
multiclass Claim<list<dag> steps, list<StandIn> standIns = [], Phase phase = Compile> {
  def NAME # Steps : Builder<[], Nothing>;
  def NAME : Rule<(!cast<Fn>(NAME # "Steps")), steps>, Claimed<phase, standIns>;
}

// Why some rules have no proof, and the executed test that covers them. A rule in a file that
// starts with one of `files` is still tried; one of `rules` is not.
class OutOfReach<string reason, string test, list<string> files, list<Rule> rules = []> {
  string Reason = reason;
  string Test = test;
  list<string> Files = files;
  list<Rule> Rules = rules;
}

//===- What ops mean --------------------------------------------------------------------------===//

// For an op without `means`: one lane of the result from one lane of each operand, and where that
// is poison. A float is its encoding, sign-extended like an integer.
def LaneMeaning : Fn<[Value, Ints], Int>;
def LanePoison : Fn<[Value, Ints], Bool>;

// For an op that moves lanes: values whose scalars, in order, are those of its results.
def Meaning : Builder<[Value], Values>;

// Whether the sign-extended code of a NamedFloatType is a NaN.
def EncodesNaN : Fn<[Type, Int], Bool>;

// The base, byte shift, offset, sizes and strides of a memref, from what it was converted to.
def Descriptor : Fn<[Value], Values>;

//===- Which ops are tried --------------------------------------------------------------------===//

// The types that each operand and result of an op takes in turn; and the fewer that all ops take
// for the rule of a trait. Results take those of operands, unless something stands in.
def SampleTypes : Fn<[OpName], Types>;
def SampleResultTypes : Fn<[OpName], Types, (ins $op), [(SampleTypes $op)]>;
def SampleTypesOfTraits : Fn<[], Types>;

// Builds the op, where types do not settle it: it has a variadic group or a list for an attribute.
// The type is the result's, or Absent for any. What is not well formed is skipped.
def Instance : Builder<[OpName, Type], Value>;

// Any memref of a type, with its converted parts.
def AnyMemRef : Builder<[Type], Value>;

//===- Primitives -----------------------------------------------------------------------------===//

// Each item in turn.
def EachOf : Prim<[AnyList], AnySort>, Builds;
// Unknown numbers: an Int, a source value, a converted value, and what an op takes.
def AnyInt : Prim<[], Int>, Builds;
def AnySource : Prim<[Type], Value>, Builds;
def AnyConverted : Prim<[Type], Value>, Builds;
def AnyOperand : Prim<[OpName, Type], Value>, Builds;

// Leaves out the cases where it does not hold.
def Suppose : Prim<[Bool], Nothing>, Builds;
// (Ensure condition, complaint). In a `Meaning`, its failure is undefined behaviour.
def Ensure : Prim<[Bool, Str], Nothing>, Builds;
// (EnsureSame expected, given, name): the second value holds the first, wherever that is not
// poison.
def EnsureSame : Prim<[Value, Value, Str], Nothing>, Builds;

// Keeps values under a name, for the rest of a proof.
def Remember : Prim<[Str, Values], Values>, Builds;
def Recall : Prim<[Str], Values>, Builds;

// (ReadCell type, address) and (WriteCell address, scalar). A rewrite may reach only the cells that
// its source does, and must leave the same in them.
def ReadCell : Prim<[Type, Value], Value>, Builds;
def WriteCell : Prim<[Value, Value], Value>, Builds;
// (OwnCells address, count) lets it use those as well, and gives the address.
def OwnCells : Prim<[Value, Int], Value>, Builds;

// Runs a region with these parameters, and gives what it yields.
def RunRegion : Prim<[Region, Values], Values>, Builds;

// (FormSubgroup n) makes this any of 2 to the n invocations. Then come which it is, an unknown
// number that differs among them, and a scalar as each of them has it.
def FormSubgroup : Prim<[Int], Nothing>, Builds;
def ThisInvocation : Prim<[], Int>;
def AnyIntInEach : Prim<[], Int>, Builds;
def InEachInvocation : Prim<[Value], Values>;

// From here on, a `Cond` between values makes one formula rather than two paths. Patterns then see
// nothing of what defines its result.
def MergeBranches : Prim<[], Nothing>, Builds;

// The numbers in a value or a type, in order. An address counts as one, an i128 as its two halves,
// and a memref as its `Descriptor`.
def ScalarsOf : Prim<[Value], Values>;
def ScalarTypesOf : Prim<[Type], Types>;
def WidthOfScalar : Prim<[Type], Int>;
// Of a scalar: its bits, sign-extended.
def NumberOf : Prim<[Value], Int>;
// As `NumberOf`, but all scalars that are one polynomial give one formula.
def IndexNumber : Prim<[Value], Int>;
def IsPoison : Prim<[Value], Bool>;
// (ScalarFrom type, bits, isPoison), and values of any type from their scalars.
def ScalarFrom : Prim<[Type, Int, Bool], Value>;
def SourceFrom : Prim<[Type, Values], Value>;
def ConvertedFrom : Prim<[Type, Values], Value>;

def AvailabilityOf : Prim<[OpName], Str>;

// (IEEE operation, mode, operandType, resultType, operands), on encodings.
def IEEEOperation : Enum;
defm IEEE : Enumerate<IEEEOperation, [
  "Add", "Mul", "Div", "Remainder", "Fma", "Sqrt", "Whole", "Convert", "FromSigned", "FromUnsigned",
  "ToSigned", "ToUnsigned"]>;
def IEEE : Prim<[IEEEOperation, RoundingMode, Type, Type, Ints], Int>;

//===- Shorthands -----------------------------------------------------------------------------===//

// Declares a function and defines it by one rule. `params` is written `(ins $name...)`.
multiclass Define<list<Sort> sorts, Sort result, dag params, list<dag> steps> {
  def NAME : Fn<sorts, result>;
  def NAME # Is : Rule<!setdagop(params, !cast<Fn>(NAME)), steps>;
}
multiclass DefineBuilder<list<Sort> sorts, Sort result, dag params, list<dag> steps> {
  def NAME : Builder<sorts, result>;
  def NAME # Is : Rule<!setdagop(params, !cast<Fn>(NAME)), steps>;
}

defm ScalarsIn : Define<[Type], Int, (ins $type), [(Length (ScalarTypesOf $type))]>;
defm AllPoison : Define<[Type], Values, (ins $type), [
  (Map (Each:$scalar (ScalarTypesOf $type)), (ScalarFrom $scalar, 0, true))]>;
// A source value that is neither poison nor, for all that patterns can tell, a constant.
defm AnyDefined : DefineBuilder<[Type], Value, (ins $type), [
  (SourceFrom $type, (Map (Each:$scalar (ScalarTypesOf $type)),
                          (ScalarFrom $scalar, (AnyInt), false)))]>;
defm DefinedNumber : DefineBuilder<[Value], Int, (ins $scalar), [
  (Ensure (Not (IsPoison $scalar)), "an effect depends on poison"), (NumberOf $scalar)]>;
defm PoisonedIf : Define<[Bool, Value], Value, (ins $condition, $scalar), [
  (ScalarFrom (TypeOf $scalar), (NumberOf $scalar), (Or $condition, (IsPoison $scalar)))]>;
// (Whichever condition, a, b) chooses between scalars without splitting the proof.
defm Whichever : Define<[Bool, Value, Value], Value, (ins $condition, $a, $b), [
  (ScalarFrom (TypeOf $a), (Cond $condition, (NumberOf $a), (NumberOf $b)),
              (Cond $condition, (IsPoison $a), (IsPoison $b)))]>;
// The scalar at an index that may be unknown; poison if there is none.
defm ScalarAt : Define<[Values, Int], Value, (ins $scalars, $index), [
  (Fold (From:$found (PoisonedIf true, (At $scalars, 0))), (Each:$scalar $scalars),
        (Each:$i (Range (Length $scalars))), (Whichever (Eq $index, $i), $scalar, $found))]>;

// The bits of scalars of one width as those of a type, the first in the lowest bits.
defm Regrouped : Define<[Type, Values], Values, (ins $type, $scalars), [
  (WidthOfScalar:$from (TypeOf (At $scalars, 0))),
  (Map (Each:$scalar (ScalarTypesOf $type)), (Each:$j (Range (ScalarsIn $type))),
    (WidthOfScalar:$to $scalar),
    (Fold (From:$made (ScalarFrom $scalar, 0, false)), (Each:$part $scalars),
          (Each:$i (Range (Length $scalars))),
      (Sub:$distance (Mul $i, $from), (Mul $j, $to)),
      (Cond (And (Less (Neg $from), $distance), (Less $distance, $to)),
        (Do (Unsigned:$bits (NumberOf $part), $from),
            (ScalarFrom $scalar,
                        (BitOr (NumberOf $made),
                               (Cond (Less $distance, 0), (ShrU $bits, (Neg $distance)),
                                                       (Shl $bits, $distance))),
                        (Or (IsPoison $made), (IsPoison $part)))),
        $made)))]>;

#endif
