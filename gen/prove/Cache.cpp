#include "Cache.h"

#include "llvm/Support/JSON.h"
#include "llvm/Support/MemoryBuffer.h"

namespace spirule::prove {

namespace json = llvm::json;

/// Change it with the meaning of any kind of formula.
constexpr int64_t kVersion = 2;
/// Past it, only the answers that this run used are kept.
constexpr size_t kMostAnswers = 200000;

static json::Value toJSON(const Digest &digest) { return {digest.high, digest.low}; }

static bool fromJSON(const json::Value &value, Digest &digest, json::Path path) {
  std::vector<uint64_t> words;
  if (!fromJSON(value, words, path) || words.size() != 2)
    return false;
  digest = {words[0], words[1]};
  return true;
}

static json::Value toJSON(const Verdict &verdict) {
  json::Object reached;
  for (const auto &[rule, branches] : verdict.reached)
    reached[rule] = json::Array(branches);
  return json::Object{{"paths", verdict.paths},     {"limits", verdict.limits},
                      {"seconds", verdict.seconds}, {"reached", std::move(reached)},
                      {"basis", verdict.basis},     {"consulted", verdict.consulted}};
}

static bool fromJSON(const json::Value &value, Verdict &verdict, json::Path path) {
  json::ObjectMapper fields(value, path);
  std::map<std::string, std::vector<int>> reached;
  verdict.kind = Verdict::Proved;
  bool isWhole = fields && fields.map("paths", verdict.paths) &&
                 fields.map("limits", verdict.limits) && fields.map("seconds", verdict.seconds) &&
                 fields.map("reached", reached) && fields.map("basis", verdict.basis) &&
                 fields.map("consulted", verdict.consulted);
  for (const auto &[rule, branches] : reached)
    verdict.reached[rule].insert(branches.begin(), branches.end());
  return isWhole;
}

void Cache::read(const std::string &path) {
  auto file = llvm::MemoryBuffer::getFile(path);
  if (!file)
    return;
  std::optional<json::Value> parsed = llvm::expectedToOptional(json::parse((*file)->getBuffer()));
  if (!parsed)
    return;
  json::Path::Root root;
  json::ObjectMapper fields(*parsed, root);
  int64_t version = 0;
  std::vector<Digest> never, possible;
  std::map<std::string, Verdict> verdicts;
  if (!fields || !fields.map("version", version) || version != kVersion ||
      !fields.map("never", never) || !fields.map("possible", possible) ||
      !fields.map("verdicts", verdicts))
    return;
  for (const Digest &question : never)
    answers_.try_emplace(question, Entry{Answer::Never, false});
  for (const Digest &question : possible)
    answers_.try_emplace(question, Entry{Answer::Possible, false});
  verdicts_.merge(verdicts);
}

std::string Cache::text() const {
  json::Array never, possible;
  for (const auto &[question, entry] : answers_)
    if (entry.isUsed || answers_.size() <= kMostAnswers)
      (entry.answer == Answer::Never ? never : possible).push_back(question);
  json::Object verdicts;
  for (const auto &[goal, verdict] : verdicts_)
    verdicts[goal] = verdict;
  std::string text;
  llvm::raw_string_ostream(text) << json::Value(json::Object{{"version", kVersion},
                                                             {"never", std::move(never)},
                                                             {"possible", std::move(possible)},
                                                             {"verdicts", std::move(verdicts)}});
  return text;
}

Answer Cache::find(const Digest &question) {
  std::lock_guard lock(mutex_);
  auto found = answers_.find(question);
  if (found == answers_.end())
    return Answer::Unknown;
  reused += found->second.isUsed ? 0 : 1;
  found->second.isUsed = true;
  return found->second.answer;
}

void Cache::remember(const Digest &question, Answer answer) {
  std::lock_guard lock(mutex_);
  ++solved;
  if (answer != Answer::Unknown)
    answers_[question] = {answer, true};
}

std::optional<Verdict> Cache::find(const std::string &goal) {
  std::lock_guard lock(mutex_);
  auto found = verdicts_.find(goal);
  return found == verdicts_.end() ? std::nullopt : std::optional(found->second);
}

void Cache::remember(const std::string &goal, const Verdict &verdict) {
  std::lock_guard lock(mutex_);
  if (verdict.kind == Verdict::Proved)
    verdicts_[goal] = verdict;
}

} // namespace spirule::prove
