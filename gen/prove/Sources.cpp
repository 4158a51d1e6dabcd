#include "Sources.h"

#include "Reading.h"
#include "Stages.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/TableGen/Error.h"
#include "llvm/TableGen/Record.h"

namespace spirule::prove {

Sources::Sources(std::vector<std::string> files, const std::vector<std::string> &directories)
    : files_(std::move(files)), records_(gen::readRecords({.files = files_,
                                                           .directories = directories,
                                                           .withBuiltIns = true,
                                                           .alsoBuiltIn = {"proofs/All.td"}})) {}

Sources::~Sources() = default;

/// A name may be a path, or relative to an include directory.
bool Sources::isGiven(const gen::SourceFile &file) const {
  llvm::StringRef path = pathAt(file.decls.front()->places.back());
  return llvm::any_of(files_, [&](const std::string &name) {
    return name == file.stem + ".td" || llvm::sys::fs::equivalent(name, path);
  });
}

bool Sources::read(Theory &theory, const std::function<void(gen::Model &)> &change) const {
  if (!records_)
    return false;
  llvm::ErrorsPrinted = 0;
  gen::Model &model = theory.model;
  gen::load(*records_, model);
  if (change)
    change(model);
  for (auto *stage : {gen::checkOps, gen::checkRules, gen::orderRules})
    if (!gen::anyError())
      stage(model);
  if (gen::anyError())
    return false;
  for (const auto &file : model.files)
    if (!file->decls.empty() && isGiven(*file))
      theory.inputs.insert(file.get());
  readRecords(*records_, theory);
  return !gen::anyError();
}

} // namespace spirule::prove
