// The text of the spirv dialect's attributes.
#include "dialects/syntax/SPIRV.h"
#include "generated/grammar/SPIRVGrammar.h"
#include "generated/ops/SPIRVTypes.h"
#include "generated/prelude/Builtin.h"

#include <algorithm>

namespace spirule::text::spirv {
namespace {

/// The limits of #spirv.resource_limits, in the order in which they are printed.
struct Limit {
  std::string_view name;
  bool isInteger;
  Int byDefault;
};
constexpr Limit kLimits[] = {{"max_compute_shared_memory_size", true, 16384},
                             {"max_compute_workgroup_invocations", true, 128},
                             {"max_compute_workgroup_size", false, 0},
                             {"subgroup_size", true, 32},
                             {"min_subgroup_size", true, kDynamic},
                             {"max_subgroup_size", true, kDynamic},
                             {"cooperative_matrix_properties_khr", false, 0},
                             {"cooperative_matrix_properties_nv", false, 0}};

/// `name = value, ...` before `close`. `field(name)` reads a value, or gives false for a wrong
/// name.
template <class Field> void parseFields(Parser &parser, char close, Field &&field) {
  if (parser.peek() == close)
    return;
  parser.commaSeparated([&] {
    Location location = parser.here();
    std::string_view name = parser.keyword();
    parser.expect('=');
    if (!field(name))
      parser.fail(location, "this attribute has no field '" + std::string(name) + "'");
  });
}

Int parseInt32(Parser &parser) { return parseBounded(parser, INT32_MIN, INT32_MAX, "this number"); }

/// For a number that an old spelling holds in an attribute, of any type.
Int checkInt32(Parser &parser, Location location, Int number) {
  if (number < INT32_MIN || number > INT32_MAX)
    parser.fail(location, "a number here does not fit 32 bits");
  return number;
}

template <class Ctor> Attribute parseNested(Parser &parser, std::string_view what) {
  Location location = parser.here();
  Attribute attribute = parser.attribute();
  if (!parser.terms.is<Ctor>(attribute))
    parser.fail(location, "expected " + std::string(what));
  return attribute;
}

Attribute parseVce(Parser &parser) {
  Location location = parser.here();
  std::string_view version = parser.optionalKeyword();
  if (version.size() != 4 || !version.starts_with("v1.") || version[3] < '0' || version[3] > '6')
    parser.fail(location, "expected a version from v1.0 to v1.6");
  std::vector<Word> lists[2];
  for (std::vector<Word> &names : lists) {
    parser.expect(',');
    parser.list('[', ']', [&] { names.push_back(toWord(parser.terms.string(parser.keyword()))); });
  }
  return parser.terms.get(VceAttr{version[3] - '0', Span<Word>(lists[0]), Span<Word>(lists[1])});
}

Attribute parseLimits(Parser &parser) {
  std::vector<NamedAttr> entries;
  parseFields(parser, '>', [&](std::string_view name) {
    const Limit *limit = std::find_if(std::begin(kLimits), std::end(kLimits),
                                      [&](const Limit &known) { return known.name == name; });
    if (limit == std::end(kLimits))
      return false;
    Str key = parser.terms.string(name);
    if (!limit->isInteger)
      entries.push_back({key, parseNested<ArrayAttr>(parser, "an array")});
    else if (Int number = parseInt32(parser); number != limit->byDefault)
      entries.push_back({key, parser.integerAttr(number, 32)});
    return true;
  });
  return parser.terms.get(ResourceLimitsAttr{parser.terms.dict(entries)});
}

Attribute parseTargetEnv(Parser &parser) {
  TargetEnvAttr target{.vce = parseNested<VceAttr>(parser, "#spirv.vce"), .deviceId = -1};
  parser.expect(',');
  if (parser.accept("api")) {
    parser.expect('=');
    target.api = parser.enumerant(enumeration::ClientAPI);
    parser.expect(',');
  }
  if (!parser.peekKeyword().empty()) {
    target.vendor = parser.enumerant(enumeration::Vendor);
    if (parser.accept(':')) {
      target.device = parser.enumerant(enumeration::DeviceType);
      if (parser.accept(':'))
        target.deviceId = parseBounded(parser, 0, UINT32_MAX, "a device id");
    }
    parser.expect(',');
  }
  if (parser.peek() != '{') {
    target.limits = parseNested<ResourceLimitsAttr>(parser, "#spirv.resource_limits");
    return parser.terms.get(target);
  }
  // Old texts have a dictionary. Its integers are the limits that rules read.
  Location location = parser.here();
  Term old = parser.optionalDictionary(), entries;
  for (const Limit &limit : kLimits) {
    Str key = parser.terms.string(limit.name);
    auto number = parser.terms.as<IntAttr>(parser.terms.lookup(old, key));
    if (limit.isInteger && number && number->value != limit.byDefault)
      entries = parser.terms.with(
          entries, key, parser.integerAttr(checkInt32(parser, location, number->value), 32));
  }
  target.limits = parser.terms.get(ResourceLimitsAttr{entries});
  return parser.terms.get(target);
}

Attribute parseEntryPointAbi(Parser &parser) {
  EntryPointAbiAttr abi;
  std::vector<Word> sizes;
  parseFields(parser, '>', [&](std::string_view name) {
    if (name == "workgroup_size") {
      parser.list('[', ']', [&] { sizes.push_back(parseInt32(parser)); });
    } else if (name == "local_size") {
      Location location = parser.here();
      List<Int> old =
          parser.terms.as<DenseAttr>(parseNested<DenseAttr>(parser, "dense<...>"))->elements;
      for (Int i = 0; i < 3 && !old.empty(); ++i)
        sizes.push_back(checkInt32(parser, location, old[std::min(i, old.size() - 1)]));
    } else if (name == "subgroup_size" || name == "target_width") {
      (name == "target_width" ? abi.targetWidth : abi.subgroupSize) = parseInt32(parser);
    } else {
      return false;
    }
    return true;
  });
  abi.workgroupSize = Span<Word>(sizes);
  return parser.terms.get(abi);
}

Attribute parseInterfaceVarAbi(Parser &parser) {
  parser.expect('(');
  Int set = parseBounded(parser, 0, UINT32_MAX, "a descriptor set");
  parser.expect(',');
  Int binding = parseBounded(parser, 0, UINT32_MAX, "a binding");
  parser.expect(')');
  Attribute storage = parser.accept(',') ? parser.enumAttr(enumeration::StorageClass) : Attribute{};
  return parser.terms.get(InterfaceVarAbiAttr{set, binding, storage});
}

Attribute parseLinkage(Parser &parser) {
  LinkageAttr linkage{.linkage = -1};
  bool named = false;
  parseFields(parser, '>', [&](std::string_view name) {
    named |= name == "linkage_name";
    if (name == "linkage_name")
      linkage.name = parser.string();
    else if (name == "linkage_type")
      linkage.linkage = parser.enumerant(enumeration::LinkageType);
    return name == "linkage_name" || name == "linkage_type";
  });
  if (!named || linkage.linkage < 0)
    parser.expected("both linkage_name and linkage_type");
  return parser.terms.get(linkage);
}

template <class Ctor> Attribute parseCacheControl(Parser &parser) {
  constexpr bool kLoads = Ctor::kId == LoadCacheControlAttr::kId;
  Ctor cache;
  parseFields(parser, '>', [&](std::string_view name) {
    if (name == "cache_level")
      cache.level = parseBounded(parser, 0, UINT32_MAX, "a cache level");
    else if (name == (kLoads ? "load_cache_control" : "store_cache_control"))
      cache.control =
          parser.enumerant(kLoads ? enumeration::LoadCacheControl : enumeration::StoreCacheControl);
    else
      return false;
    return true;
  });
  return parser.terms.get(cache);
}

struct AttributeSyntax {
  std::string_view mnemonic;
  Attribute (*parse)(Parser &);
};
constexpr AttributeSyntax kAttributes[] = {
    {"vce", parseVce},
    {"target_env", parseTargetEnv},
    {"resource_limits", parseLimits},
    {"entry_point_abi", parseEntryPointAbi},
    {"interface_var_abi", parseInterfaceVarAbi},
    {"linkage_attributes", parseLinkage},
    {"cache_control_load_intel", parseCacheControl<LoadCacheControlAttr>},
    {"cache_control_store_intel", parseCacheControl<StoreCacheControlAttr>}};

void printVce(Printer &printer, const VceAttr &vce) {
  printer << "#spirv.vce<v1." << vce.version;
  for (List<Term> names : {vce.capabilities, vce.extensions}) {
    printer << ", [";
    printer.commaSeparated(names, [&](Str name) { printer << printer.terms.text(name); });
    printer << ']';
  }
}

void printLimits(Printer &printer, Term entries) {
  const Terms &terms = printer.terms;
  printer << "#spirv.resource_limits<";
  const char *separator = "";
  for (const Limit &limit : kLimits) {
    for (uint32_t i = 0; i < terms.entryCount(entries); ++i) {
      NamedAttr entry = terms.entry(entries, i);
      if (terms.text(entry.name) != limit.name)
        continue;
      printer << separator << limit.name << " = ";
      printer.attributeWithoutType(entry.value);
      separator = ", ";
    }
  }
}

void printTargetEnv(Printer &printer, const TargetEnvAttr &target) {
  printer << "#spirv.target_env<" << target.vce;
  if (target.api != enumerant::ClientAPI_Unknown)
    (printer << ", api=").enumerant(enumeration::ClientAPI, target.api);
  if (target.vendor != enumerant::Vendor_Unknown) {
    (printer << ", ").enumerant(enumeration::Vendor, target.vendor);
    if (target.device != enumerant::DeviceType_Unknown) {
      (printer << ':').enumerant(enumeration::DeviceType, target.device);
      if (target.deviceId >= 0)
        printer << ':' << target.deviceId;
    }
  }
  printer << ", " << target.limits;
}

void printEntryPointAbi(Printer &printer, const EntryPointAbiAttr &abi) {
  printer << "#spirv.entry_point_abi<";
  const char *separator = "";
  if (!abi.workgroupSize.empty()) {
    printer << "workgroup_size = [" << abi.workgroupSize.words() << ']';
    separator = ", ";
  }
  if (abi.subgroupSize != 0) {
    printer << separator << "subgroup_size = " << abi.subgroupSize;
    separator = ", ";
  }
  if (abi.targetWidth != 0)
    printer << separator << "target_width = " << abi.targetWidth;
}

} // namespace

Attribute parseAttribute(Parser &parser, std::string_view mnemonic) {
  for (const AttributeSyntax &syntax : kAttributes) {
    if (syntax.mnemonic != mnemonic)
      continue;
    parser.expect('<');
    Attribute attribute = syntax.parse(parser);
    parser.expect('>');
    return attribute;
  }
  return {};
}

bool printAttribute(Printer &printer, Attribute attribute) {
  const Terms &terms = printer.terms;
  if (auto vce = terms.as<VceAttr>(attribute)) {
    printVce(printer, *vce);
  } else if (auto limits = terms.as<ResourceLimitsAttr>(attribute)) {
    printLimits(printer, limits->entries);
  } else if (auto target = terms.as<TargetEnvAttr>(attribute)) {
    printTargetEnv(printer, *target);
  } else if (auto entry = terms.as<EntryPointAbiAttr>(attribute)) {
    printEntryPointAbi(printer, *entry);
  } else if (auto variable = terms.as<InterfaceVarAbiAttr>(attribute)) {
    printer << "#spirv.interface_var_abi<(" << variable->set << ", " << variable->binding << ')';
    if (auto storage = terms.as<EnumAttr>(variable->storage))
      (printer << ", ").enumerant(enumeration::StorageClass, storage->value);
  } else if (auto linkage = terms.as<LinkageAttr>(attribute)) {
    (printer << "#spirv.linkage_attributes<linkage_name = ").quoted(terms.text(linkage->name));
    printer << ", linkage_type = ";
    printer.enumerant(enumeration::LinkageType, linkage->linkage, EnumStyle::Angled);
  } else if (auto load = terms.as<LoadCacheControlAttr>(attribute)) {
    printer << "#spirv.cache_control_load_intel<cache_level = " << load->level;
    (printer << ", load_cache_control = ").enumerant(enumeration::LoadCacheControl, load->control);
  } else if (auto store = terms.as<StoreCacheControlAttr>(attribute)) {
    printer << "#spirv.cache_control_store_intel<cache_level = " << store->level;
    (printer << ", store_cache_control = ")
        .enumerant(enumeration::StoreCacheControl, store->control);
  } else {
    return false;
  }
  printer << '>';
  return true;
}

} // namespace spirule::text::spirv
