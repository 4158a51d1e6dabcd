// What other dialects' rules may ask of a memref. Memrefs, indices and elements are source values.
#ifndef SPIRULE_RULES_MEMREF_INTERFACE
#define SPIRULE_RULES_MEMREF_INTERFACE
include "ops/MemRef.td"

// What an op asks of an access: an alignment in bytes or 0, and the bits of a SPIR-V MemoryAccess.
def Access : Sort;
def Asked : Ctor<(fields Int:$alignment, Int:$bits), Access>;
defvar PlainAccess = (Asked 0, 0);

// (AccessOf (AttrsOf $op)) reads `alignment`, `nontemporal` and `memory_access`.
def AccessOf : Fn<[Attribute], Access>, Cached;
// (AccessPast access, memrefType, n) is the access to the element that lies n elements further on.
def AccessPast : Fn<[Access, Type, Int], Access>, Cached;

// (ElementOffset memref, indices) is an `index`: how many elements lie before that one in the base.
def ElementOffset : Builder<[Value, Values], Value>;
// (LoadAt memref, offset, access) and (StoreAt value, memref, offset, access) reach one element of
// any type, however it is stored.
def LoadAt : Builder<[Value, Value, Access], Value>;
def StoreAt : Builder<[Value, Value, Value, Access], Nothing>;
// (LoadElement memref, indices, access) and (StoreElement value, memref, indices, access).
def LoadElement : Builder<[Value, Values, Access], Value>;
def StoreElement : Builder<[Value, Value, Values, Access], Nothing>;

// (WidenedBase base, type, memref) is the type of the base of new memory, or of an argument: that
// one, or one with a wider unit.
def WidenedBase : Fn<[Type, Type, Value], Type, (ins $base, ?, ?), [(Use $base)]>;

// The size and the stride, in elements, of one dimension, each an `index`.
def SizeOfDim : Builder<[Value, Int], Value>;
def StrideOfDim : Builder<[Value, Int], Value>;

// (ElementPointer memref, indices) is a SPIR-V pointer. Fails unless elements are stored as they
// are.
def ElementPointer : Builder<[Value, Values], Value>;
// (LoadThrough pointer, access) and (StoreThrough pointer, value, access) are a `spirv.Load` and a
// `spirv.Store` whose memory operands follow the Alignment rules.
def LoadThrough : Builder<[Value, Access], Value>;
def StoreThrough : Builder<[Value, Value, Access], Nothing>;

#endif
