// Rounds of a loop side by side, where other rules can then join their accesses or keep them in
// registers; and a last round apart, where only that one needs masks.
#ifndef SPIRULE_RULES_OPTIMISE_UNROLLING
#define SPIRULE_RULES_OPTIMISE_UNROLLING
include "rules/optimise/Forwarding.td"
include "rules/optimise/Nests.td"
include "rules/scf/Hints.td"

defvar mostRounds = 16;
defvar mostUnrolledOps = 1024;

// The ops of a loop, if it may be written out several times. Each copy of an allocation would take
// memory of its own.
def RepeatableOps : Fn<[Value], Values, (ins $loop), [
  (Unless (Has (LoopHint $loop), LoopControl_DontUnroll)), (OpsInside:$ops $loop),
  (Unless (Any (Each:$op $ops), (Matches $op, (Or allocation, gpu_all_reduce)))), (Use $ops)]>;
def MayUnroll : Fn<[Value, Int], Bool, (ins $loop, $rounds), [
  (RepeatableOps:$ops $loop),
  (And (AtMost (Mul (Length $ops), $rounds), mostUnrolledOps),
       (Not (Any (Each:$op $ops), (Matches $op, RepeatsRegions))),
       (Not (Succeeds (SharedNest $loop))))]>;

// (MovedPerRound access, loop) is how many elements further on it is in the next round.
def MovedPerRound : Fn<[Value, Value], Int,
    (ins (Or:$access plainLoad, plainStore), (scf_for:$loop ?, ?, (IntConst $step), ?, ?)), [
  (Mul (StrideOfIndex $access, (CounterOf $loop)), $step)]>;

// The lengths of the runs that an access makes with those of later rounds.
def RunsOfRounds : Fn<[Value, Value], RunLengths, (ins $access, $loop), [
  (MovedPerRound:$moved $access, $loop),
  (Is (RunLimits (TypeOf (MemRefTakenBy $access))), (RunsOf:$lengths ?, $most)),
  (If (Eq $moved, (ExtentOf $access)), (Less $moved, $most)), (Use $lengths)]>;

// Whether an access is better off with a known place in each round. A store in a nest may then be
// carried by the loop around.
def GainsFromUnrolling : Fn<[Value, Value], Bool, (ins $op, $loop), [
  (And (Succeeds (MovedPerRound $op, $loop)),
       (Or (Succeeds (RunsOfRounds $op, $loop)), (IsPrivateMemory (MemoryOf $op)),
           (And (Matches $op, plainStore), (Matches $loop, (BlockOf (HolderOf scf_for))))))]>;

def HasPackedElements : Fn<[Type], Bool, (ins (MemRefType:$type ?, $element, ?, ?)), [
  (Less (MemoryBits $element), (BitWidth (UnitFor $element, (MappedClass $type))))]>, Cached;

// How many rounds it takes for an access to packed elements to cover a word; else 1.
def RoundsPerWord : Fn<[Value, Value], Int, (ins $op, $loop), [
  (Cond (OrElse (HasPackedElements (TypeOf (MemRefTakenBy $op))), false),
        (OrElse (Do (Is (RunsOfRounds $op, $loop), (RunsOf $least, ?)),
                    (If (Eq (Rem $least, (ExtentOf $op)), 0)), (Div $least, (ExtentOf $op))), 1),
        1)]>;

// (Rounds body, first, step, count, carried) builds so many, and gives what the last yields.
def Rounds : Builder<[Region, Value, Int, Int, Values], Values,
    (ins $body, $first, $step, $count, $inits), [
  (Fold (From:$carried $inits), (Each:$k (Range $count)),
        (Inline $body, (Concat (List (IndexPast $first, (Mul $k, $step))), $carried)))]>;

// (EndOfWholeSteps from, to, step)
def EndOfWholeSteps : Builder<[Value, Value, Int], Value, (ins $from, $to, $step), [
  (arith_maxsi:$end $to, $from), (arith_subi $end, (arith_remui (arith_subi $end, $from), $step))]>;

// Whether a value is what is left of a loop: its end less its counter.
def IsRestOf : Fn<[Value, Value], Bool, (ins $value, $loop), [
  (CounterOf:$counter $loop),
  (Is $value, (Or (arith_subi $end, $counter),
                  (arith_addi (arith_muli $counter, (IntConst -1)), $end, EitherOrder))),
  (Or (Eq $end, (EndOfLoop $loop)), (Eq (IntConst $end), (IntConst (EndOfLoop $loop))))]>;
// Whether an op gives the size of a tile: the step of a loop, or in its last round what is left.
def IsTileSize : Fn<[Value, Value, Int], Bool, (ins $op, $loop, $step), [
  (And (Matches $op, arith_minsi),
       (Any (Each:$a (OperandsOf $op)), (Each:$b (Reverse (OperandsOf $op))),
            (And (Matches $b, (IntConst $step)), (OrElse (IsRestOf $a, $loop), false))))]>;

defvar smallStep = (If (Less 0, $step), (Less $step, !shl(1, 20)));

let group = Accesses in {

def UnrollShortLoop : Rule<(scf_for:$loop (IntConst:$first $from), (IntConst $to), (IntConst $step),
                                          $inits, $body, (unsignedCmp false)), [
  smallStep, (If (Less $from, $to), (LessU (Sub $to, $from), (Add (Mul $step, mostRounds), 1))),
  (Div:$count (Add (Sub $to, $from), (Sub $step, 1)), $step),
  (If (Any (Each:$op (BodyOps $body)), (GainsFromUnrolling $op, $loop)), (MayUnroll $loop, $count)),
  (Rounds $body, $first, $step, $count, $inits)]>;

// What is left over runs in a loop that is not unrolled again.
def UnrollByWords : Rule<(scf_for:$loop (Typed:$from IndexType), $to, (IntConst:$stride $step),
                                        $inits, $body, (unsignedCmp false)), [
  smallStep,
  (Fold:$count (From:$most 1), (Each:$op (BodyOps $body)),
               (Cond (Matches $op, (Or plainLoad, plainStore)),
                     (Max $most, (RoundsPerWord $op, $loop)), $most)),
  (If (Less 1, $count), (Eq (Rem (KnownAlignment $from), (Mul $count, $step)), 0),
      (Less (Mul $count, $step), (Greatest $to)), (MayUnroll $loop, $count)),
  (TypesOf:$types $inits), (EndOfWholeSteps:$end $from, $to, (Mul $count, $step)),
  (ResultsOf:$results (As $types,
    (scf_for $from, $end, (ArithInt IndexType, (Mul $count, $step)), $inits, (Within
      (Parameters:$given (Concat (List IndexType), $types)),
      (scf_yield (Rounds $body, (At $given, 0), $step, $count, (Drop $given, 1))))))),
  (Cond (Eq (Rem (KnownAlignment $to), (Mul $count, $step)), 0), $results,
    (ResultsOf (As $types, (scf_for $end, $to, $stride, $results, $body,
                                    (spirv_loop_hint (LoopControl LoopControl_DontUnroll))))))]>;

def PeelLastRound : Rule<(scf_for:$loop (Typed:$from IndexType), $to, (IntConst:$stride $step),
                                        $inits, $body, (unsignedCmp false)), [
  (If (Less 1, $step)), smallStep,
  (If (MayHold arith_minsi)),
  (Is (Filter (Each:$op (BodyOps $body)), (IsTileSize $op, $loop, $step)),
      (List:$sizes ?, (Rest ?))),
  (If (IsNonNegative $from)), (RepeatableOps $loop),
  (TypesOf:$types $inits), (EndOfWholeSteps:$end $from, $to, $step),
  (ResultsOf:$results (As $types, (scf_for $from, $end, $stride, $inits, (Within
    (Parameters:$given (Concat (List IndexType), $types)),
    (Map (Each:$size $sizes), (Is $size, arith_minsi), (ReplaceOp $size, (List $stride))),
    (scf_yield (Inline $body, $given))), (MoreAttrs (AttrsOf $loop))))),
  (As $types, (scf_if (arith_cmpi $end, $to, (cmpi_predicate CmpIPredicate_slt)),
                      (Within (scf_yield (Inline $body, (Concat (List $end), $results)))),
                      (Within (scf_yield $results))))]>;

}

#endif
