// Members of recursive structs.
#include "generated/ops/SPIRVTypes.h"

namespace spirule {
namespace {

/// `type` with `whole` in place of each reference to `name`. Its depth is the type's nesting.
Type unfold(Terms &terms, Type type, Str name, Type whole) {
  switch (terms.ctor(type)) {
  case StructRefType::kId:
    return terms.as<StructRefType>(type)->name == name ? whole : type;
  case PointerType::kId: {
    PointerType pointer = *terms.as<PointerType>(type);
    pointer.pointee = unfold(terms, pointer.pointee, name, whole);
    return terms.get(pointer);
  }
  case ArrayType::kId: {
    ArrayType array = *terms.as<ArrayType>(type);
    array.element = unfold(terms, array.element, name, whole);
    return terms.get(array);
  }
  case RuntimeArrayType::kId: {
    RuntimeArrayType array = *terms.as<RuntimeArrayType>(type);
    array.element = unfold(terms, array.element, name, whole);
    return terms.get(array);
  }
  case StructType::kId: {
    StructType inner = *terms.as<StructType>(type);
    if (inner.name == name)
      return type;
    Vec<Word> members;
    for (Type member : inner.members)
      members.push(toWord(unfold(terms, member, name, whole)));
    inner.members = Span<Word>(members);
    return terms.get(inner);
  }
  default:
    return type;
  }
}

} // namespace

bool prim::UnfoldedMember(Rewriter &rewriter, Type type, Int index, Type &member) {
  auto whole = rewriter.terms.as<StructType>(type);
  if (!whole || index < 0 || index >= whole->members.size())
    return false;
  member = whole->members[index];
  if (whole->name)
    member = unfold(rewriter.terms, member, whole->name, type);
  return true;
}

} // namespace spirule
