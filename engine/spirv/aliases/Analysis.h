// Which variables share a binding, how they are used, and which variable will stand for them all.
#pragma once

#include "spirule/ir/Module.h"
#include "spirule/rewrite/Rewriter.h"

#include <set>
#include <unordered_map>
#include <utility>

namespace spirule::aliases {

/// A number or vector that is read or written through a view.
struct Access {
  enum Kind : uint8_t { Load, Store, Atomic, FloatArithmetic };
  /// In the order of first use, so that no choice depends on term ids.
  uint32_t leaf;
  Kind kind;
  bool inAggregate, rowMajor;
  /// A power of two that its offset is a multiple of.
  Int alignment;
  auto operator<=>(const Access &) const = default;
};

/// How much of a view has to stay as it is. Each level includes those before it.
enum class Pin : uint8_t {
  None,
  Members, ///< Something cannot be put in terms of bytes.
  Variable ///< Something names the very variable.
};

/// A variable that has a set and a binding.
struct View {
  Str name;
  Term attrs;
  Location location;
  uint32_t group;
  Type type;
  /// What the variable points to, under any array of descriptors.
  Type block;
  bool used = false;
  /// A pointer to its whole block is loaded, stored or passed on.
  bool blockEscapes = false;
  Pin pin = Pin::None;
  std::string whyPinned = {};
  /// Its block has the same members as the canonical one.
  bool isTwin = false;
};

struct Group {
  Int set, binding;
  std::vector<uint32_t> views = {};
  std::vector<Type> leaves = {};
  std::set<Access> accesses = {};
  /// The bits of each offset and stride that an OpArrayLength depends on.
  Int lengthBits = 0;
  /// Whether an f16 that is accessed is used for more than a conversion, or comes from none.
  bool copiesHalves = false;

  /// The attributes of the canonical variable. Null while the group stays as it is.
  Term canonical = {};
  bool sharesCells = false;
  std::vector<Int> capabilities = {};
};

struct Analysis {
  std::vector<View> views;
  std::vector<Group> groups;
  /// By the id of a view's name.
  std::unordered_map<uint32_t, uint32_t> viewsByName;
  bool usesVulkanMemoryModel = false;

  const View *find(Str name) const {
    auto found = viewsByName.find(name.id);
    return found == viewsByName.end() ? nullptr : &views[found->second];
  }
  View *find(Str name) { return const_cast<View *>(std::as_const(*this).find(name)); }
};

/// Records what one function does with the views.
void findUses(Rewriter &rewriter, Body &body, Analysis &analysis);

/// Sets the group's canonical variable, or gives the reason why it can have none. With
/// `anyCapability` the rewriter's target is not asked.
std::string chooseCanonical(Rewriter &rewriter, Analysis &analysis, Group &group,
                            bool anyCapability);

/// The type of part n of a composite, and how many it has: 0 for a runtime array or no composite.
Type partOf(Rewriter &rewriter, Type composite, Int n);
Int partCount(const Terms &terms, Type composite);

} // namespace spirule::aliases
