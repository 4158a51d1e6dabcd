// The records of the built-in rules, of "proofs/All.td" and of some files.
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
  bool isGiven(const gen::SourceFile &file) const;

  std::vector<std::string> files_;
  std::unique_ptr<llvm::RecordKeeper> records_;
};

} // namespace spirule::prove
