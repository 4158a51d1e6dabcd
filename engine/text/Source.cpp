// An input text, and its lines.
#include "text/FileState.h"

#include <algorithm>

namespace spirule::text {

Source::Source(std::string name, std::string text, uint32_t firstLine)
    : Source(std::move(name), Padded{}, firstLine) {
  owned_ = std::move(text);
  owned_.append(kPadding, '\0');
  text_ = {owned_.data(), owned_.size() - kPadding};
}

Source::Source(std::string name, Padded text, uint32_t firstLine)
    : name_(std::move(name)), text_(text.text), firstLine_(firstLine),
      state_(std::make_unique<FileState>()) {}

Source::~Source() = default;

LineAndColumn Source::locate(Location location) const {
  std::vector<Location> &starts = state_->lineStarts;
  std::call_once(state_->linesIndexed, [&] {
    starts.push_back(text_.starts_with("\xEF\xBB\xBF") ? 3 : 0);
    const char *text = text_.data();
    for (Location i = 0; i < std::min<size_t>(text_.size(), INT32_MAX); ++i)
      if (text[i] == '\n' || (text[i] == '\r' && text[i + 1] != '\n'))
        starts.push_back(i + 1);
  });
  location = static_cast<Location>(std::clamp<size_t>(location, starts[0], text_.size()));
  auto start = std::upper_bound(starts.begin(), starts.end(), location) - 1;
  std::string_view line =
      text_.substr(*start, start + 1 == starts.end() ? text_.size() : start[1] - *start);
  while (line.ends_with('\n') || line.ends_with('\r'))
    line.remove_suffix(1);
  return {firstLine_ + static_cast<uint32_t>(start - starts.begin()), location - *start + 1, line};
}

} // namespace spirule::text
