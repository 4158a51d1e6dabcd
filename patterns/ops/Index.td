// The index dialect: arithmetic on `index`, whatever its width.
#ifndef SPIRULE_OPS_INDEX
#define SPIRULE_OPS_INDEX
include "ops/Arith.td"

def index : Dialect<"index"> {
  let directives = ["IndexValue"];
}

def IndexCmpPredicate : Enum<"index cmp_predicate">;
defm IndexCmpPredicate : Enumerate<IndexCmpPredicate, [
  "eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge"]>;
def index_pred : EnumKey<"pred", IndexCmpPredicate>, Required;

// It means what an arith op without flags does.
class IndexBinary<string name, Op like, dag meaning = like.means>
    : Op<index, name, (ins IndexType:$lhs, IndexType:$rhs), (outs IndexType:$result), [], [Pure]> {
  let format = "$lhs `,` $rhs attr-dict";
  let means = meaning;
  let undefined = like.undefined;
  Op Like = like;
}
def index_add : IndexBinary<"add", arith_addi>;
def index_sub : IndexBinary<"sub", arith_subi>;
def index_mul : IndexBinary<"mul", arith_muli>;
def index_divs : IndexBinary<"divs", arith_divsi>;
def index_divu : IndexBinary<"divu", arith_divui>;
def index_ceildivs : IndexBinary<"ceildivs", arith_ceildivsi>;
def index_ceildivu : IndexBinary<"ceildivu", arith_ceildivui>;
def index_floordivs : IndexBinary<"floordivs", arith_floordivsi>;
def index_rems : IndexBinary<"rems", arith_remsi> {
  let undefined = (DivisionTrapsS $lhs, $rhs, Width);
}
def index_remu : IndexBinary<"remu", arith_remui>;
def index_maxs : IndexBinary<"maxs", arith_maxsi>;
def index_maxu : IndexBinary<"maxu", arith_maxui>;
def index_mins : IndexBinary<"mins", arith_minsi>;
def index_minu : IndexBinary<"minu", arith_minui>;
def index_and : IndexBinary<"and", arith_andi>;
def index_or : IndexBinary<"or", arith_ori>;
def index_xor : IndexBinary<"xor", arith_xori>;
let poison = (ShiftsTooFar $rhs, Width) in {
  def index_shl : IndexBinary<"shl", arith_shli>;
  def index_shrs : IndexBinary<"shrs", arith_shrsi>;
  def index_shru : IndexBinary<"shru", arith_shrui>;
}

defm IsIntegerOrIndex : TypeClass<(Or IsInteger, IndexType), "an integer or index">;
class IndexCast<string name, dag meaning>
    : Op<index, name, (ins IsIntegerOrIndex:$input), (outs IsIntegerOrIndex:$output), [], [Pure]> {
  let format = "$input attr-dict `:` type($input) `to` type($output)";
  let verify = [
    (Needs "index on just one side",
           (Ne (Matches (TypeOf $input), IndexType), (Matches (TypeOf $output), IndexType)))];
  let means = meaning;
}
def index_casts : IndexCast<"casts", (Use $input)>;
def index_castu : IndexCast<"castu", (Unsigned $input, Width)>;

def index_cmp : Op<index, "cmp", (ins IndexType:$lhs, IndexType:$rhs), (outs I1:$result),
                   [index_pred], [Pure]> {
  let format = "$pred `(` $lhs `,` $rhs `)` attr-dict";
  let means = (IntsCompare (Cast CmpIPredicate, index_pred), $lhs, $rhs);
}

def index_sizeof : Op<index, "sizeof", (ins), (outs IndexType:$result), [], [Pure]> {
  let format = "attr-dict";
}

def index_constant
    : Op<index, "constant", (ins), (outs IndexType:$result), [value], [Pure, ConstantLike]> {
  let format = "attr-dict custom<IndexValue>($value)";
  let verify = [(Needs "a value of type index", (Is value, (IntAttr IndexType, ?)))];
  let resultNames = ["idx{value}"];
}

def index_bool_constant
    : Op<index, "bool.constant", (ins), (outs I1:$result), [value], [Pure, ConstantLike]> {
  let format = "attr-dict $value";
  let verify = [(Needs "true or false", (Is value, (IntAttr I1, ?)))];
  let resultNames = ["{value}"];
}

#endif
