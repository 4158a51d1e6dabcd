// A small dialect for the generator's tests.
include "prelude/Constraints.td"

def toy : Dialect<"toy">;
def exact : UnitKey<"exact">;
def label : StrKey<"label">, Required;
def exactly : UnitKey<"exactly">;
def toy_add : Op<toy, "add", (ins SignlessLike:$a, (TypeOf $a):$b), (outs (TypeOf $a):$r), [exact]>;
def toy_neg : Op<toy, "neg", (ins ?:$a), (outs (TypeOf $a):$r)>;
def toy_cast : Op<toy, "cast", (ins ?:$a), (outs ?:$r)>;
def toy_pick : Op<toy, "pick", (ins I1:$c, ?:$a), (outs (TypeOf $a):$r)>;
def toy_constant : Op<toy, "constant", (ins), (outs ?:$r), [value], [ConstantLike]>;
def toy_mark : Op<toy, "mark", (ins), (outs), [label]>;

def Toys : Group;
def Play : Phase<[Toys]>;
class Toy<dag match, list<dag> steps, list<Rule> over = []> : Rule<match, steps, over> {
  let group = Toys;
}
def Twice : Fn<[Int], Int>;
