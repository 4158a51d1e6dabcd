// Types that must agree between two places: a function and its returns and callers, a region's
// yield and its op, an edge and its block.
#include "text/Verifier.h"

#include "generated/ops/Affine.h"
#include "generated/ops/Func.h"
#include "generated/ops/GPU.h"
#include "generated/ops/MemRef.h"
#include "generated/ops/SCF.h"
#include "generated/ops/SPIRVBase.h"
#include "generated/ops/SPIRVBinary.h"
#include "generated/ops/SPIRVControl.h"
#include "generated/ops/SPIRVMemory.h"
#include "generated/ops/SPIRVTypes.h"
#include "generated/prelude/Builtin.h"

#include <algorithm>

namespace spirule::text {
namespace {

/// A list of types that is read in place: of values, of an op's results, or of a term.
class TypeList {
public:
  TypeList(List<Type> types) : types_(types), size_(types.words().size()) {}
  TypeList(const Body &body, Span<Value> values)
      : body_(&body), values_(values), size_(values.size()) {}
  TypeList(const Body &body, Op op) : body_(&body), op_(op), size_(body.resultCount(op)) {}

  size_t size() const { return size_; }
  Type operator[](size_t i) const {
    return !body_ ? types_[static_cast<Int>(i)]
                  : body_->type(op_ ? body_->result(op_, static_cast<uint32_t>(i)) : values_[i]);
  }
  bool operator==(const TypeList &other) const {
    for (size_t i = 0; i < size_ && size_ == other.size_; ++i)
      if ((*this)[i] != other[i])
        return false;
    return size_ == other.size_;
  }
  std::string show(const RuleSet &rules, const Terms &terms) const {
    std::string text = "(";
    for (size_t i = 0; i < size_; ++i)
      text += (i == 0 ? "" : ", ") + toString(rules, terms, (*this)[i]);
    return text + ")";
  }

private:
  const Body *body_ = nullptr;
  Span<Value> values_;
  Op op_;
  List<Type> types_;
  size_t size_;
};

std::string mismatch(const Rewriter &rewriter, const char *verb, const TypeList &has,
                     const char *against, const TypeList &wanted) {
  if (has == wanted)
    return {};
  return verb + (" " + has.show(rewriter.rules, rewriter.terms)) + ", but " + against + " " +
         wanted.show(rewriter.rules, rewriter.terms);
}

std::optional<FunctionType> functionTypeIn(const Terms &terms, Term attrs) {
  auto held = terms.as<TypeAttr>(terms.lookup(attrs, key::function_type));
  return terms.as<FunctionType>(held ? held->type : Type{});
}

/// The terminator whose operands are the results of an op of this kind; node::None for other ops.
OpKind yieldOf(OpKind parent) {
  switch (parent) {
  case op::scf_if:
  case op::scf_for:
  case op::scf_index_switch:
  case op::scf_execute_region:
    return op::scf_yield;
  case op::affine_for:
  case op::affine_if:
  case op::affine_parallel:
    return op::affine_yield;
  case op::memref_alloca_scope:
    return op::memref_alloca_scope_return;
  case op::spirv_mlir_selection:
  case op::spirv_mlir_loop:
    return op::spirv_mlir_merge;
  default:
    return node::None;
  }
}

} // namespace

bool Verifier::isPlaced(OpKind kind) {
  return kind == op::func_call || kind == op::spirv_FunctionCall || kind == op::memref_get_global ||
         kind == op::spirv_mlir_addressof || kind == op::spirv_mlir_referenceof;
}

bool Verifier::isAnnouncement(OpKind kind) {
  return kind == op::spirv_EntryPoint || kind == op::spirv_ExecutionMode;
}

bool Verifier::isSymbol(const OpInfo &info) {
  return std::any_of(info.attrs.begin(), info.attrs.end(),
                     [](const AttrInfo &attr) { return attr.key == key::sym_name; });
}

std::string Verifier::placeFault(Op op, const Place &place) const {
  const Body &body = *body_;
  OpKind kind = body.kind(op), parent = place.parent ? body.kind(place.parent) : OpKind{node::None};
  TypeList operands(body, body.operands(op));
  if (isPlaced(kind)) {
    if (!place.symbols)
      return {};
    Str key = rules_.ops[kind].attrs[0].key;
    Str name = OpView{rules_, terms_, body, op}.held(key);
    auto symbol = place.symbols->find(name.id);
    if (symbol == place.symbols->end())
      return "refers to the undefined symbol " + quote(terms_.text(name));
    if (kind == op::spirv_mlir_addressof || kind == op::spirv_mlir_referenceof) {
      // A variable and a composite constant state their type, and a scalar constant's value has
      // one.
      Attribute typed = terms_.lookup(symbol->second, key::default_value);
      if (Attribute raw = terms_.lookup(symbol->second, key::raw_type);
          kind == op::spirv_mlir_referenceof && terms_.is<TypeAttr>(raw) &&
          fromWord<Type>(terms_.field(raw, 0)) == body.type(op))
        return {};
      typed = typed ? typed : terms_.lookup(symbol->second, key::spirv_type);
      bool hasType =
          terms_.is<TypeAttr>(typed) || terms_.is<IntAttr>(typed) || terms_.is<FloatAttr>(typed);
      return hasType && fromWord<Type>(terms_.field(typed, 0)) == body.type(op) &&
                     terms_.is<PointerType>(body.type(op)) == (kind == op::spirv_mlir_addressof)
                 ? ""
                 : "has another type than " + quote(terms_.text(name));
    }
    auto callee = functionTypeIn(terms_, symbol->second);
    if (kind == op::memref_get_global)
      return callee ? "refers to a function" : "";
    if (!callee)
      return "calls " + quote(terms_.text(name)) + ", which is no function";
    std::string fault = mismatch(rewriter_, "passes", operands, "its callee takes", callee->inputs);
    return !fault.empty()
               ? fault
               : mismatch(rewriter_, "gives", {body, op}, "its callee returns", callee->results);
  }
  if ((rules_.ops[kind].traits & trait::Terminator) == 0) {
    bool inTable = parent < node::FirstOp || (rules_.ops[parent].traits & trait::ModuleLike) != 0;
    if (!inTable && isAnnouncement(kind))
      return "must stand directly in a module";
    return inTable || !terms_.lookup(body[op].attrs, key::sym_name)
               ? ""
               : "defines a symbol, so it must stand directly in a module";
  }

  switch (kind) {
  case op::func_return:
  case op::gpu_return:
    if (place.parent != place.function || !place.function)
      return parent == node::Opaque ? "" : "must stand directly in a function";
    [[fallthrough]];
  case op::spirv_Return:
  case op::spirv_ReturnValue:
    if (!place.function)
      return "must stand in a function";
    if (auto type = functionTypeIn(terms_, body[place.function].attrs))
      return mismatch(rewriter_, "returns", operands, "its function returns", type->results);
    return {};
  case op::scf_condition:
    if (parent != op::scf_while || place.region != body.regions(place.parent)[0])
      return "must end the first region of an 'scf.while'";
    return mismatch(rewriter_, "passes", {body, body.operands(op).drop(1)}, "its loop gives",
                    {body, place.parent});
  case op::scf_yield:
    if (parent == op::scf_while)
      return mismatch(rewriter_, "yields", operands, "its loop takes",
                      {body, body.operands(place.parent)});
    if (yieldOf(parent) != kind && parent != node::Opaque)
      return "must end a region of an scf op";
    break;
  default:
    break;
  }
  if (yieldOf(parent) == kind)
    return mismatch(rewriter_, "yields", operands, "the op around it gives", {body, place.parent});
  if (yieldOf(parent) != node::None && (rules_.ops[kind].traits & trait::Yields) != 0)
    return "cannot end a region of " + quote(rules_.ops[parent].name);
  return {};
}

std::string Verifier::functionFault(Op op) const {
  const Body &body = *body_;
  Term attrs = body[op].attrs;
  if (!terms_.is<StringAttr>(terms_.lookup(attrs, key::sym_name)))
    return "needs the attribute 'sym_name'";
  auto type = functionTypeIn(terms_, attrs);
  if (!type) // The llvm dialect has a function type of its own.
    return std::string_view(rules_.ops[body.kind(op)].dialect) == "llvm"
               ? ""
               : "needs 'function_type' to be a function type";
  for (Str key : {key::arg_attrs, key::res_attrs}) {
    Attribute value = terms_.lookup(attrs, key);
    auto array = terms_.as<ArrayAttr>(value);
    bool good = array && array->elements.size() ==
                             (key == key::arg_attrs ? type->inputs : type->results).size();
    for (Attribute element : good ? array->elements : List<Attribute>())
      good &= terms_.is<DictAttr>(element);
    if (value && !good)
      return "needs " + quote(terms_.text(key)) + " to hold a dictionary for each type";
  }
  Block entry = body.entry(body.regions(op)[0]);
  if (!entry)
    return {};
  // A kernel's attributions follow its parameters.
  Span<Value> arguments = body.arguments(entry);
  if (body.kind(op) == op::gpu_func && arguments.size() > type->inputs.words().size())
    arguments = arguments.take(type->inputs.words().size());
  return mismatch(rewriter_, "has the arguments", {body, arguments}, "its type takes",
                  type->inputs);
}

std::string Verifier::edgeFault(Edge edge) const {
  const Body &body = *body_;
  return mismatch(rewriter_, "passes", {body, body.passed(edge)}, "the block takes",
                  {body, body.arguments(body.successor(edge))});
}

std::string Verifier::signatureOf(Op op) const {
  return TypeList(*body_, body_->operands(op)).show(rules_, terms_) + " -> " +
         TypeList(*body_, op).show(rules_, terms_);
}

} // namespace spirule::text
