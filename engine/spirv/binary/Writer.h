// The SPIR-V writer. Threads encode functions into fragments; one serial step links them.
#pragma once

#include "spirv/binary/Derived.h"

namespace spirule::binary {

struct Origin;

/// One function's words, with ids of its own, and the module-level ops that stood beside it. It
/// does not refer to the body that it was made from.
struct Fragment {
  /// Something outside the function that it refers to. See Encoding.h.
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

/// Writes the binary of `holder`, a module op of any dialect in `module.top`: its spirv ops and,
/// for each function in it, `fragments[index of the unit]`. A null or missing fragment is left out.
bool link(const Module &module, Op holder, Span<const Fragment *> fragments, const Header &header,
          const WriteOptions &options, Derived &binary, Reports &reports);

/// All of the above on this thread, for a spirv.module whose units have their bodies.
bool writeModule(const Module &module, Op spirvModule, const WriteOptions &options, Derived &binary,
                 Reports &reports);

} // namespace spirule::binary
