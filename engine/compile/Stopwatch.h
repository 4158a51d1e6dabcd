// Wall time, for the timing reports.
#pragma once

#include <ctime>

namespace spirule {

class Stopwatch {
public:
  Stopwatch() { lap(); }

  /// The seconds since the start, or since the last lap.
  double lap() {
    timespec before = last_;
    clock_gettime(CLOCK_MONOTONIC, &last_);
    return static_cast<double>(last_.tv_sec - before.tv_sec) +
           static_cast<double>(last_.tv_nsec - before.tv_nsec) * 1e-9;
  }

private:
  timespec last_{};
};

} // namespace spirule
