// The builtin dialect.
#ifndef SPIRULE_OPS_BUILTIN
#define SPIRULE_OPS_BUILTIN
include "prelude/Primitives.td"

def builtin : Dialect<"builtin">;

def builtin_module
    : Op<builtin, "module", (ins Region:$body), (outs), [sym_name, sym_visibility], [ModuleLike]>;

def builtin_unrealized_conversion_cast
    : Op<builtin, "unrealized_conversion_cast", (ins Variadic:$inputs), (outs Variadic:$outputs), [],
         [Pure]>, Bridge {
  let format = "($inputs^ `:` type($inputs))? `to` type($outputs) attr-dict";
}

#endif
