// The SPIR-V writer. Threads encode functions into fragments; one at a time links them.
#pragma once

#include "spirv/binary/Derived.h"

namespace spirule::binary {

struct Origin;

/// One function's words, with ids of its own, and the module-level ops that stood beside it. It
/// does not refer to the body that it was made from.
struct Fragment {
  /// Something outside the function that it refers to. See Encoder.h.
  struct Import {
    uint32_t kind;
    uint32_t first, second;
    Location location;
  };
  /// A module-level op. They have no operands.
  struct Declaration {
    OpKind kind;
    Term attrs;
    Location location;
  };

  /// The function's instructions, then its decorations, then the ids that it keeps of its origin.
  Vec<uint32_t> words;
  Vec<Import> imports;
  Vec<Declaration> declarations;
  /// Only with WriteOptions::places.
  Vec<Place> places;
  uint32_t codeSize = 0, decorationsSize = 0;
  uint32_t idCount = 0;
  Declaration function = {};
  bool hasBody = false;
};

struct WriteOptions {
  /// Spend no instruction on MLIR's shape of the control flow.
  bool compact = false;
  /// Give each entry point the interface that the version asks for, whatever it lists.
  bool fixInterfaces = false;
  /// The binary that the module was read from, whose ids and debug information are then kept.
  const Origin *origin = nullptr;
  /// Note where each instruction comes from.
  bool places = false;
};

/// One thread's workspace for encoding functions.
class FunctionEncoder {
public:
  FunctionEncoder(const RuleSet &rules, Terms &terms, const WriteOptions &options);
  FunctionEncoder(const FunctionEncoder &) = delete;
  FunctionEncoder &operator=(const FunctionEncoder &) = delete;
  ~FunctionEncoder();

  /// Encodes the spirv.func of the top block, and records the other ops there. False after an
  /// error.
  bool encode(const Body &body, Fragment &fragment, Reports &reports);

  struct State;

private:
  std::unique_ptr<State> state_;
};

/// What a binary declares before anything else.
struct Header {
  /// As in the binary: 0x00010300 is 1.3.
  uint32_t version = 0x00010000;
  Vec<uint32_t> capabilities;
  Vec<Str> extensions;
  uint32_t addressingModel = 0, memoryModel = 1;
};

/// What a spirv.module's attributes declare. False, with an error, if it has no `vce_triple`.
bool headerOf(const Module &module, Op spirvModule, Header &header, Reports &reports);

/// Writes the binary of `holder`, a module op of any dialect in `module.top`: its spirv ops, as
/// they are now, and each of its functions that is added. The bytes do not depend on when that was.
class ModuleWriter {
public:
  ModuleWriter(const Module &module, Op holder, const WriteOptions &options);
  ModuleWriter(const ModuleWriter &) = delete;
  ModuleWriter &operator=(const ModuleWriter &) = delete;
  ~ModuleWriter();

  /// Has `add` link what it can, while that is in cache and other threads still have work. No op
  /// with a name may refer to a function. The functions then stand in the order of `enqueue`.
  void linkEagerly(size_t likelyWords);
  /// Announces a function that will be added. No thread may be in `add`.
  void enqueue(size_t unit);
  /// Threads may call this side by side.
  void add(size_t unit, Fragment fragment);
  bool finish(const Header &header, Derived &binary, Reports &reports);

  struct State;

private:
  std::unique_ptr<State> state_;
};

/// All of the above on this thread, for a spirv.module whose units have their bodies.
bool writeModule(const Module &module, Op spirvModule, const WriteOptions &options, Derived &binary,
                 Reports &reports);

} // namespace spirule::binary
