// The ops of Everyday.td. The build does not list this file.
def inner : Dialect<"inner">;
// Its bit is a built-in trait's.
def Jumps : Trait<0>;
def inner_least : Op<inner, "least", (ins I32:$x), (outs I32:$result), [], [Jumps]>;
def inner_mark : Op<inner, "mark", (ins), (outs I32:$result), [], [Pure]>;
