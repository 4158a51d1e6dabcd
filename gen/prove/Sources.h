// The records of some files and of "proofs/All.td".
#pragma once

#include "Theory.h"

namespace llvm {
class RecordKeeper;
}

namespace spirule::prove {

class Sources {
public:
  Sources(std::vector<std::string> files, const std::vector<std::string> &directories);
  ~Sources();

  /// `change` may edit the rules' syntax before it is checked. Mistakes are reported, and make it
  /// false.
  bool read(Theory &theory, const std::function<void(gen::Model &)> &change = nullptr) const;

private:
  bool isGiven(std::string_view path) const;
  void sortFiles(Theory &theory) const;

  std::vector<std::string> files_;
  /// The include directory that holds proofs/.
  std::string root_;
  std::unique_ptr<llvm::RecordKeeper> records_;
};

} // namespace spirule::prove
