// What a rule can ask about the code around an op. Any answer may come that is true, however little
// the engine finds.
#include "Path.h"

#include <algorithm>

namespace spirule::prove {

using Args = const DataList &;

/// The same each time that a path asks.
Data Path::answerAbout(std::string_view question, const DataList &subjects,
                       const std::function<Data()> &make) {
  Digest key;
  key.add(reinterpret_cast<uintptr_t>(theory_.function(question)));
  for (Data subject : subjects)
    key.add(subject->kind == Datum::Value ? reinterpret_cast<uintptr_t>(&node(subject))
                                          : reinterpret_cast<uintptr_t>(data.plain(subject)));
  ++dependencies_;
  if (auto found = answers_.find(key); found != answers_.end())
    return found->second;
  Data answer = make();
  return answers_[key] = answer;
}

/// `holds` is given the fact and a lane, both of that lane's width.
Data Path::fact(Data value, int64_t otherwise, const std::function<Bits(Bits, Bits)> &holds) {
  Data scalar = scalarOf(node(value).type);
  if (!isInteger(scalar) || bitWidth(scalar) > 64)
    return data.number(otherwise);
  Bits stated = fresh(laneWidth(scalar));
  for (const Lane &lane : Lanes(lanesOf(value)))
    suppose(f.either(lane.poison, holds(stated, lane.bits)));
  return data.bits(f.resizeS(stated, 64));
}

void Path::addAnalysisModels(Primitives &models) {
  auto addFact = [&](const char *name, int64_t otherwise, Bits (*holds)(Formulas &, Bits, Bits)) {
    models[name] = [=](Path &p, Args a) {
      return p.answerAbout(name, a, [&] {
        return p.fact(a[0], otherwise,
                      [&](Bits stated, Bits lane) { return holds(p.f, stated, lane); });
      });
    };
  };
  addFact("Least", INT64_MIN,
          [](Formulas &f, Bits least, Bits x) { return f.invert(f.lessS(x, least)); });
  addFact("Greatest", INT64_MAX,
          [](Formulas &f, Bits most, Bits x) { return f.invert(f.lessS(most, x)); });
  addFact("KnownZeros", 0,
          [](Formulas &f, Bits zeros, Bits x) { return f.isZero(f.both(zeros, x)); });
  addFact("KnownOnes", 0,
          [](Formulas &f, Bits ones, Bits x) { return f.isZero(f.both(ones, f.invert(x))); });

  models["UseCount"] = [](Path &p, Args a) { return p.useCount(a[0]); };
  for (const char *name : {"MayHold", "IsUniform"})
    models[name] = [=](Path &p, Args a) {
      return p.answerAbout(name, a, [&] { return p.data.bits(p.fresh(1)); });
    };
  models["HasTrait"] = [](Path &p, Args a) {
    std::vector<const gen::Op *> members;
    for (const auto &[id, op] : p.theory_.ops)
      if (p.node(a[0]).open && (op->traits & known(a[1])) != 0)
        members.push_back(op);
    if (std::erase_if(members, [&](const gen::Op *op) { return !p.theory_.hasMeaning(*op); }) != 0)
      p.limits.leaveOut("for ops that have no meaning");
    p.settleKind(a[0], members);
    const gen::Op *op = p.node(a[0]).op;
    return p.data.truth(op && (op->traits & known(a[1])) != 0);
  };
}

/// Any count, but an operand of a given op has at least that use.
Data Path::useCount(Data value) {
  if (!node(value).isGiven && !(node(value).owner && node(node(value).owner).isGiven))
    return nullptr;
  return answerAbout("UseCount", {value}, [&] {
    Bits count = f.resizeU(fresh(32), 64);
    if (node(value).depth != 0)
      suppose(f.invert(f.isZero(count)));
    useCounts_.emplace_back(value, count);
    return data.bits(count);
  });
}

Bits Path::isUnused(Data value) {
  for (auto [counted, count] : useCounts_)
    if (&node(counted) == &node(value))
      return f.isZero(count);
  return f.truth(false);
}

} // namespace spirule::prove
