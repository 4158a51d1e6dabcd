// Switching rules off by name.
#include "compile/RuleSelection.h"

#include "compile/Diagnostics.h"

namespace spirule {

std::optional<std::string> selectRules(const RuleSet &rules, Span<std::string> only,
                                       Span<std::string> disabled, RuleControl &control) {
  if (only.empty() && disabled.empty())
    return std::nullopt;
  std::vector<std::string_view> names;
  for (const RuleInfo &rule : rules.rules)
    names.emplace_back(rule.name);
  // A rule from outside hides a built-in one of its name.
  auto indexOf = [&](std::string_view name) {
    size_t found = names.size();
    for (size_t i = 0; i < names.size(); ++i)
      if (names[i] == name && (found == names.size() || rules.rules[i].isOutside))
        found = i;
    return found;
  };
  for (Span<std::string> given : {only, disabled})
    for (const std::string &name : given)
      if (indexOf(name) == names.size())
        return "there is no rule '" + name + "'" + suggestion(name, names);

  control.disabled.assign(names.size(), 0);
  for (const std::string &name : only) {
    const RuleInfo &chosen = rules.rules[indexOf(name)];
    if (chosen.group < 0)
      return "'" + name + "' is a case of a function; --only-rule takes a rule that rewrites an op";
    for (size_t i = 0; i < names.size(); ++i)
      if (rules.rules[i].group >= 0 && rules.rules[i].op == chosen.op)
        control.disabled[i] = 1;
  }
  for (const std::string &name : only)
    control.disabled[indexOf(name)] = 0;
  for (const std::string &name : disabled)
    control.disabled[indexOf(name)] = 1;
  return std::nullopt;
}

} // namespace spirule
