// The programs' input and output. The path "-" is the standard stream.
#pragma once

#include "spirule/spirule.h"

#include <string>
#include <string_view>

namespace spirule::cli {

/// Why a file could not be read or written. The message names it.
struct FileError {
  std::string message;
};

/// The same for every name of a file. One that is yet to be made has its folder's, and its name.
struct FileIdentity {
  uint64_t device = 0, number = 0;
  std::string name = {};
  auto operator<=>(const FileIdentity &) const = default;
};

/// The whole of a file, followed by the zeros that a PaddedInput needs.
class Input {
public:
  /// Throws FileError.
  explicit Input(const std::string &path);
  Input(const Input &) = delete;
  Input &operator=(const Input &) = delete;
  ~Input();

  std::string_view bytes() const { return bytes_; }
  PaddedInput padded() const { return {bytes_, mapped_}; }
  /// For diagnostics.
  const std::string &name() const { return name_; }
  const FileIdentity &identity() const { return identity_; }

private:
  std::string name_;
  FileIdentity identity_;
  std::string_view bytes_;
  Vec<char> buffer_;
  bool mapped_ = false;
};

struct Output {
  std::string path;
  std::string_view bytes;
  bool mayReplaceInput = false;
};

/// Replaces the files, in their order, only when all their contents are written, so that a failure
/// or an interrupt leaves each as it was. Links are followed; devices and pipes are written in
/// place. `folder` is made first if need be. Throws FileError, also if two outputs are one file.
void writeOutputs(Span<Output> outputs, const Input *input = nullptr,
                  const std::string &folder = {});

/// Gives false, with errno set, if not all was written.
bool writeAll(int descriptor, std::string_view bytes);

} // namespace spirule::cli
