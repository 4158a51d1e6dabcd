// Small queries on the model, and the wording that its diagnostics share.
#include "Model.h"

#include "llvm/ADT/StringRef.h"

#include <algorithm>
#include <cctype>

namespace spirule::gen {

std::string asWritten(std::string text) {
  for (size_t at = 0; (at = text.find(kOwnMark, at)) != std::string::npos;)
    text.erase(at, std::string_view(kOwnMark).size());
  return text;
}

bool Syntax::isForm(std::string_view form) const {
  return decl && decl->kind == Decl::Kind::Form && decl->name == form;
}

std::string Syntax::str() const {
  std::string label = name.empty() ? "" : ":$" + name;
  std::vector<std::string> parts;
  parts.reserve(args.size());
  for (const Syntax &arg : args)
    parts.push_back(arg.str());
  switch (kind) {
  case Wild:
    return name.empty() ? "?" : "$" + name;
  case Number:
    return (number == INT64_MIN ? "Dynamic" : std::to_string(number)) + label;
  case String:
    return '"' + text + '"' + label;
  case Name:
    return decl->name + label;
  case List:
    return "[" + joined(parts) + "]" + label;
  case Call:
    break;
  }
  return "(" + decl->name + label + (parts.empty() ? "" : " ") + joined(parts) + ")";
}

std::vector<const Slot *> Op::slotsOf(Slot::Role role) const {
  std::vector<const Slot *> found;
  for (const Slot &slot : slots)
    if (slot.role == role)
      found.push_back(&slot);
  return found;
}

bool Op::segmented() const {
  return std::count_if(slots.begin(), slots.end(), [](const Slot &slot) {
           return slot.role == Slot::Operand && slot.arity != Slot::One;
         }) > 1;
}

bool Phase::selects(const Group *group) const {
  return std::find(groups.begin(), groups.end(), group) != groups.end() ||
         std::find(helpers.begin(), helpers.end(), group) != helpers.end();
}

bool Phase::includes(const Group *group) const {
  return selects(group) || std::find(cases.begin(), cases.end(), group) != cases.end();
}

const Sort *Model::listOf(const Sort *element) {
  if (element->form == Sort::List)
    throw Mistake{"a list cannot hold lists; use FlatMap, or wrap them in a Ctor"};
  std::unique_ptr<Sort> &list = lists_[element];
  if (!list) {
    list = std::make_unique<Sort>();
    list->name = "ListOf<" + element->name + ">";
    list->form = Sort::List;
    list->element = element;
  }
  return list.get();
}

const std::vector<const Rule *> &Model::rules(const Decl *head) const {
  static const std::vector<const Rule *> none;
  auto found = rulesOf.find(head);
  return found == rulesOf.end() ? none : found->second;
}

std::string didYouMean(const std::string &word, const std::vector<std::string> &candidates) {
  const std::string *best = nullptr;
  size_t bestDistance = word.size() / 2 + 1;
  for (const std::string &candidate : candidates)
    if (size_t distance = llvm::StringRef(word).edit_distance_insensitive(candidate);
        distance < bestDistance) {
      best = &candidate;
      bestDistance = distance;
    }
  return best ? "; did you mean `" + *best + "`?" : "";
}

std::string joined(const std::vector<std::string> &parts, std::string_view separator) {
  std::string text;
  for (size_t i = 0; i < parts.size(); ++i)
    text.append(i == 0 ? "" : separator).append(parts[i]);
  return text;
}

} // namespace spirule::gen
