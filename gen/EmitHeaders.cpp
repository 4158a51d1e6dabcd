// For each .td file, a header through which C++ names its declarations.
#include "Cpp.h"
#include "Stages.h"
#include "TextForms.h"

namespace spirule::gen {
namespace {

using std::to_string;

std::string ctorStruct(const Ctor &ctor) {
  std::string members;
  std::vector<std::string> reads, writes;
  for (size_t i = 0; i < ctor.fields.size(); ++i) {
    const Sort *sort = ctor.fields[i];
    std::string name = cpp::identifier(ctor.fieldNames[i]);
    std::string word = "terms_.field(term_, " + to_string(i) + ")";
    members += "  " + cpp::type(sort) + " " + name + " = {};\n";
    reads.push_back(sort->element ? "terms_.elements<" + cpp::type(sort->element) +
                                        ">(fromWord<Term>(" + word + "))"
                                  : "fromWord<" + cpp::type(sort) + ">(" + word + ")");
    writes.push_back("toWord(" + (sort->element ? "terms_.list(" + name + ".words())" : name) +
                     ")");
  }
  std::string name = cpp::identifier(asWritten(ctor.name));
  std::string code = "struct " + name +
                     " {\n  static constexpr CtorId kId = " + to_string(ctor.id) + ";\n" + members;
  if (ctor.fields.empty())
    return code + "  static " + name + " read(const Terms &, Term) { return {}; }\n" +
           "  static Term intern(Terms &) { return Term{kId}; }\n};\n";
  return code + "  static " + name + " read(const Terms &terms_, Term term_) {\n    return {" +
         joined(reads) + "};\n  }\n  Term intern(Terms &terms_) const {\n" +
         "    return terms_.intern(kId, {" + joined(writes) + "});\n  }\n};\n";
}

std::string hookWrapper(const Function &function) {
  return "inline " + cpp::signature(function, asWritten(function.name)) +
         " {\n  using Hook = " + cpp::signature(function, "(*)") +
         ";\n  return reinterpret_cast<Hook>(rw.rules.hooks[" + to_string(function.id) + "])" +
         cpp::arguments(function) + ";\n}\n";
}

std::string header(const SourceFile &file) {
  std::map<std::string, std::string> spaces;
  std::set<std::string> keys;
  auto addKey = [&](const std::string &record, const Attr &attr) {
    if (keys.insert(record).second)
      spaces["key"] += "inline constexpr Str " + record + "{" + to_string(attr.id) + "};\n";
  };
  for (const Decl *decl : file.decls) {
    std::string name = cpp::identifier(asWritten(decl->name)), id = to_string(decl->id);
    for (const std::string &line : directivesOf(*decl))
      if (keys.insert(line).second)
        spaces["text"] += line + "\n";
    if (const auto *ctor = decl->as<Ctor>())
      spaces[""] += ctorStruct(*ctor);
    else if (decl->as<Op>())
      spaces["op"] += "inline constexpr OpKind " + name + " = " + id + ";\n";
    else if (decl->as<Phase>())
      spaces["phase"] += "inline constexpr size_t " + name + " = " + id + ";\n";
    else if (const auto *attr = decl->as<Attr>())
      addKey(name, *attr);
    else if (const auto *option = decl->as<Option>())
      addKey(name, *option->key);
    else if (const auto *sort = decl->as<Sort>(); sort && sort->isEnumeration)
      spaces["enumeration"] += "inline constexpr Int " + name + " = " + id + ";\n";
    else if (const auto *enumerant = decl->as<Enumerant>())
      spaces["enumerant"] +=
          "inline constexpr Int " + name + " = " + cpp::number(enumerant->value) + ";\n";
    else if (const auto *function = decl->as<Function>(); function && function->hook)
      spaces["hook"] += hookWrapper(*function);
    else if (function && function->primitive && !function->inHeader)
      spaces["prim"] += cpp::prototype(*function, name) + "\n";
  }
  std::string code =
      cpp::banner(file.stem + ".td") + "#pragma once\n\n#include \"spirule/rewrite/Rewriter.h\"\n";
  if (spaces.contains("text"))
    code += "\n#include <string>\n#include <vector>\n";
  for (const auto &[space, contents] : spaces)
    code += cpp::inNamespace(file, space, contents);
  return code;
}

} // namespace

void emitHeaders(const Model &model, Outputs &outputs) {
  for (const auto &file : model.files)
    outputs[file->stem + ".h"] = header(*file);
}

} // namespace spirule::gen
