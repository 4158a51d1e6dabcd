// The index dialect, by way of the arith ops that mean the same.
#ifndef SPIRULE_RULES_ARITH_INDEX
#define SPIRULE_RULES_ARITH_INDEX
include "ops/Index.td"
include "rules/types/Bits.td"

let group = IndexToSPIRV in {

class AsArith<IndexBinary op, Op like = op.Like> : Rule<(op $a, $b), [(like $a, $b)]>;
def LowerIndexAdd : AsArith<index_add>;
def LowerIndexSub : AsArith<index_sub>;
def LowerIndexMul : AsArith<index_mul>;
def LowerIndexDivS : AsArith<index_divs>;
def LowerIndexDivU : AsArith<index_divu>;
def LowerIndexCeilDivS : AsArith<index_ceildivs>;
def LowerIndexCeilDivU : AsArith<index_ceildivu>;
def LowerIndexFloorDivS : AsArith<index_floordivs>;
def LowerIndexRemS : AsArith<index_rems>;
def LowerIndexRemU : AsArith<index_remu>;
def LowerIndexMaxS : AsArith<index_maxs>;
def LowerIndexMaxU : AsArith<index_maxu>;
def LowerIndexMinS : AsArith<index_mins>;
def LowerIndexMinU : AsArith<index_minu>;
def LowerIndexShl : AsArith<index_shl>;
def LowerIndexShrS : AsArith<index_shrs>;
def LowerIndexShrU : AsArith<index_shru>;
def LowerIndexAnd : AsArith<index_and>;
def LowerIndexOr : AsArith<index_or>;
def LowerIndexXor : AsArith<index_xor>;

def LowerIndexCmp : Rule<(index_cmp $a, $b, (index_pred $predicate)), [
  (arith_cmpi $a, $b, (cmpi_predicate (Cast CmpIPredicate, $predicate)))]>;

def LowerIndexCastS : Rule<(index_casts:$result $v), [(CastSigned $v, (TypeOf $result))]>;
def LowerIndexCastU : Rule<(index_castu:$result $v), [(CastUnsigned $v, (TypeOf $result))]>;

// The dialect defines a constant as cut to the width of `index`.
def LowerIndexConstant
    : Rule<(index_constant (value (IntAttr ?, $n))), [(SpirvInt (LoweredIndexType), $n)]>;
def LowerIndexBool : Rule<(index_bool_constant (value $truth)), [(SpirvConstant I1, $truth)]>;
def LowerIndexSizeOf : Rule<(index_sizeof), [(IndexConstant (ElementBits IndexType))]>;

}

#endif
