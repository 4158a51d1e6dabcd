// What the paths of one proof share.
#pragma once

#include "Data.h"
#include "Polynomials.h"
#include "Solver.h"
#include "Theory.h"
#include "Variations.h"

#include <optional>

namespace spirule::prove {

/// The choices that a path makes, in order. Paths are run from the start, each with the next.
class Choices {
public:
  size_t choose(size_t count);
  /// An index into a list that may grow before its last item is reached.
  size_t choose(const DataList &options);
  /// What an earlier path worked out at this point, or else what `workOut` gives.
  size_t recall(const std::function<size_t()> &workOut);
  /// False after the last path.
  bool advance();
  /// What multiplies the paths most, as "Name x3.2, Other x2.0".
  std::string mainCauses() const;

  /// What the next choice is put down to.
  const gen::Decl *cause = nullptr;

private:
  struct Made {
    size_t index, count;
    const DataList *options;
    const gen::Decl *cause;

    size_t size() const { return options ? options->size() : count; }
  };
  std::vector<Made> made_;
  size_t next_ = 0, paths_ = 0;
  /// The sum over all paths of the logarithm of the number of ways.
  llvm::DenseMap<const gen::Decl *, double> weights_;
};

/// Thrown where a path chooses too many types for the `coarseness` of its proof.
struct TooFine {};

class Path;
using Primitive = std::function<Data(Path &, const DataList &)>;

/// What a call comes to, once stand-ins have taken their places.
struct Callee {
  const gen::Function *function = nullptr;
  const std::vector<int64_t> *answers = nullptr;
  const std::vector<const gen::Rule *> *cases = nullptr;
  const Primitive *model = nullptr;
};

/// A question about the options, the target or the phase.
struct Setting {
  const gen::Decl *decl = nullptr;
  Data args = nullptr, answer = nullptr;

  bool operator==(const Setting &) const = default;
};

/// What a call gives, if that depends on nothing but settings.
struct Memo {
  /// The next that it asks, or else its result.
  Setting next;
  std::optional<Data> result;
  std::map<Data, Memo> byAnswer;
};

struct Workspace {
  Workspace(const Theory &theory, Cache &cache, unsigned timeoutMs)
      : theory(theory), data(theory.model, formulas), solver(formulas, cache, timeoutMs) {}

  /// Whether the author of the rule that is being proved wrote it too.
  bool isNear(const gen::Decl &decl) const {
    return (subject && decl.file == subject->file) || !decl.file->builtIn;
  }

  const Theory &theory;
  Formulas formulas;
  Polynomials polynomials{formulas};
  DataPool data;
  Solver solver;
  Choices choices;
  Variations variations{data};
  const gen::Rule *subject = nullptr;
  /// Those that may run the rule. They all convert types as the first does.
  std::vector<const gen::Phase *> phases;
  const StandIns *standIns = &theory.standIns;
  /// By function and arguments.
  ByDigest<std::unique_ptr<Memo>> memos;
  llvm::DenseMap<const gen::Function *, Callee> callees;
  /// The ops and options that any path read.
  std::set<const gen::Decl *> consulted;
  /// The branches of plain functions that any path took, if only to decline.
  Reached computed;
  /// 0 for every width, and more for fewer.
  unsigned coarseness = 0;
  /// If not, the proof holds for any number of lanes.
  bool countsLanes = false;
};

} // namespace spirule::prove
