// Takes a module's ops and functions through the linker in their order, each as early as it can.
#include "spirv/binary/Dialect.h"
#include "spirv/binary/Linker.h"

#include <atomic>
#include <charconv>
#include <mutex>

namespace spirule::binary {

struct ModuleWriter::State {
  /// A module-level op, or a function.
  struct Member {
    Fragment::Declaration op;
    uint32_t unit;
  };
  struct Function {
    Fragment fragment;
    std::atomic<bool> given = false;
    bool collected = false;
  };

  State(const Module &module, Op holder, const WriteOptions &options)
      : linker(module, options), functions(module.units.size()),
        location(module.top[holder].location) {
    const Body &top = module.top;
    for (Block block : top.blocks(top.regions(holder)[0]))
      for (Op op : top.ops(block))
        if (const Node &node = top[op]; !node.hasExtras)
          members.push({{node.kind, node.attrs, node.location}, node.type.id});
    attempt([&] {
      for (const Member &member : members)
        linker.collect(member.op, nullptr);
    });
  }

  template <class Work> void attempt(Work work) {
    try {
      if (!fault)
        work();
    } catch (Fault &thrown) {
      fault = std::move(thrown);
    }
  }

  /// Null if the member is no function, or its fragment has not come.
  Fragment *collectFunction(const Member &member) {
    if (member.op.kind != node::Unit || !functions[member.unit].given)
      return nullptr;
    Function &function = functions[member.unit];
    if (!std::exchange(function.collected, true)) {
      for (const Fragment::Declaration &declaration : function.fragment.declarations)
        linker.collect(declaration, nullptr);
      linker.collect(function.fragment.function, &function.fragment);
    }
    return &function.fragment;
  }

  /// Unless all have come, it stops at a function that has not, or that names one which has not.
  void advance(bool allHaveCome) {
    for (; next < members.size(); ++next) {
      const Member &member = members[next];
      Fragment *fragment = collectFunction(member);
      if (member.op.kind != node::Unit) {
        linker.number(member.op);
      } else if (fragment && (allHaveCome || linker.knowsSymbolsOf(*fragment))) {
        linker.addFunction(*fragment);
        fragment->words = {};
      } else if (!allHaveCome) {
        return;
      }
    }
  }

  Linker linker;
  Vec<Member> members;
  std::vector<Function> functions;
  Location location;
  bool isEager = false;
  /// It guards the linker, and what follows.
  std::mutex mutex;
  size_t next = 0;
  std::optional<Fault> fault;
};

ModuleWriter::ModuleWriter(const Module &module, Op holder, const WriteOptions &options)
    : state_(std::make_unique<State>(module, holder, options)) {}

ModuleWriter::~ModuleWriter() = default;

void ModuleWriter::linkEagerly(size_t likelyWords) {
  state_->isEager = true;
  state_->linker.expect(likelyWords);
}

void ModuleWriter::add(size_t unit, Fragment fragment) {
  State &state = *state_;
  state.functions[unit].fragment = std::move(fragment);
  state.functions[unit].given = true;
  // What a busy linker misses is left to the next call.
  if (std::unique_lock lock(state.mutex, std::try_to_lock); lock && state.isEager)
    state.attempt([&] { state.advance(false); });
}

bool ModuleWriter::finish(const Header &header, Derived &binary, Reports &reports) {
  State &state = *state_;
  state.attempt([&] {
    // So the first error does not depend on how far the threads came.
    if (state.isEager)
      state.advance(false);
    for (const State::Member &member : state.members)
      state.collectFunction(member);
    state.advance(true);
    state.linker.finish(header, state.location, binary);
  });
  if (state.fault)
    reports.push_back({Severity::Error, state.fault->location, state.fault->message});
  return !state.fault;
}

bool headerOf(const Module &module, Op spirvModule, Header &header, Reports &reports) {
  const Terms &terms = module.terms;
  const Node &node = module.top[spirvModule];
  auto refuse = [&](std::string message) {
    reports.push_back({Severity::Error, node.location, std::move(message)});
    return false;
  };
  auto vce = terms.as<VceAttr>(terms.lookup(node.attrs, key::vce_triple));
  if (!vce)
    return refuse("a spirv.module needs a 'vce_triple' to be written as it is; add "
                  "`requires #spirv.vce<...>`, or run --spirv-update-vce");
  header = {};
  header.version = 0x00010000 | static_cast<uint32_t>(vce->version) << 8;
  header.addressingModel =
      numberIn(terms, terms.lookup(node.attrs, key::addressing_model)).value_or(0);
  header.memoryModel = numberIn(terms, terms.lookup(node.attrs, key::memory_model)).value_or(1);
  for (Str extension : vce->extensions)
    header.extensions.push(extension);
  for (Str capability : vce->capabilities) {
    std::string_view name = terms.text(capability);
    uint32_t number = 0;
    if (const grammar::Entry *entry = grammar::findEnumerant(grammar::Kind::Capability, name))
      number = entry->number;
    else if (!name.starts_with(kNumberedCapability) ||
             std::from_chars(name.begin() + kNumberedCapability.size(), name.end(), number).ec !=
                 std::errc())
      return refuse("the capability '" + std::string(name) +
                    "' has no number in the SPIRV-Headers that spirule was built with");
    header.capabilities.push(number);
  }
  return true;
}

bool writeModule(const Module &module, Op spirvModule, const WriteOptions &options, Derived &binary,
                 Reports &reports) {
  Header header;
  if (!headerOf(module, spirvModule, header, reports))
    return false;
  const Body &top = module.top;
  FunctionEncoder encoder(module.rules, module.terms, options);
  ModuleWriter writer(module, spirvModule, options);
  for (Block block : top.blocks(top.regions(spirvModule)[0]))
    for (Op op : top.ops(block)) {
      if (top.kind(op) != node::Unit)
        continue;
      Fragment fragment;
      if (!encoder.encode(*module.unit(op).body, fragment, reports))
        return false;
      writer.add(top[op].type.id, std::move(fragment));
    }
  return writer.finish(header, binary, reports);
}

} // namespace spirule::binary
