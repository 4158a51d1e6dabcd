// Takes a module's ops and functions through the linker: at the end, or as the functions come.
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

  void collect(const Fragment &fragment) {
    for (const Fragment::Declaration &declaration : fragment.declarations)
      linker.collect(declaration, nullptr);
    linker.collect(fragment.function, &fragment);
  }

  void link(Fragment &fragment) {
    linker.addFunction(fragment);
    fragment.words = {};
  }

  /// It stops at a function that has not come.
  void linkQueued() {
    for (; next < queue.size() && functions[queue[next]].given; ++next) {
      collect(functions[queue[next]].fragment);
      link(functions[queue[next]].fragment);
    }
  }

  void linkMembers() {
    for (const Member &member : members)
      if (member.op.kind == node::Unit && functions[member.unit].given)
        collect(functions[member.unit].fragment);
    for (const Member &member : members)
      if (member.op.kind != node::Unit)
        linker.number(member.op);
      else if (functions[member.unit].given)
        link(functions[member.unit].fragment);
  }

  Linker linker;
  Vec<Member> members;
  std::vector<Function> functions;
  Location location;
  bool isEager = false;
  std::vector<size_t> queue;
  /// It guards the linker, and what follows.
  std::mutex mutex;
  size_t next = 0;
  std::optional<Fault> fault;
};

ModuleWriter::ModuleWriter(const Module &module, Op holder, const WriteOptions &options)
    : state_(std::make_unique<State>(module, holder, options)) {}

ModuleWriter::~ModuleWriter() = default;

void ModuleWriter::linkEagerly(size_t likelyWords) {
  State &state = *state_;
  state.isEager = true;
  state.linker.expect(likelyWords);
  state.attempt([&] {
    for (const State::Member &member : state.members)
      if (member.op.kind != node::Unit)
        state.linker.number(member.op);
  });
}

void ModuleWriter::enqueue(size_t unit) { state_->queue.push_back(unit); }

void ModuleWriter::add(size_t unit, Fragment fragment) {
  State &state = *state_;
  state.functions[unit].fragment = std::move(fragment);
  state.functions[unit].given = true;
  // What a busy linker misses is left to the next call.
  if (std::unique_lock lock(state.mutex, std::try_to_lock); lock && state.isEager)
    state.attempt([&] { state.linkQueued(); });
}

bool ModuleWriter::finish(const Header &header, Derived &binary, Reports &reports) {
  State &state = *state_;
  state.attempt([&] {
    if (state.isEager)
      state.linkQueued();
    else
      state.linkMembers();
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
