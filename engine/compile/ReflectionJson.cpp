// Reflection as JSON.
#include "compile/Diagnostics.h"

namespace spirule {
namespace {

/// Bytes that are not UTF-8 become U+FFFD.
std::string jsonString(std::string_view text) {
  std::string json = "\"";
  while (!text.empty()) {
    auto lead = static_cast<unsigned char>(text[0]);
    size_t length = utf8Length(text);
    if (length == 0)
      json += "\\ufffd";
    else if (lead < 0x20)
      json += {'\\', 'u', '0', '0', "01"[lead >> 4], "0123456789abcdef"[lead & 15]};
    else
      json.append(lead == '"' || lead == '\\' ? "\\" : "").append(text.substr(0, length));
    text.remove_prefix(length == 0 ? 1 : length);
  }
  return json + '"';
}

/// With an `indent`, each item has a line of its own.
template <class Items, class Show>
std::string array(const Items &items, Show show, const std::string &indent = "") {
  std::string json, before = indent.empty() ? "" : "\n  " + indent;
  for (const auto &item : items)
    json += (json.empty() ? "" : indent.empty() ? ", " : ",") + before + show(item);
  return "[" + json + (json.empty() || indent.empty() ? "" : "\n" + indent) + "]";
}

std::string number(uint32_t value) { return std::to_string(value); }

std::string showBinding(const Binding &binding) {
  return R"({"set": )" + number(binding.set) + R"(, "binding": )" + number(binding.binding) +
         R"(, "kind": )" + jsonString(binding.kind) + R"(, "count": )" + number(binding.count) +
         R"(, "name": )" + jsonString(binding.name) + "}";
}

std::string showPushConstant(const PushConstant &member) {
  return R"({"offset": )" + number(member.offset) + R"(, "size": )" + number(member.size) +
         R"(, "name": )" + jsonString(member.name) + "}";
}

std::string showEntry(const EntryPoint &entry) {
  return "{\n      \"name\": " + jsonString(entry.name) +
         ",\n      \"execution_model\": " + jsonString(entry.executionModel) +
         ",\n      \"workgroup_size\": " + array(entry.workgroupSize, number) +
         ",\n      \"bindings\": " + array(entry.bindings, showBinding, "      ") +
         ",\n      \"push_constants\": " + array(entry.pushConstants, showPushConstant, "      ") +
         "\n    }";
}

} // namespace

std::string Reflection::json() const {
  return "{\n  \"version\": " + jsonString(number(majorVersion) + "." + number(minorVersion)) +
         ",\n  \"capabilities\": " + array(capabilities, jsonString) +
         ",\n  \"extensions\": " + array(extensions, jsonString) +
         ",\n  \"entry_points\": " + array(entryPoints, showEntry, "  ") + "\n}\n";
}

} // namespace spirule
