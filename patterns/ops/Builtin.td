// The builtin dialect.
#ifndef SPIRULE_OPS_BUILTIN
#define SPIRULE_OPS_BUILTIN
include "prelude/Primitives.td"

// `loc(...)`: its text, as strings around the locations that it holds.
def LocationAttr : Ctor<(fields Attributes:$parts), Attribute>;
// A `dense_resource` that is kept for printing, or whose data the file lacks. Else it is a
// DenseAttr.
def DenseResourceAttr : Ctor<(fields Str:$name, Type:$type, Str:$hex), Attribute>;

// Holds symbols, and attributes such as the target.
def builtin_module
    : Op<builtin, "module", (ins Region:$body), (outs), [sym_name, sym_visibility], [ModuleLike]> {
  let format = "custom<Module>";
  let defaultDialect = "builtin";
}

// Sees values under other types, while a conversion is partial.
def builtin_unrealized_conversion_cast
    : Op<builtin, "unrealized_conversion_cast", (ins Variadic:$inputs), (outs Variadic:$outputs),
         [], [Pure]>, Bridge {
  let format = "($inputs^ `:` type($inputs))? `to` type($outputs) attr-dict";
}

#endif
