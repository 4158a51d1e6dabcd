// The C API, over the C++ one. No exception leaves it.
#include "spirule/spirule-c.h"
#include "spirule/spirule.h"

#include "cli/Values.h"

struct SpiruleCompiler {
  spirule::Compiler compiler;
  spirule::Options options;
  spirule::Result result;
  std::string reflection;
  std::vector<std::string> formatted;
  std::vector<SpiruleDiagnostic> diagnostics;
};

namespace {

using namespace spirule;

constexpr SpiruleDiagnostic kOutOfMemory = {SPIRULE_ERROR, 0, 0, "out of memory",
                                            "<input>: error: out of memory\n"};

template <class T> bool assign(T &option, std::optional<T> value) {
  if (value)
    option = *value;
  return value.has_value();
}

bool setOption(Options &options, std::string_view name, std::string_view value) {
  if (name == "target-env" || name == "module") {
    (name == "module" ? options.module : options.targetEnv) = value;
    return true;
  }
  if (name == "capability" || name == "extension") {
    std::vector<std::string> &items =
        name == "extension" ? options.extensions : options.capabilities;
    items.clear();
    cli::splitAtCommas(value, items);
    return true;
  }
  if (name == "emit")
    return assign(options.emit, cli::parseEmit(value));
  if (name == "threads")
    return assign(options.threads, cli::parseInteger<unsigned>(value));
  bool *flag = name == "unify-aliased" ? &options.unifyAliased
               : name == "validate"    ? &options.validate
               : name == "reflect"     ? &options.reflect
               : name == "explain"     ? &options.explain
                                       : nullptr;
  return flag && assign(*flag, cli::parseBool(value));
}

void compile(SpiruleCompiler &self, std::string_view input) {
  self.result = self.compiler.compile(input, self.options);
  if (self.result && self.options.reflect)
    self.reflection = self.result.reflection.json();
  self.formatted.reserve(self.result.diagnostics.size());
  for (const Diagnostic &diagnostic : self.result.diagnostics)
    self.diagnostics.push_back({static_cast<SpiruleSeverity>(diagnostic.severity), diagnostic.line,
                                diagnostic.column, diagnostic.message.c_str(),
                                self.formatted.emplace_back(diagnostic.format("<input>")).c_str()});
}

} // namespace

const char *spirule_version() { return version(); }

SpiruleCompiler *spirule_create() { return new (std::nothrow) SpiruleCompiler; }

void spirule_destroy(SpiruleCompiler *compiler) { delete compiler; }

SpiruleStatus spirule_set_option(SpiruleCompiler *compiler, const char *name, const char *value) {
  try {
    return name && value && setOption(compiler->options, name, value) ? SPIRULE_SUCCESS
                                                                      : SPIRULE_BAD_OPTIONS;
  } catch (const std::bad_alloc &) {
    return SPIRULE_BAD_OPTIONS;
  }
}

SpiruleStatus spirule_compile(SpiruleCompiler *compiler, const void *input, size_t size) {
  compiler->reflection.clear();
  compiler->formatted.clear();
  compiler->diagnostics.clear();
  try {
    compile(*compiler, {static_cast<const char *>(input), size});
  } catch (const std::bad_alloc &) {
    compiler->diagnostics.clear();
    compiler->result = {};
    compiler->result.status = Status::BadInput;
  }
  return static_cast<SpiruleStatus>(compiler->result.status);
}

const void *spirule_output(const SpiruleCompiler *compiler, size_t *size) {
  const Result &result = compiler->result;
  bool binary = !result.words.empty();
  if (size)
    *size = binary ? result.words.size() * sizeof(uint32_t) : result.text.size();
  return binary ? static_cast<const void *>(result.words.data()) : result.text.c_str();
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
