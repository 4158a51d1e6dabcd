// MLIR text in and out, and the verifier: what the programs and the library call.
#pragma once

#include "spirule/ir/Module.h"
#include "spirule/text/TermText.h"

namespace spirule {
class Rewriter;
}

namespace spirule::text {

struct FileState;
struct ParserState;

/// How many zero bytes must follow a text, so that it can be read in wide steps.
inline constexpr size_t kPadding = 64;
/// Of regions, types and attributes. Recursing to the limit takes several MiB of stack.
inline constexpr unsigned kMaxNesting = 1000;

struct LineAndColumn {
  uint32_t line = 0, column = 0; ///< From 1.
  std::string_view text = {};    ///< The whole line, without its end.
};

/// One input text, and what reading it found: aliases, resources and locations.
class Source {
public:
  /// Takes the text, and pads it. `firstLine` is for a part of a split file.
  Source(std::string name, std::string text, uint32_t firstLine = 1);
  /// Borrows a text that kPadding zero bytes follow, such as a mapped file.
  struct Padded {
    std::string_view text;
  };
  Source(std::string name, Padded text, uint32_t firstLine = 1);
  Source(const Source &) = delete;
  Source &operator=(const Source &) = delete;
  ~Source();

  const std::string &name() const { return name_; }
  std::string_view text() const { return text_; }
  /// The first call indexes the lines. Threads may call it side by side.
  LineAndColumn locate(Location location) const;
  FileState &state() const { return *state_; }

private:
  std::string name_, owned_;
  std::string_view text_;
  uint32_t firstLine_;
  std::unique_ptr<FileState> state_;
};

struct ReadOptions {
  /// Whether a dialect that MLIR itself lacks may appear, in generic form.
  bool allowUnregistered = false;
  /// Whether the top-level ops are wrapped in a module, unless they are exactly one.
  bool implicitModule = true;
  /// Reads only the headers of functions, and leaves each Unit without a body, for `readUnit`. In a
  /// file with a dialect's own module, an op outside those that cannot be read is left out.
  bool deferBodies = false;
  /// Gives the ops outside functions zeros for long constants and resources, until `readWeights`.
  bool deferWeights = false;
  /// Keeps each `loc(...)` in the Source, for PrintOptions::debugInfo.
  bool keepLocations = false;
  /// Keeps `dense_resource` as it is, which only the printer knows, instead of as a DenseAttr.
  bool keepResources = false;
  bool verify = true;
  /// The most that read functions side by side; 0 for one on each core.
  unsigned threads = 1;
};

/// Where the `loc` of the op or argument at `of` stands.
struct TrailingLocation {
  Location of, at;
};

/// One thread's parser. Keep it: it holds compiled formats, caches and buffers, all good for as
/// long as the rewriter's terms are. Each method gives false after adding an error to `reports`.
class Reader {
public:
  /// The rewriter serves to infer types and to verify.
  explicit Reader(Rewriter &rewriter);
  Reader(const Reader &) = delete;
  Reader &operator=(const Reader &) = delete;
  ~Reader();

  /// Fills an empty module. Also diagnoses UTF-16, bytecode and a text above 2 GiB.
  bool readModule(Source &source, const ReadOptions &options, Module &module, Reports &reports);
  /// Gives these ops of `module.top`, and all in them, what `deferWeights` left out.
  bool readWeights(const Source &source, Module &module, Span<Op> ops, Reports &reports);
  /// Clears `body`, and reads and verifies a deferred function into it. After readModule, any
  /// readers with the same terms may do this side by side.
  bool readUnit(const Source &source, const Unit &unit, Body &body, Reports &reports);
  /// Reads the function that starts here again, as far as it can be read. The result is good until
  /// the next call. See Origins.h.
  Span<TrailingLocation> readLocations(const Source &source, Location function);
  /// A whole text that is one type or attribute, as from a command line. Null after an error.
  Type readType(Source &source, Reports &reports);
  Attribute readAttribute(Source &source, Reports &reports);

private:
  bool readTop(Source &source, Module &module, Reports &reports);
  bool readOnThreads(Source &source, Module &module);

  std::unique_ptr<ParserState> state_;
};

/// Checks the module and each function that has a body.
bool verify(Rewriter &rewriter, Module &module, Reports &reports, unsigned threads = 1);
/// Checks one function's body, but not its references to symbols.
bool verify(Rewriter &rewriter, Body &body, Reports &reports);

struct PrintOptions {
  bool generic = false;
  /// Prints `loc(...)` after each op and argument. It needs `source`.
  bool debugInfo = false;
  /// Prints affine maps and locations in place, not through aliases.
  bool localScope = false;
  const Source *source = nullptr;
  unsigned threads = 1;
};

/// Appends the module as mlir-opt prints it. The custom form needs ops that verify, and every
/// function must have its body.
void print(const Module &module, const PrintOptions &options, std::string &out);
/// The ops of one body's top block, for debugging and diagnostics.
void print(const RuleSet &rules, const Terms &terms, const Body &body, const PrintOptions &options,
           std::string &out);

} // namespace spirule::text
