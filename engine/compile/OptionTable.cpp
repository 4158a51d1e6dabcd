// A new option is a member of Options, a row of kOptions, and a line in docs/command-line.md.
#include "compile/OptionTable.h"

#include "compile/Diagnostics.h"

#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringExtras.h"

#include <algorithm>
#include <utility>

namespace spirule {
namespace {

llvm::SmallVector<llvm::StringRef, 4> choicesOf(const OptionRow &row) {
  llvm::SmallVector<llvm::StringRef, 4> choices;
  if (row.value.find('|') != std::string_view::npos)
    llvm::StringRef(row.value).split(choices, '|');
  return choices;
}

// One `read` for each type of member. It gives null, or else what it takes.

const char *read(const OptionRow &, std::string_view text, bool &value) {
  std::optional<bool> given = parseBool(text);
  value = given.value_or(value);
  return given ? nullptr : "true, false or no value";
}

const char *read(const OptionRow &, std::string_view text, unsigned &value) {
  std::optional<unsigned> given = parseInteger<unsigned>(text);
  value = given.value_or(value);
  return given ? nullptr : "a number";
}

const char *read(const OptionRow &, std::string_view text, std::string &value) {
  value = text;
  return nullptr;
}

const char *read(const OptionRow &, std::string_view text, std::vector<std::string> &items) {
  splitAtCommas(text, items);
  return nullptr;
}

const char *read(const OptionRow &, std::string_view text,
                 std::map<uint32_t, std::string> &values) {
  for (llvm::StringRef item : llvm::split(text, ',')) {
    auto [key, value] = item.trim(' ').split('=');
    std::optional<uint32_t> id = parseInteger<uint32_t>(key);
    if (!id || value.empty())
      return "a number, '=' and a value";
    values[*id] = value;
  }
  return nullptr;
}

const char *read(const OptionRow &, std::string_view text,
                 std::map<std::string, std::string> &names) {
  for (llvm::StringRef item : llvm::split(text, ',')) {
    auto [from, to] = item.trim(' ').split('=');
    if (from.empty() || to.empty())
      return "two names with '=' between them";
    names[from.str()] = to;
  }
  return nullptr;
}

/// Sizes that are left out at the end are 1.
const char *read(const OptionRow &, std::string_view text, std::array<uint32_t, 3> &sizes) {
  sizes = {1, 1, 1};
  size_t axis = 0;
  for (llvm::StringRef item : llvm::split(text, ',')) {
    std::optional<int32_t> size = parseInteger<int32_t>(item.trim(' '));
    if (axis == sizes.size() || size.value_or(0) <= 0)
      return "one to three positive numbers";
    sizes[axis++] = static_cast<uint32_t>(size.value_or(0));
  }
  return nullptr;
}

/// The row lists the enumerators' names in their order.
template <class Enum>
  requires std::is_enum_v<Enum>
const char *read(const OptionRow &row, std::string_view text, Enum &value) {
  auto choices = choicesOf(row);
  value = static_cast<Enum>(llvm::find(choices, llvm::StringRef(text)) - choices.begin());
  return nullptr;
}

template <class T>
const char *read(const OptionRow &row, std::string_view text, std::optional<T> &value) {
  T given = value.value_or(T{});
  const char *takes = read(row, text, given);
  if (!takes)
    value = given;
  return takes;
}

template <auto Member> void resetMember(Options &options) { options.*Member = Options{}.*Member; }

template <auto Member>
constexpr OptionRow option(std::string_view name, std::string_view value, std::string_view help) {
  return {name, value, help,
          [](Options &options, const OptionRow &row, std::string_view text) {
            return read(row, text, options.*Member);
          },
          resetMember<Member>};
}

const char *setExplain(Options &options, const OptionRow &row, std::string_view text) {
  if (std::optional<uint32_t> line = parseInteger<uint32_t>(text)) {
    options.explain = *line != 0;
    options.explainLine = *line;
    return nullptr;
  }
  options.explainLine = 0;
  return read(row, text, options.explain) ? "the number of a line, or no value" : nullptr;
}

const char *setUnoptimised(Options &options, const OptionRow &row, std::string_view text) {
  bool wanted = false;
  const char *takes = read(row, text, wanted);
  if (wanted)
    options.optimise = false;
  return takes;
}

constexpr OptionRow kOptions[] = {
    option<&Options::emit>("emit", "spv|mlir|llvm",
                           "a SPIR-V binary (the default), the spirv dialect or the llvm dialect"),
    option<&Options::targetEnv>(
        "target-env", "ENV",
        "vulkan1.0 to vulkan1.4, spv1.0 to spv1.6, opencl1.2 to opencl3.0, webgpu, or a whole "
        "#spirv.vce<...>. It replaces the file's target. With neither: vulkan1.1, or a binary's "
        "own header"),
    option<&Options::capabilities>("capability", "A,B", "add capabilities to the target"),
    option<&Options::extensions>("extension", "A,B", "add extensions to the target"),

    option<&Options::module>("module", "NAME", "the gpu.module to compile, when there are several"),
    option<&Options::eachModule>("each-module", "", ""),

    option<&Options::fastMath>("fast-math", "", "compile as if every op had fastmath<fast>"),
    option<&Options::assumeNoAlias>("assume-no-alias", "", "as if every argument had llvm.noalias"),
    option<&Options::scalars>("scalars", "buffers|push-constants",
                              "how Vulkan passes the arguments that are numbers"),
    option<&Options::workgroupSize>("workgroup-size", "X,Y,Z", "for kernels that state none"),
    option<&Options::indexBits>("index-bits", "32|64", "the width of index"),

    option<&Options::optimise>("O", "", "optimise, also a binary or a spirv.module"),
    {"O0", "", "do not optimise", setUnoptimised, resetMember<&Options::optimise>},
    option<&Options::unifyAliased>("unify-aliased", "",
                                   "leave one variable for each descriptor set and binding"),
    option<&Options::specConstants>("spec-constant", "ID=VALUE",
                                    "fix a specialisation constant, and fold what depends on it"),
    option<&Options::entryNames>("rename-entry", "OLD=NEW", "give an entry point another name"),
    option<&Options::debugInfo>("g", "", "write the lines and names of loc(...) into the binary"),

    option<&Options::validate>("validate", "", "run SPIRV-Tools' validator before writing"),
    option<&Options::reflect>("reflect", "", ""),
    option<&Options::threads>("threads", "N",
                              "by default one for each core, and none for a small input"),

    option<&Options::phases>("phase", "A,B", "first run these phases of rules on the input"),
    option<&Options::defaultTarget>("default-target", "ATTRIBUTE", ""),

    {"explain", "[=LINE]", "say which rule fired on each op, and why the others did not",
     setExplain, resetMember<&Options::explain>},
    option<&Options::onlyRules>("only-rule", "A,B",
                                "switch off the other rules for the ops that these rewrite"),
    option<&Options::disabledRules>("disable-rule", "A,B", "switch off these rules"),
};

} // namespace

std::string OptionRow::flag() const { return (name.size() <= 2 ? "-" : "--") + std::string(name); }

std::optional<std::string> OptionRow::apply(Options &options, std::string_view text) const {
  std::string takes;
  if (auto choices = choicesOf(*this);
      !choices.empty() && !llvm::is_contained(choices, llvm::StringRef(text)))
    takes = llvm::join(llvm::drop_end(choices), ", ") + " or " + choices.back().str();
  else if (const char *wanted = set(options, *this, text))
    takes = wanted;
  else
    return std::nullopt;
  return flag() + " takes " + takes + ", not '" + std::string(text) + "'";
}

Span<OptionRow> optionTable() { return {kOptions, std::size(kOptions)}; }

const OptionRow *findOption(std::string_view name) {
  const OptionRow *found = std::ranges::find(kOptions, name, &OptionRow::name);
  return found == std::end(kOptions) ? nullptr : found;
}

std::string describeOptions() {
  constexpr size_t kIndent = 25, kWidth = 100;
  std::string text;
  for (const OptionRow &row : kOptions) {
    if (row.help.empty())
      continue;
    std::string line = "  " + row.flag() + (row.needsValue() ? "=" : "") + std::string(row.value);
    bool full = line.size() + 2 > kIndent;
    for (llvm::StringRef word : llvm::split(row.help, ' ')) {
      if (std::exchange(full, false) || line.size() + 1 + word.size() > kWidth)
        text += std::exchange(line, "") + "\n";
      line.resize(std::max(line.size() + 1, kIndent), ' ');
      line += word;
    }
    text += line + "\n";
  }
  return text;
}

std::optional<std::string> Options::set(std::string_view name, std::string_view value) {
  const OptionRow *row = findOption(name);
  if (!row) {
    std::vector<std::string_view> names;
    for (const OptionRow &known : kOptions)
      names.push_back(known.name);
    return "unknown option '" + std::string(name) + "'" + suggestion(name, names);
  }
  Options changed = *this;
  row->reset(changed);
  if (!value.empty() || !row->needsValue())
    if (std::optional<std::string> fault = row->apply(changed, value))
      return fault;
  *this = std::move(changed);
  return std::nullopt;
}

std::optional<bool> parseBool(std::string_view text) {
  if (text.empty() || text == "1" || text == "true" || text == "True" || text == "TRUE")
    return true;
  if (text == "0" || text == "false" || text == "False" || text == "FALSE")
    return false;
  return std::nullopt;
}

void splitAtCommas(std::string_view text, std::vector<std::string> &items) {
  for (llvm::StringRef item : llvm::split(text, ','))
    if (llvm::StringRef bare = item.trim(' '); !bare.empty())
      items.push_back(bare.str());
}

} // namespace spirule
