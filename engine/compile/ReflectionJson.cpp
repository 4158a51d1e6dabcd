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
template <class Number> void write(OStream &json, std::optional<Number> number) {
  number ? json.value(*number) : json.value(nullptr);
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
    if (!binding.format.empty())
      json.attribute("format", binding.format);
  });
}

void write(OStream &json, const PushConstant &member) {
  json.object([&] {
    json.attribute("offset", member.offset);
    json.attribute("size", member.size);
    json.attribute("name", text(member.name));
    json.attribute("scalar", member.scalar);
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

void write(OStream &json, const Parameter &parameter) {
  json.object([&] {
    json.attribute("kind", parameter.kind);
    json.attribute("size", parameter.size);
    json.attribute("name", text(parameter.name));
  });
}

void write(OStream &json, const Place &place) {
  using In = Place::In;
  constexpr const char *kNames[] = {"type",      "binding", "push_constants", "parameter",
                                    "workgroup", "length",  "sizes"};
  json.object([&] {
    json.attribute("in", kNames[static_cast<size_t>(place.in)]);
    if (place.in == In::Type)
      json.attribute("value", place.value);
    if (place.in == In::Binding) {
      json.attribute("set", place.set);
      json.attribute("binding", place.binding);
    }
    if (place.size != 0) {
      json.attribute("offset", place.offset);
      json.attribute("size", place.size);
    }
    if (place.in == In::Parameter)
      json.attribute("index", place.index);
  });
}

void write(OStream &json, const Argument &argument);
void write(OStream &json, const EntryPoint &entry);

template <class T> void writeMember(OStream &json, llvm::StringRef key, const T &value) {
  json.attributeBegin(key);
  write(json, value);
  json.attributeEnd();
}

template <class Items> void writeArray(OStream &json, llvm::StringRef key, const Items &items) {
  json.attributeArray(key, [&] {
    for (const auto &item : items)
      write(json, item);
  });
}

void write(OStream &json, const Argument &argument) {
  json.object([&] {
    json.attribute("type", text(argument.type));
    json.attribute("element", argument.element);
    writeArray(json, "element_shape", argument.elementShape);
    json.attribute("scalar", argument.scalar);
    json.attribute("scalar_bits", argument.scalarBits);
    writeMember(json, "data", argument.data);
    if (!argument.isMemRef)
      return;
    writeArray(json, "shape", argument.shape);
    writeMember(json, "offset", argument.offset);
    writeArray(json, "sizes", argument.sizes);
    writeArray(json, "strides", argument.strides);
    if (!argument.imageAxes.empty())
      writeArray(json, "image_axes", argument.imageAxes);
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
    if (entry.arguments)
      writeArray(json, "arguments", *entry.arguments);
    if (entry.executionModel == "Kernel")
      writeArray(json, "parameters", entry.parameters);
    json.attribute("workgroup_memory", entry.workgroupMemory);
    writeMember(json, "subgroup_size",
                entry.subgroupSize != 0 ? std::optional(entry.subgroupSize) : std::nullopt);
    if (entry.executionModel != "Kernel")
      json.attributeObject("vulkan_limits", [&] {
        for (const auto &[name, least] : entry.vulkanLimits)
          json.attribute(name, least);
      });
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
    if (const std::optional<VulkanNeeds> &needs = module.vulkan)
      json.attributeObject("vulkan", [&] {
        json.attribute("version", "1." + std::to_string(needs->minorVersion));
        writeArray(json, "extensions", needs->extensions);
        writeArray(json, "features", needs->features);
        writeArray(json, "properties", needs->properties);
        writeArray(json, "unknown", needs->unknown);
      });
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
