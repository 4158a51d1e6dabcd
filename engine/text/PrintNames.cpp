// Naming values and blocks for printing, in MLIR's order: a region's own, then its inner regions'.
#include "text/PrinterState.h"

#include <unordered_set>

namespace spirule::text {
namespace {

std::string sanitised(std::string_view wanted) {
  std::string name;
  for (char c : wanted) {
    constexpr const char *kDigits = "0123456789ABCDEF";
    if (chars::is(c, chars::InName) || c == ' ')
      name += c == ' ' ? '_' : c;
    else
      name += {kDigits[static_cast<uint8_t>(c) >> 4], kDigits[c & 15]};
  }
  return chars::is(name[0], chars::Digit) ? "_" + name : name;
}

/// A name of `resultNames`, with the text of an attribute for each `{key}`.
std::string filledIn(std::string_view pattern, const OpView &op) {
  std::string name;
  for (size_t open = 0; (open = pattern.find('{')) != pattern.npos;) {
    size_t close = pattern.find('}');
    name += pattern.substr(0, open);
    for (const AttrInfo &attr : op.info().attrs) {
      if (attr.name != pattern.substr(open + 1, close - open - 1))
        continue;
      PrinterState state(op.rules);
      Printer printer(op.rules, op.terms, state);
      if (attr.storage == Storage::Enum)
        printer.enumerant(attr.enumeration->id, op.integer(attr.key, attr.fallback));
      else if (attr.storage == Storage::Str || attr.storage == Storage::Symbol)
        printer << op.terms.text(op.held(attr.key));
      else
        printer.attributeWithoutType(op.attr(attr.key));
      name += printer.out;
    }
    pattern.remove_prefix(close + 1);
  }
  return name += pattern;
}

class Namer {
public:
  Namer(const RuleSet &rules, const Terms &terms, const Module *module, bool generic)
      : rules_(rules), terms_(terms), module_(module), generic_(generic) {}

  PrintedNames run(const Body &body) {
    nameBody(body);
    return std::move(names_);
  }

private:
  struct Counters {
    uint32_t value = 0, argument = 0, conflict = 0;
  };

  void nameBody(const Body &body) {
    Vec<PrintedName> &names = names_.bodies[&body];
    names.assignZeros(body.size());
    nameBlocks(body, names.data(), body.top());
  }

  /// Names the blocks from `entry` on. In the custom form, sibling regions reuse names.
  void nameBlocks(const Body &body, PrintedName *names, Block entry) {
    Counters outer = next_;
    size_t outerWords = scoped_.size();
    std::vector<Op> holders;
    uint32_t number = 0;
    for (Block block = entry; block; block = body.nextBlock(block)) {
      names[block.id] = {number++, PrintedName::Number, 0};
      for (Value argument : body.arguments(block))
        names[argument.id] = block == entry
                                 ? PrintedName{next_.argument++, PrintedName::Argument, 0}
                                 : PrintedName{next_.value++, PrintedName::Number, 0};
      for (Op op : body.ops(block)) {
        if (body.kind(op) != node::Unit && body.type(op))
          nameResults(body, names, op);
        if (body.kind(op) == node::Unit || body[op].hasExtras)
          holders.push_back(op);
      }
    }
    for (size_t i = holders.size(); i-- > 0;) {
      if (body.kind(holders[i]) == node::Unit) {
        if (const Body *unit = module_ ? module_->unit(holders[i]).body.get() : nullptr)
          nameBody(*unit);
        continue;
      }
      Span<Region> regions = body.regions(holders[i]);
      for (size_t k = regions.size(); k-- > 0;)
        nameBlocks(body, names, body.entry(regions[k]));
    }
    if (!generic_)
      next_ = outer;
    for (; scoped_.size() > outerWords; scoped_.pop_back())
      used_.erase(names_.words[scoped_.back()]);
  }

  std::string wantedName(const Body &body, Op op, unsigned result) {
    if (generic_ || body.kind(op) < node::FirstOp)
      return {};
    OpView view{rules_, terms_, body, op};
    const OpDetails &details = rules_.syntax->of(view.kind());
    if (details.nameResult)
      return details.nameResult(view);
    if (!details.resultNames.empty())
      return result < details.resultNames.size() ? filledIn(details.resultNames[result], view) : "";
    Span<SlotInfo> groups = view.info().results;
    return groups.size() > 1 && result < groups.size() ? groups[result].name : "";
  }

  PrintedName uniqueWord(const std::string &wanted) {
    std::string word = wanted;
    while (!used_.insert(word).second)
      word = wanted + "_" + std::to_string(next_.conflict++);
    scoped_.push_back(static_cast<uint32_t>(names_.words.size()));
    names_.words.push_back(std::move(word));
    return {scoped_.back(), PrintedName::Word, 0};
  }

  /// A result without a name of its own shares that of the one before.
  void nameResults(const Body &body, PrintedName *names, Op op) {
    for (uint32_t i = 0, count = body.resultCount(op); i < count; ++i) {
      PrintedName *name = names + body.result(op, i).id;
      if (std::string wanted = wantedName(body, op, i); !wanted.empty()) {
        *name = uniqueWord(sanitised(wanted));
      } else if (i == 0) {
        *name = {next_.value++, PrintedName::Number, 0};
      } else {
        if (name[-1].member == 0)
          name[-1].member = 1;
        *name = name[-1];
        ++name->member;
      }
    }
  }

  const RuleSet &rules_;
  const Terms &terms_;
  const Module *module_;
  bool generic_;
  PrintedNames names_;
  Counters next_;
  std::unordered_set<std::string> used_;
  std::vector<uint32_t> scoped_;
};

} // namespace

PrintedNames nameValues(const RuleSet &rules, const Terms &terms, const Module *module,
                        const Body &body, bool generic) {
  return Namer(rules, terms, module, generic).run(body);
}

} // namespace spirule::text
