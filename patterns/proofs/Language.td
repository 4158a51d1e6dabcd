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

// The same for some rewrites. A place is the start of their op's name, as "memref.", the start of
// their file's, or a rule's name. A later kind of place, and a longer one, overrides the others.
class StandInsFor<list<string> places, list<StandIn> standIns> {
  list<string> Places = places;
  list<StandIn> StandIns = standIns;
}

// A function or option that asks the target. A proof tries each answer, whatever the answers to
// others are.
class Asks<list<int> answers> { list<int> Answers = answers; }
class AsksTarget<Term question, list<int> answers = [1, 0]> : Asks<answers> {
  Term Question = question;
}
class OptionTakes<Option option, list<int> answers> : Asks<answers> { Option Question = option; }

// No proof tries the option on a target that it knows to lack the capability.
class OptionNeeds<Option option, Enumerant capability> {
  Option Set = option;
  Enumerant Needed = capability;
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

class Binds<Fn function> { Fn Bound = function; }
// Steps that call a plain function and say what must hold of its result. Each of its cases is then
// proved on its own, as the only one.
multiclass Contract<Fn function, list<dag> steps, list<StandIn> standIns = [],
                    Phase phase = Compile> {
  def NAME # Steps : Builder<[], Nothing>;
  def NAME : Rule<(!cast<Fn>(NAME # "Steps")), steps>, Claimed<phase, standIns>, Binds<function>;
}

// Why the rules of these names have no proof, and the executed test that covers them. They are not
// tried, and nor is any path of another rule that goes through one.
class OutOfReach<string reason, string test, list<string> rules> {
  string Reason = reason;
  string Test = test;
  list<string> Rules = rules;
}
// These are proved as far as there are models and instances, so a wrong edit is still refuted.
class PartlyOutOfReach<string reason, string test, list<string> rules>
    : OutOfReach<reason, test, rules>;

// The rewrites of these names exist to hand on a flag, so they must keep all of the source's
// poison.
class KeepPromises<list<string> rules> { list<string> Rules = rules; }

//===- What ops mean --------------------------------------------------------------------------===//

// For an op without `means`: one lane of the result from one lane of each operand, and where that
// is poison. A float is its encoding, sign-extended like an integer.
def LaneMeaning : Fn<[Value, Ints], Int>;
def LanePoison : Fn<[Value, Ints], Bool>;

// The flags under which an op on floats computes.
def FastMathOf : Fn<[Value], FastMathFlags, (ins $op), [(fastmath $op)]>;

// For an op that moves lanes: values whose scalars, in order, are those of its results.
def Meaning : Builder<[Value], Values>;

// (Obligation op, root) may `Ensure` more of an op that a rule builds. In a claim, the op is its
// own root.
def Obligation : Builder<[Value, Value], Nothing>;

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
// (FewerSamples types, coarseness) serves a pattern that chooses three or four types, at 1, or
// more.
def FewerSamples : Fn<[Types, Int], Types>;
def TypesInAttributes : Fn<[], Types>;
// Where a rule asks for a constructor that no sample has, it gets those of these types that have.
def TypesOfEachKind : Fn<[], Types>;

// Builds the op, where types do not settle it: it has a variadic group or a list for an attribute.
// The type is the result's, or Absent for any. What is not well formed is skipped, and an attribute
// that is left out is anything at all.
def Instance : Builder<[OpName, Type], Value>;

// Any memref of a type, with its converted parts.
def AnyMemRef : Builder<[Type], Value>;

//===- Primitives -----------------------------------------------------------------------------===//

// Each item in turn.
def EachOf : Prim<[AnyList], AnySort>, Builds;
// The same for samples of types or sizes, and then for those that the rule tells apart from them.
def EachLike : Prim<[AnyList], AnySort>, Builds;
// How an op without an `Instance` gets each of its types.
def EachSample : Builder<[Types], Type, (ins $types), [(EachLike $types)]>;
// Unknown numbers: an Int, a source value, a converted value, and what an op takes.
def AnyInt : Prim<[], Int>, Builds;
def AnySource : Prim<[Type], Value>, Builds;
def AnyConverted : Prim<[Type], Value>, Builds;
def AnyOperand : Prim<[OpName, Type], Value>, Builds;
// A source value that is not poison.
def AnyDefined : Prim<[Type], Value>, Builds;
// In a meaning: either truth, where a specification leaves the choice open. The source may choose
// for the rule, and the rule's ops against it. Choices with one key are first tried alike.
def EitherWay : Prim<[Int], Bool>;

// (UpTo count, unit) makes the verdict say so, and gives the count.
def UpTo : Prim<[Int, Str], Int>, Builds;
// Makes the verdict say that the proof does not hold "where" this is so, and gives the words.
def LeaveOut : Prim<[Str], Str>, Builds;
// Gives up the path, for want of a model of this.
def NoModel : Prim<[Str], AnySort>;

// Leaves out the cases where it does not hold.
def Suppose : Prim<[Bool], Nothing>, Builds;
// (Ensure condition, complaint). In a `Meaning`, its failure is undefined behaviour.
def Ensure : Prim<[Bool, Str], Nothing>, Builds;
// (EnsureSame expected, given, name): the second value holds the first, wherever that is not
// poison.
def EnsureSame : Prim<[Value, Value, Str], Nothing>, Builds;

// (Refines results, region): what the claim has built so far does what the region's steps do. Those
// are its source, and the last gives their results.
def Refines : Prim<[Values, Region], Nothing>, Builds;

// Keeps values under a name, for the rest of a path. A name that was not given recalls none.
def Remember : Prim<[Str, Values], Values>, Builds;
def Recall : Prim<[Str], Values>;

// (ReadCell type, address) and (WriteCell address, scalar). A rewrite may reach only the cells that
// its source does, and must leave the same in them.
def ReadCell : Prim<[Type, Value], Value>, Builds;
def WriteCell : Prim<[Value, Value], Value>, Builds;
// (OwnCells address, count) lets it use those as well, and gives the address.
def OwnCells : Prim<[Value, Int], Value>, Builds;
// (NeighbourCells address, count, demands) lets it read those, and write back what they hold. With
// any demands other invocations may be using them, so that takes an atomic access that meets those.
def NeighbourCells : Prim<[Value, Int, Int], Value>, Builds;
// (CellAfterRule type, address) is no access.
def CellAfterRule : Prim<[Type, Value], Value>, Builds;
// (Accessing isAtomic, isVolatile, demands) describes the accesses of the rest of the calling case.
// An access of the rule needs each bit of `demands` that the source's at that cell has.
def Accessing : Prim<[Bool, Bool, Int], Nothing>, Builds;
// An atomic access between two fences meets the demands that both do.
def Fence : Prim<[Int], Nothing>, Builds;
// (IsAligned address, powerOfTwo) is a promise, which the rule may make only if the source does.
def IsAligned : Prim<[Value, Int], Nothing>, Builds;

// The op that a region's last step builds is one of the program's: before the root, or after it and
// after the others of these. Nothing between the root and a later op conflicts with them.
def Earlier : Prim<[Region], Value>, Builds;
def Later : Prim<[Region], Value>, Builds;
// (AsBefore "Function", values, number, region) runs the region only the first time that it is
// asked.
def AsBefore : Prim<[Str, Values, Int, Region], Value>, Builds, Partial;
// How far the second scalar is above the first, if that is a constant.
def KnownGap : Prim<[Value, Value], Int>, Partial;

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
// A source value that is neither poison nor, for all that patterns can tell, any op's result.
defm AnyOpaque : DefineBuilder<[Type], Value, (ins $type), [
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
