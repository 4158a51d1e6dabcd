// The primitives behind the requirement rules: the grammar's entries, and needs in words.
#include "spirv/requirements/Needs.h"

#include "generated/rules/requirements/Ops.h"
#include "generated/rules/requirements/Target.h"
#include "spirv/grammar/Grammar.h"

#include <algorithm>
#include <vector>

namespace spirule {
namespace {

using grammar::Kind;

/// Calls `visit` with each word of an availability after its versions.
template <class Visit> void forEachName(std::string_view availability, Visit &&visit) {
  for (size_t at = availability.find(' '); at != std::string_view::npos;) {
    size_t next = availability.find(' ', at + 1);
    visit(availability.substr(at + 1, next == std::string_view::npos ? next : next - at - 1));
    at = next;
  }
}

/// From `1.3 Int8 SPV_KHR_x`, `1.0-1.3 Kernel`, `never ...` or nothing.
Term parseEntry(Terms &terms, std::string_view availability) {
  Int since = 0, until = -1;
  if (availability.size() >= 3)
    since = availability[0] == '1' ? availability[2] - '0' : -1;
  if (availability.size() >= 7 && availability[3] == '-')
    until = availability[6] - '0';
  Vec<Word> capabilities, extensions;
  forEachName(availability, [&](std::string_view name) {
    const grammar::Entry *capability =
        name.starts_with("SPV_") ? nullptr : grammar::findEnumerant(Kind::Capability, name);
    if (capability)
      capabilities.push(capability->number);
    else
      extensions.push(toWord(terms.string(name)));
  });
  return terms.get(Listed{since, until, Span<Word>(capabilities), Span<Word>(extensions)});
}

void addOnce(Vec<Word> &capabilities, Word capability) {
  if (std::find(capabilities.begin(), capabilities.end(), capability) == capabilities.end())
    capabilities.push(capability);
}

std::string describeAll(Rewriter &rewriter, List<Term> needs, const char *joint) {
  std::vector<std::string> parts;
  for (Term need : needs) {
    std::string part = spirv::describeUnmet(rewriter, need);
    if (!part.empty() && std::find(parts.begin(), parts.end(), part) == parts.end())
      parts.push_back(std::move(part));
  }
  std::string text;
  for (const std::string &part : parts)
    text += (text.empty() ? "" : joint) + part;
  return text;
}

std::string describeCapability(Rewriter &rewriter, Int capability) {
  std::string text = "capability " + std::string(spirv::capabilityName(capability));
  Term offered, restsOn;
  if (!hook::TargetCapabilities(rewriter, offered) || !hook::RestsOn(rewriter, capability, restsOn))
    return text;
  for (Int member : CapabilityClosure::read(rewriter.terms, offered).members)
    if (member == capability)
      return spirv::describeUnmet(rewriter, restsOn) + " for " + text;
  return text;
}

} // namespace

bool spirv::meets(Rewriter &rewriter, Term need) {
  bool met = false;
  return hook::Meets(rewriter, need, met) && met;
}

std::string_view spirv::capabilityName(Int capability) {
  const grammar::Entry *entry =
      grammar::findEnumerant(Kind::Capability, static_cast<uint32_t>(capability));
  return entry ? entry->name() : "?";
}

void spirv::addImplied(Vec<Word> &capabilities) {
  // What one capability implies stays together, as in MLIR's lists.
  uint32_t listed = capabilities.size(), next = listed;
  auto expand = [&](Word capability) {
    if (const auto *entry =
            grammar::findEnumerant(Kind::Capability, static_cast<uint32_t>(capability)))
      for (uint32_t implied : entry->capabilities())
        addOnce(capabilities, implied);
  };
  for (uint32_t i = 0; i < listed; ++i) {
    expand(capabilities[i]);
    while (next < capabilities.size())
      expand(capabilities[next++]);
  }
}

std::string spirv::describeUnmet(Rewriter &rewriter, Term need) {
  const Terms &terms = rewriter.terms;
  if (meets(rewriter, need))
    return {};
  switch (terms.ctor(need)) {
  case NeedVersion::kId:
    return "SPIR-V 1." + std::to_string(terms.as<NeedVersion>(need)->minor);
  case NeedAtMostVersion::kId:
    return "a version of at most 1." + std::to_string(terms.as<NeedAtMostVersion>(need)->minor);
  case NeedCapability::kId:
    return describeCapability(rewriter, terms.as<NeedCapability>(need)->capability);
  case NeedExtension::kId:
    return "extension " + std::string(terms.text(terms.as<NeedExtension>(need)->extension));
  case NeedOldTarget::kId:
    return {};
  case NeedOtherAPI::kId:
    return std::string(terms.text(terms.as<NeedOtherAPI>(need)->what));
  case NeedLimit::kId: {
    NeedLimit limit = NeedLimit::read(terms, need);
    return "a " + std::string(terms.text(limit.name)) + " of " + std::to_string(limit.amount) +
           (limit.axis < 0 ? "" : std::string(" along ") + "xyz"[limit.axis]);
  }
  case Provided::kId:
    return describeUnmet(rewriter, terms.as<Provided>(need)->need);
  case AllOf::kId:
    return describeAll(rewriter, terms.as<AllOf>(need)->needs, ", and ");
  default:
    List<Term> alternatives = terms.as<AnyOf>(need)->needs;
    return alternatives.empty() ? "a type that SPIR-V does not have"
                                : describeAll(rewriter, alternatives, " or ");
  }
}

bool prim::Unmet(Rewriter &rewriter, Term need) {
  if (rewriter.tracing())
    rewriter.because("the target lacks " + spirv::describeUnmet(rewriter, need));
  return false;
}

bool prim::AlwaysThere(Rewriter &rewriter, Int kind) {
  return *rewriter.rules.ops[static_cast<size_t>(kind)].availability == '\0';
}

Term prim::EntryOfOp(Rewriter &rewriter, Int kind) {
  return parseEntry(rewriter.terms, rewriter.rules.ops[static_cast<size_t>(kind)].availability);
}

List<Term> prim::EntriesOfEnumerant(Rewriter &rewriter, Term enumerant) {
  Terms &terms = rewriter.terms;
  const EnumInfo &info =
      *rewriter.rules.atoms[static_cast<size_t>(terms.field(enumerant, 0))].enumeration;
  Kind kind{};
  if (!grammar::findKind(info.name, kind))
    return {};
  auto number = static_cast<uint32_t>(terms.field(enumerant, 1));
  Term entries[32];
  size_t count = 0;
  auto add = [&](uint32_t value) {
    if (const grammar::Entry *entry = grammar::findEnumerant(kind, value))
      entries[count++] = parseEntry(terms, entry->availability());
  };
  if (grammar::category(kind) != grammar::Category::Mask)
    add(number);
  else
    for (; number != 0; number &= number - 1)
      add(number & -number);
  return rewriter.list(Span<Term>(entries, count));
}

Term prim::ClosureOfNames(Rewriter &rewriter, List<Term> names) {
  Vec<Word> capabilities;
  for (Str name : names)
    if (const auto *entry = grammar::findEnumerant(Kind::Capability, rewriter.terms.text(name)))
      addOnce(capabilities, entry->number);
  spirv::addImplied(capabilities);
  return rewriter.terms.get(CapabilityClosure{Span<Word>(capabilities)});
}

List<Term> prim::KeysOf(Rewriter &rewriter, Term dictionary) {
  const Terms &terms = rewriter.terms;
  uint32_t count = terms.entryCount(dictionary);
  Word *keys = rewriter.scratch(count);
  for (uint32_t i = 0; i < count; ++i)
    keys[i] = toWord(terms.entry(dictionary, i).name);
  std::sort(keys, keys + count, [&](Word a, Word b) {
    return terms.text(fromWord<Str>(a)) < terms.text(fromWord<Str>(b));
  });
  return Span<Word>(keys, count);
}

bool prim::DecorationNamed(Rewriter &rewriter, Term key, Int &decoration) {
  const grammar::Entry *entry = grammar::findDecoration(rewriter.terms.text(key));
  if (entry)
    decoration = entry->number;
  return entry != nullptr;
}

bool prim::BuiltInNamed(Rewriter &rewriter, Term name, Int &builtIn) {
  const grammar::Entry *entry = grammar::findEnumerant(Kind::BuiltIn, rewriter.terms.text(name));
  if (entry)
    builtIn = entry->number;
  return entry != nullptr;
}

} // namespace spirule
