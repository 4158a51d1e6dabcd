#include "Workspace.h"

#include "llvm/Support/FormatVariadic.h"

#include <cmath>

namespace spirule::prove {

size_t Choices::choose(size_t count) {
  if (next_ == made_.size())
    made_.push_back({0, count, nullptr, cause});
  return made_[next_++].index;
}

size_t Choices::choose(const DataList &options) {
  size_t index = choose(0);
  made_[next_ - 1].options = &options;
  return index;
}

size_t Choices::recall(const std::function<size_t()> &workOut) {
  if (next_ == made_.size())
    made_.push_back({workOut(), 0, nullptr, cause});
  return made_[next_++].index;
}

bool Choices::advance() {
  next_ = 0;
  ++paths_;
  for (const Made &made : made_)
    if (made.size() > 1)
      weights_[made.cause] += std::log(made.size());
  for (; !made_.empty(); made_.pop_back())
    if (Made &last = made_.back(); ++last.index < last.size())
      return true;
  return false;
}

std::string Choices::mainCauses() const {
  constexpr size_t kShown = 4;
  std::vector<std::pair<double, std::string>> causes;
  for (auto [decl, weight] : weights_)
    causes.emplace_back(std::exp(weight / static_cast<double>(paths_)),
                        decl ? decl->name : "the samples");
  std::ranges::sort(causes, std::greater{});
  std::vector<std::string> parts;
  for (size_t i = 0; i < std::min(causes.size(), kShown); ++i)
    parts.push_back(llvm::formatv("{0} x{1:F1}", causes[i].second, causes[i].first));
  return gen::joined(parts);
}

} // namespace spirule::prove
