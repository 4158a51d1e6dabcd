// OpenCL's drivers read SPIR-V through llvm-spirv. Version 15 lacks some core instructions, and
// crashes on others, so a kernel does without them.
#ifndef SPIRULE_RULES_OPENCL_READERS
#define SPIRULE_RULES_OPENCL_READERS
include "rules/requirements/Target.td"
include "rules/vector/Lanes.td"

defvar forOpenCL = (If (IsKernelTarget));

// The scalars of a converted vector; any other value is its own.
def OwnScalars : Builder<[Value], Values, (ins (Typed:$part $type)), [
  (Cond (IsVector $type), (Map (Each:$i (Range (LaneCount $type))), (Component $part, $i)),
        (List $part))]>;

// (Inserted type, members)
def Inserted : Builder<[Type, Values], Value, (ins $type, $members), [
  (Fold (From:$whole (As $type, (spirv_Undef))), (Each:$member $members),
        (Each:$i (Range (Length $members))),
        (spirv_CompositeInsert $member, $whole, (spirv_indices (List $i))))]>;

let group = OpenCLReaders in {

def ConstructByInserting : Rule<(spirv_CompositeConstruct:$op $parts), [
  forOpenCL, (Is (TypeOf $op), (Not:$type (CoopMatrixType ?, ?, ?, ?, ?))),
  (Inserted $type, (Cond (IsVector $type), (FlatMap (Each:$part $parts), (OwnScalars $part)),
                         $parts))]>;

def ShuffleUnequalByInserting
    : Rule<(spirv_VectorShuffle:$op (Typed:$a $type), (Typed:$b (Not $type)),
                                    (spirv_components $mask)), [
  forOpenCL, (LaneCount:$inA $type),
  (Inserted (TypeOf $op), (Map (Each:$lane $mask),
    (Cond (Less $lane, $inA), (Component $a, (Max $lane, 0)),
          (Component $b, (Sub $lane, $inA)))))]>;

foreach pair = [["S", "s"], ["U", "u"]] in
  def HalfOf # pair[0] # MulExtended
      : Rule<(spirv_CompositeExtract (!cast<Op>("spirv_" # pair[0] # "MulExtended") $a, $b),
                                     (spirv_indices (List $half))), [
    forOpenCL,
    (Cond (Eq $half, 0), (spirv_IMul $a, $b),
          (!cast<Op>("spirv_CL_" # pair[1] # "_mul_hi") $a, $b))]>;

def HalfOfIAddCarry
    : Rule<(spirv_CompositeExtract (spirv_IAddCarry (Typed:$a $type), $b),
                                   (spirv_indices (List $half))), [
  forOpenCL, (spirv_IAdd:$sum $a, $b),
  (Cond (Eq $half, 0), $sum,
        (spirv_Select (spirv_ULessThan $sum, $a), (SpirvInt $type, 1), (SpirvInt $type, 0)))]>;

}

#endif
