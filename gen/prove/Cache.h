// What one run leaves for the next: the solver's answers, and the verdicts that hold.
#pragma once

#include "Bits.h"
#include "Verdict.h"

#include <mutex>
#include <optional>

namespace spirule::prove {

enum class Answer : uint8_t { Never, Possible, Unknown };

/// Shared by all threads.
class Cache {
public:
  /// Adds what it lacks. A file that is missing or from another version counts as empty.
  void read(const std::string &path);
  std::string text() const;

  Answer find(const Digest &question);
  void remember(const Digest &question, Answer answer);

  /// The last verdict on a goal, whether or not its basis still stands.
  std::optional<Verdict> find(const std::string &goal);
  void remember(const std::string &goal, const Verdict &verdict);

  size_t reused = 0, solved = 0;

private:
  struct Entry {
    Answer answer;
    bool isUsed;
  };

  std::mutex mutex_;
  ByDigest<Entry> answers_;
  std::map<std::string, Verdict> verdicts_;
};

} // namespace spirule::prove
