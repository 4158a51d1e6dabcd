// A dialect that has nothing to do with SPIR-V, with a rule set of its own.
include "ops/Builtin.td"
include "prelude/Constraints.td"

def toy : Dialect<"toy"> { let directives = ["Stars"]; }

def Unit : Enum;
def Unit_metres : Enumerant<Unit, "metres", 0>;
def Unit_seconds : Enumerant<Unit, "seconds", 1>;

def QuantityType : Ctor<(fields Ints:$shape, Type:$element, Unit:$unit, Int:$stars), Type> {
  let mnemonic = "toy.quantity";
  let format = "`<` shape($shape) $element (`in` $unit^)? `` custom<Stars>($stars) `>`";
  let verify = [(Needs "to hold floats", (IsFloat $element))];
}
def NoteAttr
    : Ctor<(fields Str:$author, Float:$weight, Bool:$signed, ListOf<Str>:$tags), Attribute> {
  let mnemonic = "toy.note";
  let format = "`<` struct(bare($author), $weight?, `is_signed` $signed?, $tags?) `>`";
}

def factor : FloatKey<"factor", 32>, Required;

def toy_func : Op<toy, "func", (ins Region:$body), (outs),
                  [sym_name, function_type, arg_attrs, res_attrs], [FunctionLike]> {
  let format = "custom<Function>";
  let defaultDialect = "toy";
  let terminators = ["toy.return"];
}
def toy_return : Op<toy, "return", (ins ?:$x), (outs), [], [Terminator]> {
  let format = "$x attr-dict `:` type($x)";
  let parents = ["toy.func"];
  let verify = [(Needs "to return what {function} returns",
                       (Is (function_type $function), (FunctionType ?, (List (TypeOf $x)))))];
}
def toy_scale
    : Op<toy, "scale", (ins QuantityType:$x), (outs (TypeOf $x):$result), [factor], [Pure]> {
  let format = "$x `by` $factor attr-dict `:` type($x)";
  let resultNames = ["scaled"];
}

def Tidy : Group;
let group = Tidy in {
  def ScaleOnce : Rule<(toy_scale (toy_scale $x, (factor $a)), (factor $b)), [
    (toy_scale $x, (factor (FloatMul $a, $b)))]>;
  def ScaleByOne : Rule<(toy_scale $x, (factor 1)), [(Use $x)], [ScaleOnce]>;
}
def TidyUp : Phase<[Tidy]> { let cleans = true; }
