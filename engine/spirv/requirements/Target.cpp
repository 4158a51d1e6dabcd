// Named targets, and targets from the command line and from a module's attributes.
#include "spirv/requirements/Target.h"

#include "generated/ops/SPIRVControl.h"
#include "generated/ops/SPIRVTypes.h"
#include "generated/rules/requirements/Target.h"
#include "generated/rules/webgpu/Target.h"
#include "spirv/grammar/Grammar.h"
#include "spirv/requirements/Needs.h"

#include <algorithm>

namespace spirule::spirv {
namespace {

constexpr int kNewestVersion = 6;

struct Offer {
  Int version = 0;
  std::vector<std::string> capabilities = {}, extensions = {};
};

/// What every device of an environment has. Each also has what `extends` does, but its extension.
struct NamedTarget {
  std::string_view name, extends;
  int version;
  std::string_view capabilities, extensions;
};

constexpr NamedTarget kNamedTargets[] = {
    {"vulkan1.0", "", 0,
     "Shader,InputAttachment,Image1D,ImageBuffer,ImageQuery,DerivativeControl,"
     "StorageImageExtendedFormats",
     "SPV_KHR_storage_buffer_storage_class"},
    {"vulkan1.1", "vulkan1.0", 3, "DeviceGroup,MultiView,GroupNonUniform", ""},
    {"vulkan1.2", "vulkan1.1", 5, "ShaderNonUniform", ""},
    {"vulkan1.3", "vulkan1.2", 6,
     "PhysicalStorageBufferAddresses,VulkanMemoryModel,VulkanMemoryModelDeviceScope,DotProduct,"
     "DotProductInputAll,DotProductInput4x8BitPacked,DemoteToHelperInvocation",
     ""},
    {"vulkan1.4", "vulkan1.3", 6,
     "Int8,Int16,StorageBuffer8BitAccess,StorageBuffer16BitAccess,VariablePointers,"
     "GroupNonUniformRotateKHR,SignedZeroInfNanPreserve,FloatControls2",
     "SPV_KHR_subgroup_rotate,SPV_KHR_float_controls2"},
    {"webgpu", "", 3, "Shader,Image1D,ImageQuery,DerivativeControl,StorageImageExtendedFormats",
     "SPV_KHR_storage_buffer_storage_class"},
    {"opencl1.2", "", 0, "Kernel,Addresses,Linkage,Int8,Int16,Int64,Float16Buffer,Vector16", ""},
    {"opencl2.0", "opencl1.2", 0, "GenericPointer,Groups,DeviceEnqueue,Pipes", ""},
    {"opencl2.1", "opencl2.0", 0, "", ""},
    {"opencl2.2", "opencl2.1", 2, "SubgroupDispatch,PipeStorage", ""},
    // It made optional all that OpenCL 2 added.
    {"opencl3.0", "opencl1.2", 2, "", ""},
};

bool isName(std::string_view text) {
  return !text.empty() && std::all_of(text.begin(), text.end(), [](char c) {
    return c == '_' || (c >= '0' && c <= '9') || ((c | ' ') >= 'a' && (c | ' ') <= 'z');
  });
}

/// False if an item is no name.
bool addNames(std::string_view list, std::vector<std::string> &names) {
  while (!list.empty()) {
    size_t comma = std::min(list.find(','), list.size());
    names.emplace_back(list.substr(0, comma));
    if (!isName(names.back()))
      return false;
    list.remove_prefix(std::min(comma + 1, list.size()));
  }
  return true;
}

bool consume(std::string_view &text, std::string_view prefix) {
  if (!text.starts_with(prefix))
    return false;
  text.remove_prefix(prefix.size());
  return true;
}

bool consumeMinor(std::string_view &text, Int &version) {
  if (text.empty() || text[0] < '0' || text[0] > '0' + kNewestVersion)
    return false;
  version = text[0] - '0';
  text.remove_prefix(1);
  return true;
}

bool consumeList(std::string_view &text, std::vector<std::string> &names) {
  if (!consume(text, ",["))
    return false;
  size_t end = text.find(']');
  if (end == std::string_view::npos || !addNames(text.substr(0, end), names))
    return false;
  text.remove_prefix(end + 1);
  return true;
}

bool addNamedTarget(std::string_view name, Offer &offer) {
  for (const NamedTarget &target : kNamedTargets) {
    if (target.name != name)
      continue;
    addNamedTarget(target.extends, offer);
    offer.version = target.version;
    offer.extensions.clear();
    return addNames(target.capabilities, offer.capabilities) &&
           addNames(target.extensions, offer.extensions);
  }
  return false;
}

bool parseEnvironment(std::string compact, Offer &offer) {
  std::erase_if(compact, [](char c) { return c == ' ' || (c >= '\t' && c <= '\r'); });
  std::string_view text = compact;
  if (consume(text, "spv1.")) {
    offer.capabilities = {"Shader"};
    return consumeMinor(text, offer.version) && text.empty();
  }
  if (consume(text, "#spirv.vce<v1.") || consume(text, "#spv.vce<v1."))
    return consumeMinor(text, offer.version) && consumeList(text, offer.capabilities) &&
           consumeList(text, offer.extensions) && text == ">";
  return addNamedTarget(text, offer);
}

void addStrings(Terms &terms, const std::vector<std::string> &names, Vec<Word> &strings) {
  for (const std::string &name : names)
    if (Word string = toWord(terms.string(name));
        std::find(strings.begin(), strings.end(), string) == strings.end())
      strings.push(string);
}

} // namespace

std::string checkRequest(const TargetRequest &request) {
  if (Offer offer; !request.environment.empty() && !parseEnvironment(request.environment, offer))
    return "unknown target '" + request.environment +
           "'; use vulkan1.0 to vulkan1.4, spv1.0 to spv1.6, opencl1.2, opencl2.0 to opencl2.2, "
           "opencl3.0, webgpu, or a whole #spirv.vce<v1.3, [Shader], []>";
  for (const auto *names : {&request.capabilities, &request.extensions})
    for (const std::string &name : *names)
      if (!isName(name))
        return "'" + name + "' cannot be the name of a capability or an extension";
  return {};
}

Attribute targetOfVce(Terms &terms, Attribute vce) {
  return terms.get(TargetEnvAttr{vce, enumerant::ClientAPI_Unknown, enumerant::Vendor_Unknown,
                                 enumerant::DeviceType_Unknown, -1,
                                 terms.get(ResourceLimitsAttr{})});
}

Attribute resolveTarget(Terms &terms, const TargetRequest &request, Attribute ofFile) {
  Vec<Word> capabilities, extensions;
  Offer offer;
  auto kept = request.environment.empty() ? terms.as<TargetEnvAttr>(ofFile) : std::nullopt;
  if (kept) {
    VceAttr vce = *terms.as<VceAttr>(kept->vce);
    offer.version = vce.version;
    capabilities.append(vce.capabilities.words());
    extensions.append(vce.extensions.words());
  } else {
    parseEnvironment(request.environment.empty() ? "vulkan1.1" : request.environment, offer);
  }
  addStrings(terms, offer.capabilities, capabilities);
  addStrings(terms, request.capabilities, capabilities);
  addStrings(terms, offer.extensions, extensions);
  addStrings(terms, request.extensions, extensions);
  Attribute vce =
      terms.get(VceAttr{offer.version, Span<Word>(capabilities), Span<Word>(extensions)});
  TargetEnvAttr target = kept ? *kept : TargetEnvAttr::read(terms, targetOfVce(terms, vce));
  target.vce = vce;
  if (request.environment.starts_with("vulkan"))
    target.api = enumerant::ClientAPI_Vulkan;
  else if (request.environment == "webgpu")
    target.api = enumerant::ClientAPI_WebGPU;
  return terms.get(target);
}

Attribute targetToCompileFor(Rewriter &rewriter, const Module &module, Op holder, Attribute ofFile,
                             const TargetRequest &request, Reports &reports) {
  Terms &terms = rewriter.terms;
  const Body &top = module.top;
  bool fileDecides = request.environment.empty();
  Attribute ofFunctions;
  if (Block block = top.entry(top.regions(holder)[0]); block && fileDecides)
    for (Op op : top.ops(block)) {
      Attribute own = top.kind(op) == node::Unit
                          ? terms.lookup(top[op].attrs, key::spirv_target_env)
                          : Attribute{};
      if (!terms.is<TargetEnvAttr>(own))
        continue;
      if (ofFunctions && own != ofFunctions) {
        reports.push_back({Severity::Error,
                           top[op].location,
                           "this function has another spirv.target_env than an earlier one",
                           {"a binary has one target; choose it with --target-env"}});
        return {};
      }
      ofFile = ofFunctions = own;
    }

  Attribute target = resolveTarget(terms, request, ofFile);
  // What a module `requires` may have been printed from a binary for any API.
  Attribute required = terms.lookup(top[holder].attrs, key::vce_triple);
  if (fileDecides && !(required && ofFile == targetOfVce(terms, required))) {
    rewriter.setTarget(target);
    TargetEnvAttr environment = TargetEnvAttr::read(terms, target);
    if (bool could = false; hook::CouldBeVulkan(rewriter, could) && could)
      environment.api = enumerant::ClientAPI_Vulkan;
    target = terms.get(environment);
  }
  return checkTarget(rewriter, target, top[holder].location, reports) ? target : Attribute{};
}

Attribute targetInside(Rewriter &rewriter, Term attrs, Attribute outer) {
  if (Attribute own; hook::OwnTarget(rewriter, attrs, own))
    return own;
  Attribute required = rewriter.terms.lookup(attrs, key::vce_triple);
  return !outer && rewriter.terms.is<VceAttr>(required) ? targetOfVce(rewriter.terms, required)
                                                        : outer;
}

bool isWebGpu(Rewriter &rewriter, Attribute target) {
  auto environment = rewriter.terms.as<TargetEnvAttr>(target);
  return environment && environment->api == enumerant::ClientAPI_WebGPU;
}

bool checkTarget(Rewriter &rewriter, Attribute target, Location location, Reports &reports) {
  Terms &terms = rewriter.terms;
  auto environment = terms.as<TargetEnvAttr>(target);
  if (!environment)
    return true;
  rewriter.setTarget(target);
  std::string faults;
  for (Str name : VceAttr::read(terms, environment->vce).capabilities) {
    if (bool is = false;
        isWebGpu(rewriter, target) && hook::IsInWebGPU(rewriter, name, is) && !is) {
      reports.push_back(
          {Severity::Error, location, "WebGPU has no capability " + std::string(terms.text(name))});
      return false;
    }
    const grammar::Entry *entry =
        grammar::findEnumerant(grammar::Kind::Capability, terms.text(name));
    if (!entry)
      continue;
    std::string fault = describeUnmet(rewriter, terms.get(NeedCapability{entry->number}));
    if (!fault.empty())
      faults += (faults.empty() ? "" : "; and ") + fault;
  }
  if (!faults.empty())
    reports.push_back({Severity::Warning, location,
                       "the target lists a capability that it cannot use: it lacks " + faults});
  return true;
}

} // namespace spirule::spirv
