// For each .td file, a header with a C++ function that builds each of its ops.
#include "Cpp.h"
#include "Stages.h"

namespace spirule::gen {
namespace {

std::string memberType(const Attr &attr) {
  if (attr.storage == "Unit" || attr.storage == "Bool")
    return "std::optional<bool>";
  if (attr.storage == "Int" || attr.storage == "Enum")
    return "std::optional<Int>";
  if (attr.storage == "Float")
    return "std::optional<Float>";
  if (attr.storage == "Str" || attr.storage == "Symbol")
    return "std::string_view";
  if (attr.storage == "DenseInts" || attr.storage == "IntArray")
    return "std::optional<std::vector<Int>>";
  return attr.storage == "Type" ? "Type" : "Attribute";
}

/// Adds a parameter for each slot of a role, and gives them as the groups that `create` takes.
std::vector<std::string> groups(const Op &op, Slot::Role role, const std::string &type,
                                std::vector<std::string> &parameters) {
  std::vector<std::string> spans;
  for (const Slot *slot : op.slotsOf(role)) {
    std::string name = cpp::identifier(slot->name + (role == Slot::Result ? "Type" : ""));
    bool one = slot->arity == Slot::One;
    parameters.push_back((one ? type : "Span<" + type + ">") + " " + name);
    spans.push_back(one ? "Span<" + type + ">(&" + name + ", 1)" : name);
  }
  return spans;
}

std::string builder(const Op &op) {
  std::string name = cpp::identifier(asWritten(op.name));
  std::string kind = (op.file->builtIn ? "spirule::op::" : "spirule::op::own::") + name;
  std::string code = "\nstruct " + name + "_attrs {\n";
  std::vector<std::string> attrs;
  for (const Attr *attr : op.attrs) {
    if (attr->key == "operandSegmentSizes")
      continue;
    std::string member = cpp::identifier(attr->key);
    code += "  " + memberType(*attr) + " " + member + " = {};\n";
    attrs.push_back((attr->storage == "Float" ? "b_.storedFloat(" : "b_.stored(") + kind +
                    ", Str{" + std::to_string(attr->id) + "}, attrs_." + member + ")");
  }
  code += "  std::vector<NamedAttr> more = {};\n};\n";

  std::vector<std::string> parameters = {"Builder &b_"};
  bool inferred = op.resultType && !op.slotsOf(Slot::Result).empty();
  std::string results =
      inferred ? "std::nullopt"
               : "Builder::Results{" + joined(groups(op, Slot::Result, "Type", parameters)) + "}";
  std::vector<std::string> operands = groups(op, Slot::Operand, "Value", parameters);
  std::vector<std::string> edges = groups(op, Slot::Successor, "Edge", parameters);
  std::vector<std::string> regions = groups(op, Slot::Region, "Region", parameters);
  parameters.push_back("const " + name + "_attrs &attrs_ = {}");

  if (!op.comment.empty())
    code += "/// " + cpp::comment(op.comment) + "\n";
  std::vector<const Slot *> given = op.slotsOf(Slot::Result);
  bool isValue = given.size() == 1 && given[0]->arity == Slot::One;
  return code + (isValue ? "inline Value " : "inline Op ") + name + "(" + joined(parameters) +
         ") {\n  return b_.create(" + kind + ", " + results + ", {" + joined(operands) + "}, {" +
         joined(edges) + "}, {" + joined(regions) + "}, {" + joined(attrs) +
         "}, attrs_.more);\n}\n";
}

} // namespace

void emitBuilders(const Model &model, Outputs &outputs) {
  for (const auto &file : model.files) {
    std::string code;
    for (const Decl *decl : file->decls)
      if (const auto *op = decl->as<Op>())
        code += builder(*op);
    outputs["builders/" + file->stem + ".h"] =
        cpp::banner(file->stem + ".td") + "#pragma once\n\n#include \"generated/" + file->stem +
        ".h\"\n#include \"spirule/ir/Builder.h\"\n" + cpp::inNamespace(*file, "build", code);
  }
}

} // namespace spirule::gen
