// What only a kernel's source tells: its arguments, and where the rules of the ABI put them.
#include "compile/Reflect.h"

#include "generated/grammar/SPIRVGrammar.h"
#include "generated/ops/GPU.h"
#include "generated/ops/SPIRVTypes.h"
#include "generated/prelude/Builtin.h"
#include "generated/rules/abi/EntryPoints.h"
#include "generated/rules/abi/Layout.h"
#include "generated/rules/memref/Images.h"
#include "generated/rules/memref/Types.h"
#include "spirule/text/TermText.h"

#include <algorithm>

namespace spirule {
namespace {

Place placeOf(const Terms &terms, Term source) {
  auto word = [](Int number) { return static_cast<uint32_t>(number); };
  if (auto bound = terms.as<InBinding>(source))
    return {.in = Place::In::Binding, .set = word(bound->set), .binding = word(bound->binding)};
  if (auto pushed = terms.as<InPushConstants>(source))
    return {.in = Place::In::PushConstants,
            .offset = word(pushed->offset),
            .size = word(pushed->bytes)};
  if (auto parameter = terms.as<InParameter>(source))
    return {.in = Place::In::Parameter, .index = word(parameter->index)};
  if (auto stated = terms.as<InType>(source))
    return {.in = Place::In::Type, .value = stated->number};
  return {terms.is<InOwnMemory>(source)  ? Place::In::Workgroup
          : terms.is<FromLength>(source) ? Place::In::Length
                                         : Place::In::Sizes};
}

Argument describe(Rewriter &rewriter, const Passed &passed) {
  const Terms &terms = rewriter.terms;
  auto spelt = [&](Type type) { return toString(rewriter.rules, terms, type); };
  Argument argument{spelt(passed.type)};
  argument.data = placeOf(terms, passed.data);
  Type element = passed.type;
  if (auto memref = terms.as<MemRefType>(passed.type)) {
    argument.isMemRef = true;
    element = memref->element;
    Int rank = memref->shape.size();
    for (Int axis = 0; axis < rank; ++axis) {
      Int size = memref->shape[axis];
      argument.shape.push_back(size == kDynamic ? std::nullopt : std::optional(size));
      argument.sizes.push_back(passed.fields.empty() ? Place{.in = Place::In::Type, .value = size}
                                                     : placeOf(terms, passed.fields[1 + axis]));
      if (!passed.fields.empty())
        argument.strides.push_back(placeOf(terms, passed.fields[1 + rank + axis]));
    }
    if (!passed.fields.empty())
      argument.offset = placeOf(terms, passed.fields[0]);
    if (auto bound = terms.as<InBinding>(passed.data);
        bound && bound->class_ == enumerant::StorageClass_Image)
      if (List<Int> axes; hook::ImageDims(rewriter, passed.type, axes))
        for (Int axis : axes)
          argument.imageAxes.push_back(static_cast<uint32_t>(axis));
  }
  argument.element = spelt(element);
  if (auto vector = terms.as<VectorType>(element)) {
    for (Int lanes : vector->shape)
      argument.elementShape.push_back(lanes);
    element = vector->element;
  } else if (auto complex = terms.as<ComplexType>(element)) {
    argument.elementShape = {2};
    element = complex->element;
  }
  argument.scalar = spelt(element);
  if (Int bits = 0; hook::MemoryBits(rewriter, element, bits))
    argument.scalarBits = static_cast<uint32_t>(bits);
  return argument;
}

/// Where there are no push constants, their block is a uniform buffer.
void bindPushed(Argument &argument, uint32_t binding) {
  auto bind = [&](Place &place) {
    if (place.in != Place::In::PushConstants)
      return;
    place.in = Place::In::Binding;
    place.binding = binding;
  };
  bind(argument.data);
  bind(argument.offset);
  std::ranges::for_each(argument.sizes, bind);
  std::ranges::for_each(argument.strides, bind);
}

} // namespace

std::unique_ptr<EntryPoint> reflectKernel(Rewriter &rewriter, Op function) {
  const Terms &terms = rewriter.terms;
  Term attrs = (*rewriter.body)[function].attrs, layout;
  auto attribute = [&](Str name) { return terms.lookup(attrs, name); };
  if ((!attribute(key::gpu_kernel) && !attribute(key::spirv_entry_point_abi)) ||
      !hook::ArgumentLayout(rewriter,
                            rewriter.readTerm(attribute(key::function_type), Storage::Type),
                            attribute(key::arg_attrs), layout))
    return nullptr;
  EntryPoint kernel{
      std::string(terms.text(rewriter.readTerm(attribute(key::sym_name), Storage::Str)))};
  kernel.arguments.emplace();
  for (Term passed : ArgumentsPassed::read(terms, layout).arguments)
    kernel.arguments->push_back(describe(rewriter, Passed::read(terms, passed)));
  if (Int binding = 0;
      hook::BindingOfPushed(rewriter, ArgumentsPassed::read(terms, layout).arguments, binding))
    for (Argument &argument : *kernel.arguments)
      bindPushed(argument, static_cast<uint32_t>(binding));
  if (Int size = 0; hook::RequiredSubgroupSize(rewriter, function, size))
    kernel.subgroupSize = static_cast<uint32_t>(size);
  return std::make_unique<EntryPoint>(std::move(kernel));
}

} // namespace spirule
