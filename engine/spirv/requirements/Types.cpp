// Members of recursive structs.
#include "generated/ops/SPIRVTypes.h"

#include <unordered_map>

namespace spirule {
namespace {

/// Puts a named struct in place of each reference to it.
class Unfolder {
public:
  Unfolder(Terms &terms, Str name, Type whole) : terms_(terms), name_(name), whole_(whole) {}

  Type operator()(Type type) {
    switch (terms_.ctor(type)) {
    case StructRefType::kId:
      return terms_.as<StructRefType>(type)->name == name_ ? whole_ : type;
    case PointerType::kId:
      return inField(type, &PointerType::pointee);
    case ArrayType::kId:
      return inField(type, &ArrayType::element);
    case SpecArrayType::kId:
      return inField(type, &SpecArrayType::element);
    case RuntimeArrayType::kId:
      return inField(type, &RuntimeArrayType::element);
    case StructType::kId:
      return inStruct(type);
    default:
      return type;
    }
  }

private:
  template <class Ctor> Type inField(Type type, Type Ctor::*field) {
    Ctor fields = *terms_.as<Ctor>(type);
    fields.*field = (*this)(fields.*field);
    return terms_.get(fields);
  }

  Type inStruct(Type type) {
    StructType inner = *terms_.as<StructType>(type);
    if (inner.name == name_)
      return type;
    if (auto known = structs_.find(type.id); known != structs_.end())
      return known->second;
    Vec<Word> members;
    for (Type member : inner.members)
      members.push(toWord((*this)(member)));
    inner.members = Span<Word>(members);
    return structs_[type.id] = terms_.get(inner);
  }

  Terms &terms_;
  Str name_;
  Type whole_;
  /// Structs share members, so a walk without this could take exponential time.
  std::unordered_map<uint32_t, Type> structs_;
};

} // namespace

bool prim::UnfoldedMember(Rewriter &rewriter, Type type, Int index, Type &member) {
  auto whole = rewriter.terms.as<StructType>(type);
  if (!whole || index < 0 || index >= whole->members.size())
    return false;
  member = whole->members[index];
  if (whole->name)
    member = Unfolder(rewriter.terms, whole->name, type)(member);
  return true;
}

} // namespace spirule
