// --spirv-attach-target: adds a SPIR-V target to the targets of gpu.modules.
#include "../Pass.h"
#include "generated/ops/GPU.h"
#include "generated/ops/SPIRVTypes.h"
#include "generated/prelude/Builtin.h"
#include "spirv/requirements/Target.h"

#include <charconv>
#include <regex.h>

namespace spirule {
namespace {

constexpr PassOption kOptions[] = {
    {"module", "A regular expression: only modules whose names match it get the target"},
    {"ver", "The SPIR-V version; v1.0 unless given"},
    {"caps", "The capabilities"},
    {"exts", "The extensions"},
    {"client_api", "Metal, OpenCL, Vulkan or WebGPU"},
    {"vendor", "The device's vendor"},
    {"device_type", "CPU, DiscreteGPU, IntegratedGPU or Other"},
    {"device_id", "The device's number"}};

/// A POSIX extended regular expression, as MLIR's option is.
class NamePattern {
public:
  explicit NamePattern(const std::string &text)
      : valid_(regcomp(&compiled_, text.empty() ? ".*" : text.c_str(), REG_EXTENDED | REG_NOSUB) ==
               0) {}
  NamePattern(const NamePattern &) = delete;
  NamePattern &operator=(const NamePattern &) = delete;
  ~NamePattern() {
    if (valid_)
      regfree(&compiled_);
  }

  bool valid() const { return valid_; }
  bool matches(std::string_view name) const {
    return regexec(&compiled_, std::string(name).c_str(), 0, nullptr, 0) == 0;
  }

private:
  regex_t compiled_ = {};
  bool valid_;
};

bool readEnumerant(PassContext &context, const char *option, Int enumeration, Int &number) {
  std::string_view name = context.option(option).value_or("Unknown");
  for (const EnumerantInfo &known :
       context.module.rules.atoms[static_cast<size_t>(enumeration)].enumeration->enumerants)
    if (name == known.name) {
      number = known.value;
      return true;
    }
  return context.fail(kNoLocation, "spirv-attach-target has no " + std::string(option) + " '" +
                                       std::string(name) + "'");
}

/// Null after an error.
Attribute readTarget(PassContext &context) {
  Terms &terms = context.module.terms;
  std::string version(context.option("ver").value_or("v1.0"));
  spirv::TargetRequest request{"#spirv.vce<" + version + ", [], []>", context.list("caps"),
                               context.list("exts")};
  if (std::string fault = spirv::checkRequest(request); !fault.empty()) {
    context.fail(kNoLocation, "spirv-attach-target: " + fault);
    return {};
  }
  TargetEnvAttr target = *terms.as<TargetEnvAttr>(spirv::resolveTarget(terms, request, {}));
  if (!readEnumerant(context, "client_api", enumeration::ClientAPI, target.api) ||
      !readEnumerant(context, "vendor", enumeration::Vendor, target.vendor) ||
      !readEnumerant(context, "device_type", enumeration::DeviceType, target.device))
    return {};
  if (auto text = context.option("device_id")) {
    uint32_t id = 0;
    auto [end, error] = std::from_chars(text->data(), text->data() + text->size(), id);
    if (error != std::errc() || end != text->data() + text->size()) {
      context.fail(kNoLocation, "spirv-attach-target needs a 32-bit number as device_id");
      return {};
    }
    target.deviceId = id;
  }
  return terms.get(target);
}

bool run(PassContext &context) {
  Terms &terms = context.module.terms;
  Body &top = context.module.top;
  NamePattern pattern{std::string(context.option("module").value_or(""))};
  if (!pattern.valid())
    return context.fail(kNoLocation, "spirv-attach-target needs a regular expression as module");
  Attribute target = readTarget(context);
  if (!target)
    return false;
  for (Block block : context.blocks())
    for (Op op : top.ops(block)) {
      if (top.kind(op) != op::gpu_module)
        continue;
      Term &attrs = top[op].attrs;
      auto name = terms.as<StringAttr>(terms.lookup(attrs, key::sym_name));
      if (!name || !pattern.matches(terms.text(name->text)))
        continue;
      Vec<Word> targets;
      if (auto attached = terms.as<ArrayAttr>(terms.lookup(attrs, key::gpu_targets)))
        targets.append(attached->elements.words());
      if (targets.empty() || targets.back() != toWord(target))
        targets.push(toWord(target));
      attrs = terms.with(attrs, key::gpu_targets, terms.get(ArrayAttr{Span<Word>(targets)}));
    }
  return true;
}

} // namespace

SPIRULE_PASS(AttachTarget) = {"spirv-attach-target", "Add a SPIR-V target to each gpu.module",
                              kOptions, run};

} // namespace spirule
