// Wall time, for the timing reports.
#pragma once

#include <chrono>
#include <utility>

namespace spirule {

class Stopwatch {
public:
  /// The seconds since the start, or since the last lap.
  double lap() {
    Clock::time_point before = std::exchange(last_, Clock::now());
    return std::chrono::duration<double>(last_ - before).count();
  }

private:
  using Clock = std::chrono::steady_clock;
  Clock::time_point last_ = Clock::now();
};

} // namespace spirule
