// The types that a dense attribute may have, seen alike by the parser and the printer.
#pragma once

#include "generated/prelude/Builtin.h"

#include <optional>

namespace spirule::text {

struct ShapedType {
  List<Int> shape;
  Type element;
};

inline std::optional<ShapedType> asShaped(const Terms &terms, Type type) {
  if (auto tensor = terms.as<TensorType>(type))
    return ShapedType{tensor->shape, tensor->element};
  if (auto vector = terms.as<VectorType>(type))
    return ShapedType{vector->shape, vector->element};
  if (auto scalable = terms.as<ScalableVectorType>(type))
    return ShapedType{scalable->shape, scalable->element};
  if (auto memref = terms.as<MemRefType>(type))
    return ShapedType{memref->shape, memref->element};
  return std::nullopt;
}

} // namespace spirule::text
