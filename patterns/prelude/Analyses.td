// What a rule can ask about the code around an op, and the functions through which the engine asks
// rules about their dialects. In a conversion, uses and places are those of the source.
#ifndef SPIRULE_PRELUDE_ANALYSES
#define SPIRULE_PRELUDE_ANALYSES
include "prelude/Primitives.td"

//===- Uses -----------------------------------------------------------------------------------===//

// Both fail on a value that the rule at hand built, or that a conversion did.
def UseCount : Prim<[Value], Int>, Partial, View;
// The ops that use a value, each once. It fails on more than 4,096 uses.
def UsersOf : Prim<[Value], Values>, Partial, View;
// How many edges name a block.
def EdgeCount : Prim<[Block], Int>, Partial;
// As a pattern: `(And UsedOnce, (arith_muli $a, $b))`.
def UsedOnce : Fn<[Value], Bool, (ins $v), [(Matches $v, (UseCount 1))]>;
def Unused : Fn<[Value], Bool, (ins $v), [(Matches $v, (UseCount 0))]>;

//===- Where ops stand ------------------------------------------------------------------------===//

// The block that holds an op, or has an argument; and the op that holds a block.
def BlockOf : Prim<[Value], Block>, Partial, View;
def HolderOf : Prim<[Block], Value>, Partial, View;
// (IsInside value, op): whether the value is defined anywhere in the op's regions.
def IsInside : Prim<[Value, Value], Bool>;
// The ops in an op's regions, at any depth. It fails on more than 2,048.
def OpsInside : Prim<[Value], Values>, Partial;
// False if the function has no op of this name. It costs nothing.
def MayHold : Prim<[OpName], Bool>, LooksAround;
// Each fails where the block has no such op.
def OpBefore : Prim<[Value], Value>, Partial, View;
def FirstOpOf : Prim<[Block], Value>, Partial, View;
def LastOpOf : Prim<[Block], Value>, Partial, View;

//===- Facts of a value -----------------------------------------------------------------------===//

// Each holds for every lane of an integer that is not poison, sign-extended to 64 bits.
def Least : Prim<[Value], Int>, View;
def Greatest : Prim<[Value], Int>, View;
def KnownZeros : Prim<[Value], Int>, View;
def KnownOnes : Prim<[Value], Int>, View;
// The greatest power of two, up to 2^62, that is known to divide it.
def KnownAlignment : Fn<[Value], Int, (ins $v), [
  (Shl 1, (Min (TrailingZeros (BitNot (KnownZeros $v))), 62))]>, View;
def IsNonNegative : Fn<[Value], Bool, (ins $v), [(AtMost 0, (Least $v))]>;

// Facts follow from an op's `means`. For any other value, a case of this gives the least and the
// greatest that it can be, and a power of two that divides it.
def StatedFacts : Fn<[Value], Ints>, Hook;
// Whether an op is poison where its exact result does not fit its type as a signed number. The
// answer may rest only on the op's name, attributes and type.
def NeverWraps : Fn<[Value], Bool>, Hook;
// The bits of `index`. Without a case, nothing is known of an index.
def IndexWidth : Fn<[], Int>, Cached, Hook;

// Whether all invocations of a workgroup that compute a value get the same.
def IsUniform : Prim<[Value], Bool>;
// A value is uniform if these are. One without a case is not.
def UniformWith : Fn<[Value], Values, (ins (Or:$v Elementwise, ConstantLike)), [
  (If (Matches $v, Pure)), (OperandsOf $v)]>, Hook;

//===- Memory ---------------------------------------------------------------------------------===//

// A run of elements in one memory.
def Place : Enum;
// (PlaceIn memory, indices, strides, offset, extent) is `extent` elements, from `offset` plus the
// sum of each index times its stride. A stride may be Dynamic.
def PlaceIn : Prim<[Value, Values, Ints, Int, Int], Place>;
// What a plain load or store may touch. Any other op with an effect may touch anything...
def PlaceOf : Fn<[Value], Place>, Hook;
// ...but a memory that it spares: (Spares op, memory).
def Spares : Fn<[Value, Value], Bool>, Hook;
// Whether two memories never overlap.
def AreApart : Fn<[Value, Value], Bool>, Hook;

// These fail, or are false, on an op without a place, and where the answer is not known.
def MemoryOf : Prim<[Value], Value>, Partial, View;
// How many elements after the start of one access another starts.
def Distance : Prim<[Value, Value], Int>, Partial;
// Where an access starts in its memory, modulo a power of two.
def OffsetModulo : Prim<[Value, Int], Int>, Partial;
// (StrideOfIndex access, index) is the factor of that value in the sum that gives the start.
def StrideOfIndex : Prim<[Value, Value], Int>, Partial;
// (EarlierAccess access, distance) is the nearest that comes before it on every path, and touches
// the element at that distance from its start.
def EarlierAccess : Prim<[Value, Int], Value>, Partial;
// The same if that is no load, which is quicker to rule out.
def EarlierStore : Prim<[Value, Int], Value>, Partial;
// (RunFrom access, least, most) are this access and later ones of its block, all loads or all
// stores, that cover an aligned run of elements once, with nothing in conflict between them. The
// run is the longest such, of a power of two from `least` to `most`, and no more than 64.
def RunFrom : Prim<[Value, Int, Int], Values>, Partial, AsksOrder;
// (Unwritten access, op): nothing between the two may write what the access touches. Either may
// come first, but on every path to the other.
def Unwritten : Prim<[Value, Value], Bool>, AsksOrder;
// Nor may anything read it or leave the block, which holds both.
def Untouched : Prim<[Value, Value], Bool>, AsksOrder;
// (WritesIn op, access) are the ops in the regions of `op` that may write what the access touches.
def WritesIn : Prim<[Value, Value], Values>, Partial, AsksOrder;
// The same, with those that may read it.
def AccessesIn : Prim<[Value, Value], Values>, Partial, AsksOrder;
// The ops with effects that may run between an op and the last one like it, or the next. The
// function itself stands for its start. They fail where blocks branch.
def EffectsSince : Prim<[Value], Values>, Partial;
def EffectsUntil : Prim<[Value], Values>, Partial;

//===- Changing other ops ---------------------------------------------------------------------===//

// Only a phase that simplifies has these. They take effect once the rule has succeeded.

// (ReplaceOp op, results) takes an op away, and puts these values in the place of its results.
def ReplaceOp : Prim<[Value, Values], Nothing>, Builds, Partial;
// (InsertBefore op, (Within steps...)) builds before another op.
def InsertBefore : Prim<[Value, Region], Nothing>, Builds, Partial;
// As the last step: the op at hand stays.
def Keep : Prim<[], Value>, Builds, Partial;

#endif
