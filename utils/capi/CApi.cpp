// The C API, over the C++ one. No exception leaves it.
#include "spirule/spirule-c.h"
#include "spirule/spirule.h"

struct SpiruleCompiler {
  spirule::Compiler compiler;
  spirule::Options options;
  spirule::Result result;
  std::string reflection;
  std::vector<std::string> formatted;
  std::vector<SpiruleDiagnostic> diagnostics;
  std::vector<SpiruleModule> modules;
};

namespace {

using namespace spirule;

constexpr SpiruleDiagnostic kOutOfMemory = {SPIRULE_ERROR, 0, 0, "out of memory",
                                            "<input>: error: out of memory\n"};

/// One such variable has the loader set aside the whole library's thread-local data, a few words,
/// with each thread. Otherwise it allocates that on first use, and ends the host if it cannot.
[[gnu::tls_model("initial-exec"), gnu::used]] thread_local bool calledFromHere;

void keepDiagnostics(SpiruleCompiler &self) {
  self.diagnostics.clear();
  self.formatted.clear();
  self.formatted.reserve(self.result.diagnostics.size());
  for (const Diagnostic &diagnostic : self.result.diagnostics)
    self.diagnostics.push_back({static_cast<SpiruleSeverity>(diagnostic.severity), diagnostic.line,
                                diagnostic.column, diagnostic.message.c_str(),
                                self.formatted.emplace_back(diagnostic.format("<input>")).c_str()});
}

void compile(SpiruleCompiler &self, std::string_view input) {
  self.result = self.compiler.compile(input, self.options);
  if (self.result && self.options.reflect)
    self.reflection = self.options.eachModule ? reflectionJson(self.result.modules)
                                              : self.result.reflection.json();
  for (const CompiledModule &module : self.result.modules)
    self.modules.push_back({module.name.c_str(), module.bytes().data(), module.bytes().size()});
  keepDiagnostics(self);
}

} // namespace

const char *spirule_version() { return version(); }

SpiruleCompiler *spirule_create() {
  calledFromHere = true;
  return new (std::nothrow) SpiruleCompiler;
}

void spirule_destroy(SpiruleCompiler *compiler) { delete compiler; }

SpiruleStatus spirule_set_option(SpiruleCompiler *compiler, const char *name, const char *value) {
  try {
    std::optional<std::string> fault =
        name && value ? compiler->options.set(name, value) : "an option needs a name and a value";
    if (!fault)
      return SPIRULE_SUCCESS;
    compiler->diagnostics.clear();
    compiler->result.diagnostics = {{Severity::Error, *fault}};
    keepDiagnostics(*compiler);
  } catch (const std::bad_alloc &) {
    compiler->diagnostics.clear();
  }
  return SPIRULE_BAD_OPTIONS;
}

SpiruleStatus spirule_compile(SpiruleCompiler *compiler, const void *input, size_t size) {
  compiler->reflection.clear();
  compiler->modules.clear();
  try {
    compile(*compiler, {static_cast<const char *>(input), size});
  } catch (const std::bad_alloc &) {
    compiler->diagnostics.clear();
    compiler->reflection.clear();
    compiler->modules.clear();
    compiler->result = {};
    compiler->result.status = Status::BadInput;
  }
  return static_cast<SpiruleStatus>(compiler->result.status);
}

const void *spirule_output(const SpiruleCompiler *compiler, size_t *size) {
  std::string_view output = compiler->result.bytes();
  if (size)
    *size = output.size();
  return output.data();
}

const SpiruleModule *spirule_module(const SpiruleCompiler *compiler, size_t index) {
  return index < compiler->modules.size() ? &compiler->modules[index] : nullptr;
}

const char *spirule_reflection(const SpiruleCompiler *compiler) {
  return compiler->reflection.c_str();
}

const SpiruleDiagnostic *spirule_diagnostic(const SpiruleCompiler *compiler, size_t index) {
  if (index < compiler->diagnostics.size())
    return &compiler->diagnostics[index];
  // Only a lack of memory fails without a diagnostic.
  return index == 0 && !compiler->result ? &kOutOfMemory : nullptr;
}
