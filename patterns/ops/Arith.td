// The arith dialect: integer and float arithmetic on scalars, vectors and tensors.
#ifndef SPIRULE_OPS_ARITH
#define SPIRULE_OPS_ARITH
include "ops/Builtin.td"
include "ops/Meanings.td"
include "ops/Shaped.td"

// An `arith.constant` of a scalar type, or of a vector type with the number in every lane.
def ArithInt : Builder<[Type, Int], Value>;
def ArithFloat : Builder<[Type, Float], Value>;

def arith : Dialect<"arith"> {
  let intConstant = ArithInt;
  let floatConstant = ArithFloat;
  let directives = ["ArithConstant", "SelectTypes"];
}

//===- Attributes -----------------------------------------------------------------------------===//

// One enumerant for each name, numbered from 0.
multiclass Enumerate<Enum of, list<string> names> {
  foreach i = !range(names) in def _ # names[i] : Enumerant<of, names[i], i>;
}

def IntegerOverflowFlags : Enum<"arith.overflow", ", ">;
defm IntegerOverflowFlags : Enumerate<IntegerOverflowFlags, ["none", "nsw", "nuw"]>;

def FastMathFlags : Enum<"arith.fastmath", ",">;
def FastMathFlags_none : Enumerant<FastMathFlags, "none", 0>;
def FastMathFlags_fast : Enumerant<FastMathFlags, "fast", 127>;
defvar fastMathBits = ["reassoc", "nnan", "ninf", "nsz", "arcp", "contract", "afn"];
foreach i = !range(fastMathBits) in {
  defvar name = fastMathBits[i];
  def FastMathFlags_ # name : Enumerant<FastMathFlags, name, !shl(1, i)>;
}

def CmpIPredicate : Enum;
defm CmpIPredicate : Enumerate<CmpIPredicate, [
  "eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge"]>;

def CmpFPredicate : Enum;
defm CmpFPredicate : Enumerate<CmpFPredicate, [
  "false", "oeq", "ogt", "oge", "olt", "ole", "one", "ord",
  "ueq", "ugt", "uge", "ult", "ule", "une", "uno", "true"]>;

def RoundingMode : Enum { let width = 32; }
defm RoundingMode : Enumerate<RoundingMode, [
  "to_nearest_even", "downward", "upward", "toward_zero", "to_nearest_away"]>;

def overflowFlags : EnumKey<"overflowFlags", IntegerOverflowFlags>;
def fastmath : EnumKey<"fastmath", FastMathFlags>;
def isExact : UnitKey<"isExact">;
def cmpi_predicate : EnumKey<"predicate", CmpIPredicate>, Required;
def cmpf_predicate : EnumKey<"predicate", CmpFPredicate>, Required;
// Absent, it reads as no enumerant: the target's own rounding.
def roundingmode : EnumKey<"roundingmode", RoundingMode> { let fallback = -1; }

//===- Constants ------------------------------------------------------------------------------===//

// The type that a number or a dense attribute carries.
def LiteralType : Fn<[Attribute], Type>;
def LiteralTypeOfInt : Rule<(LiteralType (IntAttr $type, ?)), [(Use $type)]>;
def LiteralTypeOfFloat : Rule<(LiteralType (FloatAttr $type, ?)), [(Use $type)]>;
def LiteralTypeOfDense : Rule<(LiteralType (DenseAttr $type, ?)), [(Use $type)]>;
def LiteralTypeOfResource : Rule<(LiteralType (DenseResourceAttr ?, $type, ?)), [(Use $type)]>;
def LiteralTypeOfOpaque : Rule<(LiteralType (OpaqueAttr ?, (Not:$type Absent))), [(Use $type)]>;

def arith_constant : Op<arith, "constant", (ins), (outs (LiteralType value):$result), [value],
                        [Pure, ConstantLike]> {
  let format = "attr-dict $value";
  let verify = [
    (Needs "a scalar integer to be signless",
           (Not (Matches (TypeOf $result), (Or (SignedType ?), (UnsignedType ?))))),
    (Needs "one value for all lanes of a scalable vector",
           (Not (Matches value, (DenseAttr (ScalableVectorType ?, ?, ?), (List ?, ?, (Rest ?))))))];
  let resultNames = ["custom<ArithConstant>"];
}

def BuildArithInt : Rule<(ArithInt $type, $n), [(arith_constant (value (IntOfType $type, $n)))]>;
def BuildArithFloat
    : Rule<(ArithFloat $type, $x), [(arith_constant (value (FloatOfType $type, $x)))]>;

//===- Integers -------------------------------------------------------------------------------===//

defvar overflowSyntax = " (`overflow` `` $overflowFlags^)?";
defvar fastMathSyntax = " (`fastmath` `` $fastmath^)?";
defvar promisesSigned = (Has overflowFlags, IntegerOverflowFlags_nsw);
defvar promisesUnsigned = (Has overflowFlags, IntegerOverflowFlags_nuw);

class ArithBinary<string name, Fn operand, list<Attr> attrs, string flags, list<Trait> traits>
    : Op<arith, name, (ins operand:$lhs, (TypeOf $lhs):$rhs), (outs (TypeOf $lhs):$result), attrs,
         [Pure, Elementwise] # traits> {
  let format = "$lhs `,` $rhs" # flags # " attr-dict `:` type($result)";
}
class ArithPlain<string name, dag meaning, list<Trait> traits = []>
    : ArithBinary<name, SignlessLike, [], "", traits> {
  let means = meaning;
}
class ArithWrapping<string name, Prim exact, list<Trait> traits = []>
    : ArithBinary<name, SignlessLike, [overflowFlags], overflowSyntax, traits> {
  let means = (exact $lhs, $rhs);
  dag brokenPromise =
      (Or (And promisesSigned, (!cast<Fn>(!cast<string>(exact) # "OverflowsS") $lhs, $rhs, Width)),
          (And promisesUnsigned, (!cast<Fn>(!cast<string>(exact) # "OverflowsU") $lhs, $rhs,
                                                                 Width)));
  let poison = !if(!eq(exact, Shl), (Or (ShiftsTooFar $rhs, Width), brokenPromise), brokenPromise);
}
class ArithExact<string name, dag meaning>
    : ArithBinary<name, SignlessLike, [isExact], " (`exact` $isExact^)?", []> {
  let means = meaning;
}

defvar lhsUnsigned = (Unsigned $lhs, Width);
defvar rhsUnsigned = (Unsigned $rhs, Width);

def arith_addi : ArithWrapping<"addi", Add, [Commutes]>;
def arith_subi : ArithWrapping<"subi", Sub>;
def arith_muli : ArithWrapping<"muli", Mul, [Commutes]>;
def arith_shli : ArithWrapping<"shli", Shl>;

let poison = (Or (ShiftsTooFar $rhs, Width), (And isExact, (Ne (Unsigned $lhs, $rhs), 0))) in {
  def arith_shrui : ArithExact<"shrui", (ShrU lhsUnsigned, $rhs)>;
  def arith_shrsi : ArithExact<"shrsi", (ShrS $lhs, $rhs)>;
}

let undefined = (Eq $rhs, 0) in {
  def arith_divui : ArithExact<"divui", (DivU lhsUnsigned, rhsUnsigned)> {
    let poison = (And isExact, (Ne (RemU lhsUnsigned, rhsUnsigned), 0));
  }
  def arith_ceildivui : ArithPlain<"ceildivui", (QuotientUpU $lhs, $rhs, Width)>;
  def arith_remui : ArithPlain<"remui", (RemU lhsUnsigned, rhsUnsigned)>;
  def arith_remsi : ArithPlain<"remsi", (Rem $lhs, $rhs)>;
}
let undefined = (DivisionTrapsS $lhs, $rhs, Width) in {
  def arith_divsi : ArithExact<"divsi", (Div $lhs, $rhs)> {
    let poison = (And isExact, (Ne (Rem $lhs, $rhs), 0));
  }
  def arith_ceildivsi : ArithPlain<"ceildivsi", (QuotientUp $lhs, $rhs)>;
  def arith_floordivsi : ArithPlain<"floordivsi", (QuotientDown $lhs, $rhs)>;
}

def arith_andi : ArithPlain<"andi", (BitAnd $lhs, $rhs), [Commutes]>;
def arith_ori : ArithPlain<"ori", (BitOr $lhs, $rhs), [Commutes]>;
def arith_xori : ArithPlain<"xori", (BitXor $lhs, $rhs), [Commutes]>;
def arith_maxsi : ArithPlain<"maxsi", (Max $lhs, $rhs), [Commutes]>;
def arith_minsi : ArithPlain<"minsi", (Min $lhs, $rhs), [Commutes]>;
// Sign extension keeps the unsigned order.
def arith_maxui : ArithPlain<"maxui", (Cond (LessU $lhs, $rhs), $rhs, $lhs), [Commutes]>;
def arith_minui : ArithPlain<"minui", (Cond (LessU $lhs, $rhs), $lhs, $rhs), [Commutes]>;

def arith_addui_extended
    : Op<arith, "addui_extended", (ins SignlessLike:$lhs, (TypeOf $lhs):$rhs),
         (outs (TypeOf $lhs):$sum, (WithScalar (TypeOf $lhs), I1):$overflow), [],
         [Pure, Elementwise, Commutes]> {
  let format = "$lhs `,` $rhs attr-dict `:` type($sum) `,` type($overflow)";
  let means = (List (Add $lhs, $rhs), (Cond (AddOverflowsU $lhs, $rhs, Width), 1, 0));
}
class ArithWideProduct<string name, Fn upper>
    : Op<arith, name, (ins SignlessLike:$lhs, (TypeOf $lhs):$rhs),
         (outs (TypeOf $lhs):$low, (TypeOf $lhs):$high), [], [Pure, Elementwise, Commutes]> {
  let format = "$lhs `,` $rhs attr-dict `:` type($lhs)";
  let means = (List (Mul $lhs, $rhs), (upper $lhs, $rhs, Width));
}
def arith_mulsi_extended : ArithWideProduct<"mulsi_extended", UpperProductS>;
def arith_mului_extended : ArithWideProduct<"mului_extended", UpperProductU>;

//===- Floats ---------------------------------------------------------------------------------===//

def arith_negf : Op<arith, "negf", (ins FloatLike:$operand), (outs (TypeOf $operand):$result),
                    [fastmath], [Pure, Elementwise]> {
  let format = "$operand" # !cast<string>(fastMathSyntax) # " attr-dict `:` type($result)";
}
foreach name = ["addf", "mulf", "maximumf", "minimumf", "maxnumf", "minnumf"] in
  def arith_ # name : ArithBinary<name, FloatLike, [fastmath], fastMathSyntax, [Commutes]>;
foreach name = ["subf", "divf", "remf"] in
  def arith_ # name : ArithBinary<name, FloatLike, [fastmath], fastMathSyntax, []>;

//===- Comparing and selecting ----------------------------------------------------------------===//

// Whether two sign-extended numbers stand in a relation.
def IntsCompare : Fn<[CmpIPredicate, Int, Int], Bool>;
class IntRelation<Enumerant predicate, dag holds> : Rule<(IntsCompare predicate, $a, $b), [holds]>;
def IntsCompareEq : IntRelation<CmpIPredicate_eq, (Eq $a, $b)>;
def IntsCompareNe : IntRelation<CmpIPredicate_ne, (Ne $a, $b)>;
def IntsCompareSlt : IntRelation<CmpIPredicate_slt, (Less $a, $b)>;
def IntsCompareSle : IntRelation<CmpIPredicate_sle, (AtMost $a, $b)>;
def IntsCompareSgt : IntRelation<CmpIPredicate_sgt, (Less $b, $a)>;
def IntsCompareSge : IntRelation<CmpIPredicate_sge, (AtMost $b, $a)>;
def IntsCompareUlt : IntRelation<CmpIPredicate_ult, (LessU $a, $b)>;
def IntsCompareUle : IntRelation<CmpIPredicate_ule, (Not (LessU $b, $a))>;
def IntsCompareUgt : IntRelation<CmpIPredicate_ugt, (LessU $b, $a)>;
def IntsCompareUge : IntRelation<CmpIPredicate_uge, (Not (LessU $a, $b))>;

class ArithCompare<string name, Fn operand, list<Attr> attrs, string flags>
    : Op<arith, name, (ins operand:$lhs, (TypeOf $lhs):$rhs),
         (outs (WithScalar (TypeOf $lhs), I1):$result), attrs, [Pure, Elementwise]> {
  let format = "$predicate `,` $lhs `,` $rhs" # flags # " attr-dict `:` type($lhs)";
}
def arith_cmpi : ArithCompare<"cmpi", SignlessLike, [cmpi_predicate], ""> {
  let means = (IntsCompare cmpi_predicate, $lhs, $rhs);
}
def arith_cmpf : ArithCompare<"cmpf", FloatLike, [cmpf_predicate, fastmath], fastMathSyntax>;

def arith_select
    : Op<arith, "select",
         (ins BoolLike:$condition, ?:$true_value, (TypeOf $true_value):$false_value),
         (outs (TypeOf $true_value):$result), [], [Pure, Elementwise]> {
  let format = "$condition `,` $true_value `,` $false_value attr-dict `:` " #
               "custom<SelectTypes>(type($condition), type($result))";
  let verify = [
    (Needs "a condition that is i1, or has the shape of its result",
           (Matches (TypeOf $condition), (Or I1, (WithScalar (TypeOf $result), I1))))];
  let means = (Cond (Ne $condition, 0), $true_value, $false_value);
}

//===- Casts ----------------------------------------------------------------------------------===//

// A signless integer of fixed width, or a vector or tensor of them.
defm FixedIntegerLike : ElementClass<(IntType ?), "a signless integer">;

// The element of a vector, tensor or memref.
def CastElement : Fn<[Type], Type>;
def CastElementOfValue : Rule<(CastElement $type), [(ScalarOf $type)]>;
def CastElementOfMemRef : Rule<(CastElement (MemRefType ?, $element, ?, ?)), [(Use $element)]>;

// Whether two types differ in their elements alone.
def ShapedAlike : Fn<[Type, Type], Bool>, Cached;
def ValuesShapedAlike : Rule<(ShapedAlike $a, $b), [
  (And (Not (Or (IsMemRef $a), (IsMemRef $b))), (Eq (WithScalar $a, I1), (WithScalar $b, I1)))]>;
def MemRefsShapedAlike : Rule<(ShapedAlike (MemRefType $shape, ?, ?, ?), $b), [
  (Is $b, (MemRefType $other, ?, ?, ?)), (SizesAgree $shape, $other)]>;

defvar castWidens = (Needs "a result that is wider than its operand",
                           (Less (BitWidth (TypeOf $in)), (BitWidth (TypeOf $out))));
defvar castNarrows = (Needs "a result that is narrower than its operand",
                            (Less (BitWidth (TypeOf $out)), (BitWidth (TypeOf $in))));
defvar castKeepsShape =
    (Needs "a result with the shape of its operand", (ShapedAlike (TypeOf $in), (TypeOf $out)));

class ArithCast<string name, Fn from, Fn to, list<dag> guards = [], list<Attr> attrs = [],
                string flags = "">
    : Op<arith, name, (ins from:$in), (outs to:$out), attrs, [Pure, Elementwise]> {
  let format = "$in" # flags # " attr-dict `:` type($in) `to` type($out)";
  let verify = [castKeepsShape] # guards;
}

def arith_extui : ArithCast<"extui", FixedIntegerLike, FixedIntegerLike, [castWidens]> {
  let means = (Unsigned $in, Width);
}
def arith_extsi : ArithCast<"extsi", FixedIntegerLike, FixedIntegerLike, [castWidens]> {
  let means = (Use $in);
}
def arith_trunci : ArithCast<"trunci", FixedIntegerLike, FixedIntegerLike, [castNarrows],
                             [overflowFlags], overflowSyntax> {
  let means = (Use $in);
  let poison = (Or (And promisesSigned, (Ne (Signed $in, ResultWidth), $in)),
                   (And promisesUnsigned, (Ne (Unsigned $in, ResultWidth), (Unsigned $in, Width))));
}

// A signless integer or `index`, alone or in a vector, tensor or memref.
def IndexCastable : Fn<[Type], Bool, (ins $type), [(IsSignless (CastElement $type))]>, Cached;
defvar oneSideIsIndex = (Needs "index on just one side",
                               (Ne (Matches (CastElement (TypeOf $in)), IndexType),
                                   (Matches (CastElement (TypeOf $out)), IndexType)));
def arith_index_cast : ArithCast<"index_cast", IndexCastable, IndexCastable, [oneSideIsIndex]> {
  let means = (Use $in);
}
def arith_index_castui : ArithCast<"index_castui", IndexCastable, IndexCastable, [oneSideIsIndex]> {
  let means = (Unsigned $in, Width);
}

// A signless integer or a float, alone or in a vector, tensor or memref.
def BitCastable : Fn<[Type], Bool, (ins $type), [
  (Matches (CastElement $type), (Or (IntType ?), IsFloat))]>, Cached;
def arith_bitcast : ArithCast<"bitcast", BitCastable, BitCastable, [
  (Needs "a result as wide as its operand",
         (Eq (BitWidth (CastElement (TypeOf $in))), (BitWidth (CastElement (TypeOf $out)))))]>;

foreach name = ["uitofp", "sitofp"] in
  def arith_ # name : ArithCast<name, FixedIntegerLike, FloatLike>;
foreach name = ["fptoui", "fptosi"] in
  def arith_ # name : ArithCast<name, FloatLike, FixedIntegerLike>;
let keepsEmptyMasks = true in
def arith_extf : ArithCast<"extf", FloatLike, FloatLike, [castWidens], [fastmath], fastMathSyntax>;
let keepsEmptyMasks = true in
def arith_truncf
    : ArithCast<"truncf", FloatLike, FloatLike, [castNarrows], [roundingmode, fastmath],
                             " ($roundingmode^)?" # !cast<string>(fastMathSyntax)>;

class ArithScaling<string name, dag guard, list<Attr> attrs, string flags>
    : Op<arith, name, (ins FloatLike:$in, FloatLike:$scale), (outs FloatLike:$out), attrs,
         [Pure, Elementwise]> {
  let format = "$in `,` $scale" # flags #
             " attr-dict `:` type($in) `,` type($scale) `to` type($out)";
  let verify = [
    castKeepsShape, guard,
    (Needs "a scale with the shape of its operand", (ShapedAlike (TypeOf $in), (TypeOf $scale)))];
  let keepsEmptyMasks = true;
}
def arith_scaling_extf : ArithScaling<"scaling_extf", castWidens, [fastmath], fastMathSyntax>;
def arith_scaling_truncf : ArithScaling<"scaling_truncf", castNarrows, [roundingmode, fastmath],
                                        " ($roundingmode^)?" # !cast<string>(fastMathSyntax)>;

#endif
