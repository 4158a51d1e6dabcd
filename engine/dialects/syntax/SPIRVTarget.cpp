// The irregular syntax of the attributes that describe a target and an interface.
#include "dialects/syntax/SPIRV.h"
#include "generated/grammar/SPIRVGrammar.h"
#include "generated/ops/SPIRVTypes.h"
#include "generated/prelude/Builtin.h"

#include <algorithm>

namespace spirule::text {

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

template <class Ctor> static Attribute parseNested(Parser &parser, std::string_view what) {
  Location location = parser.here();
  Attribute attribute = parser.attribute();
  if (!parser.terms.is<Ctor>(attribute))
    parser.fail(location, "expected " + std::string(what));
  return attribute;
}

void parseSpirvVersion(Parser &parser, Int &minor) {
  Location location = parser.here();
  std::string_view version = parser.optionalKeyword();
  if (version.size() != 4 || !version.starts_with("v1.") || version[3] < '0' || version[3] > '6')
    parser.fail(location, "expected a version from v1.0 to v1.6");
  minor = version[3] - '0';
}

void printSpirvVersion(Printer &printer, Int minor) { printer << "v1." << minor; }

Attribute limitsOf(Parser &parser, Span<NamedAttr> entries) {
  Terms &terms = parser.terms;
  std::vector<NamedAttr> kept;
  for (NamedAttr entry : entries) {
    const Limit *limit = std::ranges::find(kLimits, terms.text(entry.name), &Limit::name);
    auto number = terms.as<IntAttr>(entry.value);
    if (limit != std::end(kLimits) && limit->isInteger == number.has_value() &&
        !(number && number->value == limit->byDefault))
      kept.push_back(entry);
  }
  return terms.get(ResourceLimitsAttr{terms.dict(kept)});
}

Term parseSpirvLimits(Parser &parser) {
  std::vector<NamedAttr> entries;
  parser.list('<', '>', [&] {
    const Limit *limit = std::ranges::find(kLimits, parser.peekKeyword(), &Limit::name);
    if (limit == std::end(kLimits))
      parser.expected("the name of a limit");
    Str key = parser.terms.string(parser.keyword());
    parser.expect('=');
    entries.push_back(
        {key, limit->isInteger
                  ? parser.integerAttr(parseBounded(parser, INT32_MIN, INT32_MAX, "a limit"), 32)
                  : parseNested<ArrayAttr>(parser, "an array")});
  });
  return limitsOf(parser, entries);
}

Term parseSpirvTarget(Parser &parser) {
  parser.expect('<');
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
  target.limits = parser.peek() == '{'
                      ? parseOldLimits(parser)
                      : parseNested<ResourceLimitsAttr>(parser, "#spirv.resource_limits");
  parser.expect('>');
  return parser.terms.get(target);
}

// `, StorageBuffer`, or nothing.
void parseSpirvStorage(Parser &parser, Attribute &storage) {
  if (parser.accept(','))
    storage = parser.enumAttr(enumeration::StorageClass);
}

void printSpirvStorage(Printer &printer, Attribute storage) {
  if (auto held = printer.terms.as<EnumAttr>(storage))
    (printer << ", ").enumerant(enumeration::StorageClass, held->value);
}

void printSpirvLimits(Printer &printer, Term term) {
  const Terms &terms = printer.terms;
  Term entries = ResourceLimitsAttr::read(terms, term).entries;
  printer << '<';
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
  printer << '>';
}

void printSpirvTarget(Printer &printer, Term term) {
  TargetEnvAttr target = TargetEnvAttr::read(printer.terms, term);
  printer << '<' << target.vce;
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
  printer << ", " << target.limits << '>';
}

} // namespace spirule::text
