// From files to TableGen's records: where the built-in files are, and whose a name is.
#pragma once

#include "llvm/ADT/StringRef.h"

#include <memory>
#include <set>
#include <string>
#include <vector>

namespace llvm {
class RecordKeeper;
class SMDiagnostic;
} // namespace llvm

namespace spirule::gen {

struct Inputs {
  /// Files are looked for in these, then among the built-in ones, then beside `files`.
  std::vector<std::string> files, directories;
  std::vector<std::string> macros;
  /// Whether every built-in rule is read first, as in a build.
  bool withBuiltIns = false;
  /// Further built-in files to read before `files`.
  std::vector<std::string> alsoBuiltIn;
};

/// Null after an error. Leaves the texts in llvm::SrcMgr, where the loader and diagnostics look.
std::unique_ptr<llvm::RecordKeeper> readRecords(const Inputs &inputs);

// Of the files that were read:

std::set<std::string> pathsRead();
/// Relative to its include directory and without ".td": "ops/Arith".
std::string stemOf(llvm::StringRef path);
/// Whether a file is spirule's own: it lies in patterns/, and its guard starts with `SPIRULE_`.
bool isBuiltIn(llvm::StringRef path, llvm::StringRef text);

/// Ends the name of a built-in record that a user's hides, while the user's files are read.
inline constexpr const char *kAside = " (built in)";
/// What to do about an error of TableGen's parser, to follow its words; or nothing.
std::string adviceOn(const llvm::SMDiagnostic &error, const llvm::RecordKeeper &records);

} // namespace spirule::gen
