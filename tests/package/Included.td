// The ops of Everyday.td. The build does not list this file.
def tidy : Dialect<"tidy">;
// Its bit is a built-in trait's.
def Jumps : Trait<0>;
def tidy_least : Op<tidy, "least", (ins I32:$x), (outs I32:$result), [], [Jumps]>;
def tidy_mark : Op<tidy, "mark", (ins), (outs I32:$result), [], [Pure]>;
