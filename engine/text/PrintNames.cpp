// Naming values and blocks for printing, in MLIR's order: a region's own, then its inner regions'.
#include "text/PrinterState.h"

#include <algorithm>
#include <charconv>

namespace spirule::text {
namespace {

void sanitise(std::string &name) {
  for (size_t i = 0; i < name.size(); ++i) {
    constexpr const char *kDigits = "0123456789ABCDEF";
    if (auto c = static_cast<uint8_t>(name[i]); c == ' ')
      name[i] = '_';
    else if (!chars::is(name[i], chars::InName))
      name.replace(i, 1, {kDigits[c >> 4], kDigits[c & 15]});
  }
  if (chars::is(name[0], chars::Digit))
    name.insert(0, "_");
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
      name += printer.out.from();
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
        if (body.kind(op) != node::Unit && body.type(op)) {
          if (body.resultCount(op) == 1 && !mayHaveWord(body.kind(op)))
            names[op.id] = {next_.value++, PrintedName::Number, 0};
          else
            nameResults(body, names, op);
        }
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
    names_.any |= next_.value != 0 || next_.argument != 0 || !scoped_.empty();
    if (!generic_)
      next_ = outer;
    // The last to be added is the first to go, so no search is cut short.
    while (scoped_.size() > outerWords)
      used_[scoped_.pop()] = 0;
  }

  bool mayHaveWord(OpKind kind) const {
    const OpDetails &details = rules_.syntax->of(kind);
    return details.nameResult || !details.resultNames.empty() ||
           rules_.ops[kind].results.size() > 1;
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

  /// Where the word is in `used_`, or would go.
  uint32_t placeOf(std::string_view word) const {
    uint32_t hash = 0;
    for (char c : word)
      hash = hash * 33 + static_cast<uint8_t>(c);
    for (uint32_t place = hash * 0x9E3779B1U >> 4;; ++place)
      if (place &= used_.size() - 1; used_[place] == 0 || names_.word(used_[place] - 1) == word)
        return place;
  }

  void makeRoom() {
    Vec<uint32_t> old;
    old.swap(used_);
    used_.assignZeros(std::max<size_t>(256, size_t{old.size()} * 4));
    for (uint32_t &place : scoped_) {
      uint32_t word = old[place];
      used_[place = placeOf(names_.word(word - 1))] = word;
    }
  }

  PrintedName uniqueWord(std::string &word) {
    sanitise(word);
    if (scoped_.size() * 2 >= used_.size())
      makeRoom();
    uint32_t place = 0;
    for (size_t stem = word.size(); used_[place = placeOf(word)] != 0;) {
      char suffix[12] = "_";
      word.resize(stem);
      word.append(suffix, std::to_chars(suffix + 1, std::end(suffix), next_.conflict++).ptr);
    }
    names_.words.push({names_.characters.size(), static_cast<uint32_t>(word.size())});
    names_.characters.append(word);
    scoped_.push(place);
    used_[place] = names_.words.size();
    return {names_.words.size() - 1, PrintedName::Word, 0};
  }

  /// A result without a name of its own shares that of the one before.
  void nameResults(const Body &body, PrintedName *names, Op op) {
    for (uint32_t i = 0, count = body.resultCount(op); i < count; ++i) {
      PrintedName *name = names + body.result(op, i).id;
      if (std::string wanted = wantedName(body, op, i); !wanted.empty()) {
        *name = uniqueWord(wanted);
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
  /// A hash table of the words in scope, counted from 1; and their places in it.
  Vec<uint32_t> used_, scoped_;
};

} // namespace

PrintedNames nameValues(const RuleSet &rules, const Terms &terms, const Module *module,
                        const Body &body, bool generic) {
  return Namer(rules, terms, module, generic).run(body);
}

} // namespace spirule::text
