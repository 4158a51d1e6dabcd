// Running one entry point of a binary on a device.
#pragma once

#include "launch/Device.h"
#include "spirule/spirule.h"

namespace spirule::launch {

/// A buffer or an image, and what it holds.
struct Resource {
  /// Each is a binding, or a push constant that takes its address.
  std::vector<Place> places;
  std::string bytes;
  /// Of an image, its width last.
  std::vector<uint32_t> extent = {};
};

struct Dispatch {
  const Compiled &module;
  const EntryPoint &entry;
  std::array<uint32_t, 3> groups;
  std::vector<Resource> resources = {};
  /// The push constants, but for the addresses.
  std::string pushed = {};
  bool benchmark = false;
  /// In seconds. 0 waits for ever.
  unsigned timeout = 0;
};

/// Thrown when a kernel outlasts its timeout. The device is then of no further use.
struct Hang {};

/// Runs it once, and leaves the results in its resources. For a benchmark it then runs it again and
/// again, and gives the seconds that each took. Throws LaunchError or Hang.
std::vector<double> run(Device &device, Dispatch &dispatch);

} // namespace spirule::launch
