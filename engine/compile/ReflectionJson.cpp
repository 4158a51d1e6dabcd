// Reflection as JSON.
#include "spirule/spirule.h"

#include "llvm/Support/JSON.h"

#include <cmath>

namespace spirule {
namespace {

using llvm::json::OStream;

/// Bytes that are not UTF-8 become U+FFFD.
llvm::json::Value text(const std::string &bytes) {
  return llvm::json::isUTF8(bytes) ? bytes : llvm::json::fixUTF8(bytes);
}

template <class Number> void write(OStream &json, Number number) { json.value(number); }
void write(OStream &json, const std::string &name) { json.value(text(name)); }
void write(OStream &json, std::optional<uint32_t> id) {
  id ? json.value(*id) : json.value(nullptr);
}
/// JSON has no such numbers.
void write(OStream &json, double number) {
  if (std::isfinite(number))
    json.value(number);
  else
    json.value(std::isnan(number) ? "nan" : number < 0 ? "-inf" : "inf");
}

void write(OStream &json, const Binding &binding) {
  json.object([&] {
    json.attribute("set", binding.set);
    json.attribute("binding", binding.binding);
    json.attribute("kind", binding.kind);
    json.attribute("count", binding.count);
    json.attribute("name", text(binding.name));
    json.attribute("access", binding.access);
  });
}

void write(OStream &json, const PushConstant &member) {
  json.object([&] {
    json.attribute("offset", member.offset);
    json.attribute("size", member.size);
    json.attribute("name", text(member.name));
  });
}

void write(OStream &json, const SpecConstant &constant) {
  json.object([&] {
    json.attribute("id", constant.id);
    json.attribute("name", text(constant.name));
    json.attribute("type", constant.type);
    json.attributeBegin("default");
    std::visit([&](auto number) { write(json, number); }, constant.defaultValue);
    json.attributeEnd();
  });
}

void write(OStream &json, const EntryPoint &entry);

template <class Items> void writeArray(OStream &json, llvm::StringRef key, const Items &items) {
  json.attributeArray(key, [&] {
    for (const auto &item : items)
      write(json, item);
  });
}

void write(OStream &json, const EntryPoint &entry) {
  json.object([&] {
    json.attribute("name", text(entry.name));
    json.attribute("execution_model", entry.executionModel);
    writeArray(json, "workgroup_size", entry.workgroupSize);
    writeArray(json, "workgroup_size_ids", entry.workgroupSizeIds);
    writeArray(json, "bindings", entry.bindings);
    writeArray(json, "push_constants", entry.pushConstants);
  });
}

void write(OStream &json, const Reflection &module) {
  json.object([&] {
    json.attribute("version",
                   std::to_string(module.majorVersion) + "." + std::to_string(module.minorVersion));
    writeArray(json, "capabilities", module.capabilities);
    writeArray(json, "extensions", module.extensions);
    writeArray(json, "entry_points", module.entryPoints);
    writeArray(json, "spec_constants", module.specConstants);
  });
}

void write(OStream &json, Span<CompiledModule> modules) {
  json.object([&] {
    for (const CompiledModule &module : modules) {
      json.attributeBegin(*text(module.name).getAsString());
      write(json, module.reflection);
      json.attributeEnd();
    }
  });
}

template <class T> std::string document(const T &value) {
  std::string result;
  llvm::raw_string_ostream stream(result);
  OStream json(stream, 2);
  write(json, value);
  return result + '\n';
}

} // namespace

std::string Reflection::json() const { return document(*this); }

std::string reflectionJson(Span<CompiledModule> modules) { return document(modules); }

} // namespace spirule
