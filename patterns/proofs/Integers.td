// Contracts of the builders that most integer rules use.
#ifndef SPIRULE_PROOFS_INTEGERS
#define SPIRULE_PROOFS_INTEGERS
include "ops/Index.td"
include "proofs/Composites.td"
include "rules/types/Bits.td"

defm WidthOfIndex : Means<[index_sizeof], (ins), [
  (List (ScalarFrom resultType, (WidthOfScalar IndexType), false))]>;

// The verifier lets these change the sign alone, which the specification does not.
foreach op = [spirv_SConvert, spirv_UConvert] in
  def WidthChanges_ # op : Rule<(Meaning (op:$op (Typed:$x $from))), [
    (If (Eq (BitWidth $from), (BitWidth (TypeOf $op)))),
    (Ensure false, "a conversion keeps the width"), (ScalarsOf $x)]>;

// Between integers that differ in their sign alone, the cast keeps the bits.
defm SignsAside : Means<[builtin_unrealized_conversion_cast], (ins $inputs), [(Use $inputs)]>;
defm EachSignOf : DefineBuilder<[Int], Type, (ins $width), [
  (EachOf (List (IntType $width), (SignedType $width), (UnsignedType $width)))]>;
def AnySignCast : Rule<(Instance builtin_unrealized_conversion_cast, $wanted), [
  (Suppose (And (Not (SamplesForDevice)), (Matches $wanted, (Or Absent, IntegerLike)))),
  (Cond:$type (Ne $wanted, Absent), $wanted,
        (WithScalar (EachOf (List I1, bytePair)), (EachSignOf (Add (EachOf (Range 63)), 2)))),
  (AnySource:$input (WithScalar $type, (EachSignOf (BitWidth $type)))),
  (As $type, (builtin_unrealized_conversion_cast $input))]>;

// Two unknown shifts of 64 bits take the solver long, so each field that fits is a path of its own.
// Any other gives poison.
defm FieldBound : DefineBuilder<[Type, Int], Value, (ins $type, $most), [
  (Cond (SamplesForDevice), (AnyConverted I32),
        (ConvertedFrom $type, (List (ScalarFrom $type, (EachOf (Range (Add $most, 1))), false))))]>;
defm FieldTypes : Define<[], Types, (ins), [(List I8, I16, I32, I64, bytePair)]>;
defvar someField = [
  (AnyConverted:$base (Cond (SamplesForDevice), I32, (EachOf (FieldTypes)))),
  (BitWidth:$width (TypeOf $base)), (Cond:$bound (Eq $width, 8), (EachOf (List I8, I32, I64)), I32),
  (FieldBound:$offset $bound, $width), (FieldBound:$count $bound,
      (Sub $width, (NumberOf $offset)))];
def AnyFieldInsert : Rule<(Instance spirv_BitFieldInsert, ?), someField # [
  (spirv_BitFieldInsert $base, (AnyConverted (TypeOf $base)), $offset, $count)]>;
foreach op = [spirv_BitFieldSExtract, spirv_BitFieldUExtract] in
  def Any_ # op : Rule<(Instance op, ?), someField # [(op $base, $offset, $count)]>;

defm ShiftAmounts : Define<[OpName], Types, (ins ?), [(List I32)]>;
// Callers see the extension itself, rather than each way in which it may be known or made.
multiclass Extends<Fn builder, Prim extension> {
  defm NAME # Exactly : DefineBuilder<[Value, Int], Value, (ins $v, $bits), [
    (ConvertedFrom (TypeOf $v), (Map (Each:$lane (ScalarsOf $v)),
      (ScalarFrom (TypeOf $lane), (extension (NumberOf $lane), $bits), (IsPoison $lane))))]>;
  def : StandInEverywhere<builder, !cast<Fn>(NAME # "Exactly")>;
  defvar extends = [(builder:$made $v, $bits),
                    (EnsureSame (!cast<Fn>(NAME # "Exactly") $v, $bits), $made, "the result")];
  defvar itself = [StandIn<builder, builder>, StandIn<SampleTypes, ShiftAmounts>, onlyTheSamples];
  defm NAME : Claim<[
    (EachOf:$type (List I8, I16, I32, I64, bytePair)),
    (ConvertedFrom:$v $type, (List (AnyOpaque $type))),
    (Add:$bits (EachOf (Range (BitWidth $type))), 1)] # extends, itself>;
  // The builder looks at the op that gives its operand.
  defm NAME # BehindOps : Claim<[
    (AnyConverted:$v I32), (EachOf:$bits (List 4, 16))] # extends, itself>;
  defm NAME # BehindShifts : Claim<[
    (EachOf:$type (List I16, I64)), (Use:$bits 4),
    (spirv_ShiftRightLogical:$v (ConvertedFrom $type, (List (AnyOpaque $type))),
                                (SpirvInt I32, 8))] # extends, itself>;
}
defm SignIsExtended : Extends<SignExtendedFrom, Signed>;
defm ZerosAreExtended : Extends<ZeroExtendedFrom, Unsigned>;

def : KeepPromises<["LowerAddINoWrap", "LowerSubINoWrap", "LowerMulINoWrap", "LowerShlINoWrap"]>;

defm IndicesAreSigned : Claim<[
  (AnySource:$n (EachOf (IntsUpTo 64))),
  (EnsureSame (As IndexType, (arith_index_cast $n)), (LoweredIndex $n), "the index")]>;

defm HalvesKeepTheirBits : Claim<[
  (Suppose (Eq (CodingOf F16), Coding_Doubled)), (AnySource:$half F16), (AnyConverted:$word I32),
  (EnsureSame (ScalarFrom I32, (Unsigned (NumberOf $half), 16), false), (ToBits $half, I32),
              "the word"),
  (EnsureSame (ScalarFrom F16, (NumberOf $word), false), (FromBits F16, $word), "the half")]>;

#endif
