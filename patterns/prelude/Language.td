// The rule language: the classes and forms that the generator understands.
// docs/rule-language.md is the manual.
#ifndef SPIRULE_PRELUDE_LANGUAGE
#define SPIRULE_PRELUDE_LANGUAGE

//===- Sorts ----------------------------------------------------------------------------------===//

// The type of a value in a rule. A sort that you define is interned data with `Ctor`s.
class Sort;
// A list of anything but lists.
class ListOf<Sort element> : Sort { Sort Element = element; }

def Bool : Sort;
// 64 bits, and wraps.
def Int : Sort;
// A double.
def Float : Sort;
def Str : Sort;
// An SSA value, or an op: an op with one result is that result.
def Value : Sort;
def Region : Sort;
def Block : Sort;
// A successor block with the values passed to it.
def Edge : Sort;
def Type : Sort;
def Attribute : Sort;
// Which op something is. An op's record, written bare, is one.
def OpName : Sort;
// The result of a step that only builds.
def Nothing : Sort;
// In a primitive's signature: any one sort.
def AnySort : Sort;

// A sort of named integers. `mnemonic` is as in `#arith.overflow<nsw>`; without one, generic text
// has a plain integer of `width` bits. A `separator` makes it a mask.
class Enum<string mnemonic = "", string separator = ""> : Sort {
  string Mnemonic = mnemonic;
  string Separator = separator;
  int width = 64;
  // Whether a value that has no name may be written as a number.
  bit open = false;
}

class Enumerant<Enum of, string spelling, int value> {
  Enum Of = of;
  string Spelling = spelling;
  int Number = value;
  // For the dialect's binary codec and its requirements; copied to the tables.
  string encoding = "";
  string availability = "";
}

//===- Forms ----------------------------------------------------------------------------------===//

class Form;
foreach form = [
  "ins", "outs", "fields", "Variadic", "Optional", "Self", "Width", "ResultWidth",
  "If", "Unless", "Is", "Use", "As", "Do", "When", "Within",
  "And", "Or", "Not", "Eq", "Ne", "Cond", "Matches", "Succeeds", "OrElse",
  "List", "Rest", "Map", "FlatMap", "Filter", "All", "Any", "Fold", "Each", "From",
  "Real", "Cast", "Absent", "OtherAttrs", "MoreAttrs", "Declare", "EitherOrder", "Needs",
] in def form : Form;

//===- Terms ----------------------------------------------------------------------------------===//

class Term<list<Sort> params, Sort result> {
  list<Sort> Params = params;
  Sort Result = result;
  // Of a test of a type: what passes it, as errors put it after "to be".
  string accepts = "";
}
// Small and pure; one C++ function of the same name in namespace spirule::prim.
class Prim<list<Sort> params, Sort result> : Term<params, result>;
// Pure; defined by rules. It fails, and so does its caller, when no rule applies. With `steps` it
// has a case of its own name, which any other wins over. `match` has a pattern for each parameter.
class Fn<list<Sort> params, Sort result, dag match = (ins), list<dag> steps = []>
    : Term<params, result> {
  dag Match = match;
  list<dag> Steps = steps;
}
// Interned data, both matched and built: `Ctor<(fields Int:$width), Type>`.
class Ctor<dag fields, Sort result> {
  dag Fields = fields;
  Sort Result = result;
  // Its name in text, such as "my.pair" for `!my.pair<...>`, and the form of what follows that.
  string mnemonic = "";
  string format = "";
  // Guards on its fields, which what is read must pass.
  list<dag> verify = [];
}

// Marks a term that is expected to fail on some arguments.
class Partial;
// Marks a term that builds ops or blocks.
class Builds;
// Marks a term of one parameter for use as a pattern: `(F p)` matches where `p` matches its result.
class View;
// Marks a function whose result is remembered. It takes at most three arguments, and neither they
// nor the result are lists or parts of the IR. One that may call a `LooksAround` is run each time.
class Cached;
// Marks a primitive whose answer depends on more than its arguments, the target and the options.
class LooksAround;
// Marks a builder that, in a phase that `hoists`, runs once a function for the same arguments, and
// builds at the function's start. Its arguments are as for `Cached`.
class Hoisted;
// Marks a function that C++ calls, as spirule::hook::Name.
class Hook;
// Marks a primitive that rewrite/Primitives.h defines.
class InHeader;
// Marks a primitive that tells what happens to memory between ops.
class AsksOrder;

// Builds ops; defined by rules.
class Builder<list<Sort> params, Sort result, dag match = (ins), list<dag> steps = []>
    : Fn<params, result, match, steps>, Builds;

//===- Attributes -----------------------------------------------------------------------------===//

// A named attribute of an op, and the sort under which rules see it.
class Attr<string name, Sort holds, string storage> {
  string Name = name;
  Sort Holds = holds;
  string Storage = storage;
  // Of stored integers. 0 is `index`.
  int width = 64;
  // What an absent Bool, Int or Enum reads as. Unless `required`, this value is not stored.
  int fallback = 0;
  // A step must give it, unless it is an enumeration or a list, which then has its fallback.
  bit required = false;
  // False for one that MLIR keeps among the discardable attributes.
  bit inherent = true;
  // A ReadsOnly op whose attribute has any of these bits stays, even if it is unused.
  int pins = 0;
}
class Required { bit required = true; }

// True where present.
class UnitKey<string name> : Attr<name, Bool, "Unit">;
// `true` or `false`.
class BoolKey<string name> : Attr<name, Bool, "Bool">;
class IntKey<string name, int bitWidth = 64> : Attr<name, Int, "Int"> { let width = bitWidth; }
// `0.5 : f32`, of 16, 32 or 64 bits. It is stored even if it is the fallback.
class FloatKey<string name, int bitWidth = 64> : Attr<name, Float, "Float"> {
  let width = bitWidth;
}
class EnumKey<string name, Enum of> : Attr<name, of, "Enum">;
class StrKey<string name> : Attr<name, Str, "Str">;
// `@name`
class SymbolKey<string name> : Attr<name, Str, "Symbol">;
class TypeKey<string name> : Attr<name, Type, "Type">;
// `array<i64: 1, 2>`
class DenseIntsKey<string name, int bitWidth = 64> : Attr<name, ListOf<Int>, "DenseInts"> {
  let width = bitWidth;
}
// `[1, 2]`
class IntArrayKey<string name, int bitWidth = 64> : Attr<name, ListOf<Int>, "IntArray"> {
  let width = bitWidth;
}
// Any attribute, as it is.
class AnyKey<string name> : Attr<name, Attribute, "Any">;

// A setting of a phase, read as a bare name. `key` is a BoolKey, IntKey, StrKey or DenseIntsKey.
class Option<Attr key, int byDefault, string summary> {
  Attr Key = key;
  int Default = byDefault;
  string Summary = summary;
}

//===- Ops ------------------------------------------------------------------------------------===//

class Dialect<string name> {
  string Name = name;
  // Builder<[Type, Int], Value> and Builder<[Type, Float], Value>: they turn a number that is
  // written as an operand into a constant.
  Fn intConstant = ?;
  Fn floatConstant = ?;
  // Each `custom<Name>` that it has C++ for. Any dialect may use them.
  list<string> directives = [];
}
// Names a text::Compatibility in C++, which reads what the rule set does not define.
class Compatibility<string constant> { string Constant = constant; }

// A property of ops. As the head of a rule it matches each such op that its own rules decline.
class Trait<int bitNumber> { int Bit = bitNumber; }
// No effect but its results, which depend on the operands alone.
def Pure : Trait<0>;
// No effect but its results, so it may go when they are unused.
def ReadsOnly : Trait<1>;
def Terminator : Trait<2>;
// A terminator that hands its operands to the enclosing op; `Inline` gives them.
def Yields : Trait<3>;
// Its `value` attribute is its result.
def ConstantLike : Trait<4>;
def FunctionLike : Trait<5>;
// Holds symbols.
def ModuleLike : Trait<6>;
// Works on each lane of its vector operands alone.
def Elementwise : Trait<7>;
// Its two operands may change places.
def Commutes : Trait<8>;
// It has no effect but those of its regions, which it runs at most once; or any number of times.
def RunsRegions : Trait<20>;
def RepeatsRegions : Trait<21>;
// A terminator that does nothing but take its one edge.
def Jumps : Trait<22>;
// What its regions hold is part of the op, so a phase that simplifies leaves it as it is.
def FixedRegions : Trait<23>;

// `name` is without the dialect's. `operands` lists value operands, then `Edge`s, then `Region`s.
class Op<Dialect dialect, string name, dag operands, dag results, list<Attr> attrs = [],
         list<Trait> traits = []> {
  Dialect Of = dialect;
  string Name = dialect.Name # "." # name;
  dag Operands = operands;
  dag Results = results;
  list<Attr> Attrs = attrs;
  list<Trait> Traits = traits;
  // Further guards that a well-formed op passes, each best in `(Needs "words", guards...)`.
  list<dag> verify = [];
  // The custom text form. Without one, the op has only the generic form.
  string format = "";
  // The ops that it may stand in directly, if not any; and so may those that it is a terminator of.
  list<string> parents = [];
  // Makes each region one block at most, which ends in this op, or with "" needs no terminator.
  // It has one name for all regions, or one for each.
  list<string> terminators = [];
  // The names that results are printed with. `{key}` stands for an attribute.
  list<string> resultNames = [];
  // The dialect whose ops are printed without its name in this op's regions.
  string defaultDialect = "";
  // Whether a mask that is written as empty is kept, and so differs from an absent one.
  bit keepsEmptyMasks = false;
  // Whether it is printed in generic form if it has attributes that it does not list.
  bit genericWithOtherAttrs = false;
  // The result of one lane, where that is undefined behaviour, and where it is poison.
  dag means = ?;
  dag undefined = ?;
  dag poison = ?;
  // For the dialect's binary codec and its requirements; copied to the tables.
  int opcode = -1;
  string encoding = "";
  string availability = "";
}
// Marks the op that joins converted values to unconverted ones.
class Bridge;

//===- Rules and phases -----------------------------------------------------------------------===//

class Phase;

// A set of rules that phases select together. Its rules win over those of the groups in `over`.
class Group<list<Group> over = []> {
  list<Group> Over = over;
  // Phases of other files that select it too, though they do not name it.
  list<Phase> joins = [];
  // Whether any of its rewrites will do where several apply. They may then overlap with each other
  // and with those of other such groups, and the one with fewer tests goes first.
  bit anyOrder = false;
  // Of a built-in group: whether a rule from outside goes before its rules, where both match.
  bit givesWay = false;
}

// `match` is headed by an op, a trait or a function. The last step is the result.
class Rule<dag match, list<dag> steps, list<Rule> over = []> {
  dag Match = match;
  list<dag> Steps = steps;
  list<Rule> Over = over;
  // Required of a rewrite. A function's case without one holds in every phase.
  Group group = ?;
  // Rules that win over it. It gets what they do not match, or fail on.
  list<Rule> under = [];
}

// A run of rules over the IR. With a `flag` it is a pass of spirule-opt.
class Phase<list<Group> groups> {
  list<Group> Groups = groups;
  // Groups that apply only to the ops that rules build or whose operands they change.
  list<Group> helpers = [];
  // Groups of which only the cases of functions apply.
  list<Group> cases = [];
  string flag = "";
  string summary = "";
  list<Option> options = [];
  // Fn<[Type], Type>. It makes the phase a conversion to the dialects in `targets`.
  Fn types = ?;
  list<Dialect> targets = [];
  // Fn<[OpName], Bool>: whether the target has an op. Building one that it lacks fails the rule.
  Fn admits = ?;
  // Fn<[Value, Attribute], Attribute>: the target in a module or function, from the one outside.
  Fn scope = ?;
  // Names of ops or dialects that must not remain; with `total`, all but the targets and modules.
  list<string> illegal = [];
  bit total = false;
  // Whether it is one sweep, as a conversion is, though it has no `types`.
  bit once = false;
  // Whether `Hoisted` builders are hoisted; or in a phase that simplifies, constants.
  bit hoists = false;
  // Whether dead code is removed, but for the ops that `keeps`, a Fn<[Value], Bool>, holds for.
  bit cleans = false;
  Fn keeps = ?;
  // Whether equal pure ops become one. They do by default where the phase simplifies.
  bit numbers = ?;
  // Fn<[Block], Bool>. With it, a phase that simplifies also drops needless arguments of blocks,
  // and removes and merges the blocks for which it is false.
  Fn fixedBlock = ?;
  // Whether the input is taken to be tidy, so that dead code, equal ops and needless blocks are
  // looked for only once a rule has fired.
  bit sparse = false;
  // Whether the inner blocks of ops that stay get converted argument types.
  bit convertsBlocks = false;
}

#endif
