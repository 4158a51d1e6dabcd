// The routes from each kind of input to each kind of output.
#include "compile/Compilation.h"

#include "compile/Reflect.h"
#include "compile/Validate.h"
#include "generated/ops/SPIRVBinary.h"
#include "generated/ops/SPIRVControl.h"
#include "generated/ops/SPIRVTypes.h"
#include "generated/passes/WebGPU.h"
#include "generated/prelude/Builtin.h"
#include "generated/rules/abi/Attributes.h"
#include "generated/rules/memref/Overlap.h"
#include "generated/rules/requirements/Orders.h"
#include "generated/rules/requirements/Target.h"
#include "rewrite/Coverage.h"
#include "rewrite/Driver.h"
#include "spirv/aliases/Unify.h"
#include "spirv/binary/Assembler.h"
#include "spirv/binary/Lines.h"
#include "spirv/binary/Reader.h"
#include "spirv/binary/Specialise.h"
#include "spirv/cpu/LowerToLLVM.h"
#include "spirv/optimise/Optimise.h"
#include "spirv/optimise/Prune.h"

#include "llvm/ADT/StringExtras.h"

#include <algorithm>
#include <set>
#include <span>
#include <utility>

namespace spirule {
namespace {

/// The name of the API, in the version whose rules a binary for the target must follow.
std::string_view rulesOfTarget(const Compilation &compilation) {
  constexpr std::string_view kVulkanByVersion[] = {"vulkan1.0", "vulkan1.1",       "vulkan1.1",
                                                   "vulkan1.1", "vulkan1.1spv1.4", "vulkan1.2",
                                                   "vulkan1.3"};
  const Terms &terms = compilation.module.terms;
  auto target = terms.as<TargetEnvAttr>(compilation.target);
  if (target &&
      (target->api == enumerant::ClientAPI_Vulkan || target->api == enumerant::ClientAPI_WebGPU))
    return kVulkanByVersion[VceAttr::read(terms, target->vce).version];
  // The validator has no later OpenCL, and that one allows all that 3.0 may have.
  std::string_view named = compilation.options.targetEnv;
  return named == "opencl3.0" ? "opencl2.2" : named;
}

bool isAboutUnknownNumber(llvm::StringRef message) {
  llvm::StringRef before = message.rtrim("0123456789");
  return message.contains(": Invalid ") &&
         (before.ends_with("opcode: ") || before.ends_with("operand: "));
}

/// Only if the user's own binary passes is a fault ours to report, unless the user asked.
bool validate(Compilation &compilation, Span<uint32_t> words) {
  const Options &options = compilation.options;
  Location location = compilation.module.top[compilation.holder()].location;
  std::string_view rules = rulesOfTarget(compilation);
  Reports found, ignored;
  bool valid = validateBinary(words, rules, options.validate, location, found);
  if (!options.validate && !compilation.original.empty() &&
      (valid || !validateBinary(compilation.original, rules, true, location, ignored)))
    return true;
  // Another producer's binary may hold what is newer than the validator, with no capability for it.
  if (!valid && !options.validate &&
      compilation.module.terms.lookup(compilation.module.top[compilation.holder()].attrs,
                                      key::keeps_header) &&
      isAboutUnknownNumber(found.back().message)) {
    found.back().severity = Severity::Warning;
    found.back().message.replace(0, found.back().message.find(':'), "the result is not validated");
    valid = true;
  }
  compilation.reports.insert(compilation.reports.end(), found.begin(), found.end());
  return valid;
}

bool checkWorkgroupMemory(Compilation &compilation, Span<uint32_t> words) {
  const Terms &terms = compilation.module.terms;
  auto target = terms.as<TargetEnvAttr>(compilation.target);
  auto limits = terms.as<ResourceLimitsAttr>(target ? target->limits : Attribute{});
  auto limit = terms.as<IntAttr>(
      limits ? terms.lookup(limits->entries, key::max_compute_shared_memory_size) : Attribute{});
  if (!limit || !hasWorkgroupMemory(words))
    return true;
  for (const EntryPoint &entry : reflect(compilation.rewriter, words, {}).entryPoints)
    if (std::cmp_greater(entry.workgroupMemory, limit->value))
      return compilation.fail(
          compilation.module.top[compilation.holder()].location,
          "the kernel @" + entry.name + " has " + std::to_string(entry.workgroupMemory) +
              " bytes of workgroup memory, and the target's max_compute_shared_memory_size is " +
              std::to_string(limit->value));
  return true;
}

/// Validates and reflects a finished binary, and keeps it if it is the output.
bool deliver(Compilation &compilation, std::vector<uint32_t> &words, bool mustValidate) {
  const Options &options = compilation.options;
  Result &result = compilation.result;
  if (options.reflect)
    result.reflection = reflect(compilation.rewriter, words, compilation.kernels);
  const Outsiders &outsiders = compilation.rewriter.driver().outsiders;
  if ((options.validate || mustValidate || !outsiders.fired.empty()) &&
      !validate(compilation, words)) {
    outsiders.blame(compilation.reports.back());
    return false;
  }
  bool valid = checkWorkgroupMemory(compilation, words);
  if (options.emit == Emit::Spirv)
    result.words = std::move(words);
  compilation.charge(&Timing::emit);
  return valid;
}

/// Goes on with a binary that was made from the input, and reports at the input's places.
bool compileDerived(Compilation &outer, const binary::Derived &derived, const Options &options,
                    bool mustValidate, Span<uint32_t> original) {
  RuleControl control = outer.control;
  if (control.explain)
    control.explain = [&](Location word) { return outer.control.explain(derived.sourceOf(word)); };
  Reports reports;
  Compilation inner(outer.workspace, options, control, outer.result, reports);
  inner.watch = outer.watch;
  inner.isDerived = true;
  inner.mustValidate = mustValidate;
  inner.original = original;
  inner.kernels = outer.kernels;
  inner.ranOwnPhases = outer.ranOwnPhases;
  bool done = inner.compileBinary({reinterpret_cast<const char *>(derived.words.data()),
                                   derived.words.size() * sizeof(uint32_t)});
  for (Report &report : reports) {
    report.location = derived.sourceOf(report.location);
    outer.reports.push_back(std::move(report));
  }
  return done;
}

/// A CPU has no later time at which to specialise, so it takes the defaults of the rest.
bool specialise(Compilation &compilation, Span<uint32_t> words, binary::Derived &result) {
  const Options &options = compilation.options;
  return binary::specialise(compilation.rewriter, words, options.specConstants,
                            options.emit == Emit::Llvm, result, compilation.reports);
}

bool renameEntries(Compilation &compilation) {
  Module &module = compilation.module;
  Terms &terms = module.terms;
  const auto &wanted = compilation.options.entryNames;
  if (wanted.empty())
    return true;
  std::set<std::string> before;
  std::set<std::pair<uint32_t, std::string>> after;
  Block block = module.top.entry(module.top.regions(compilation.holder())[0]);
  for (Op op : module.top.ops(block)) {
    Term &attrs = module.top[op].attrs;
    if (module.top.kind(op) != op::spirv_EntryPoint)
      continue;
    Attribute own = terms.lookup(attrs, key::entry_name);
    std::string name(
        terms.text(binary::nameIn(terms, own ? own : terms.lookup(attrs, key::spirv_fn))));
    before.insert(name);
    if (auto found = wanted.find(name); found != wanted.end())
      attrs = terms.with(attrs, key::entry_name,
                         terms.get(StringAttr{terms.string(name = found->second)}));
    if (!after.emplace(terms.lookup(attrs, key::execution_model).id, name).second)
      return compilation.fail(module.top[op].location,
                              "two entry points would be named '" + name + "'");
  }
  for (const auto &[name, _] : wanted)
    if (!before.contains(name))
      return compilation.fail(module.top[compilation.holder()].location,
                              "there is no entry point '" + name + "' to rename; the module has " +
                                  (before.empty() ? "none" : llvm::join(before, ", ")));
  return true;
}

/// Unifies aliases if asked to, and then makes the module one that the target's reader takes.
bool adapt(Compilation &compilation) {
  Module &module = compilation.module;
  PhaseSettings settings{.target = compilation.target, .control = &compilation.control};
  if (compilation.options.unifyAliased &&
      !unifyAliases(compilation.rewriter, module, settings, compilation.reports))
    return false;
  return !spirv::isWebGpu(compilation.rewriter, compilation.target) ||
         runPhase(compilation.rewriter, module, module.rules.phases[phase::PrepareForWebGPU],
                  settings, compilation.reports);
}

bool needsBinary(const Options &options) {
  return options.emit == Emit::Spirv || options.validate || options.reflect;
}

/// No validator sees text, and a name that lowering gives may be one that the input has taken.
bool verifyLowered(Compilation &compilation) {
  if (text::verify(compilation.rewriter, compilation.module, compilation.reports))
    return true;
  compilation.reports.back().notes.emplace_back("this is about what the input was lowered to");
  return false;
}

bool write(Compilation &compilation, binary::WriteOptions how, binary::Derived &written) {
  bool withLines = compilation.options.debugInfo && compilation.source;
  how.places |= withLines;
  if (!binary::writeModule(compilation.module, compilation.holder(), how, written,
                           compilation.reports))
    return false;
  if (withLines) {
    text::Origins origins(compilation.rewriter, *compilation.source);
    binary::addLines(written, origins);
  }
  return true;
}

/// Whether a module that was text has work left that is done on words.
bool goesOnAsBinary(const Compilation &compilation) {
  return !compilation.options.specConstants.empty() || compilation.optimisesWords ||
         (compilation.options.emit == Emit::Llvm &&
          compilation.module.top.kinds().has(op::spirv_SpecConstant));
}

bool outputAsBinary(Compilation &compilation, binary::WriteOptions how, bool mustValidate) {
  Terms &terms = compilation.module.terms;
  // What goes to a CPU needs no header of its own.
  if (Term &attrs = compilation.module.top[compilation.holder()].attrs;
      !terms.lookup(attrs, key::vce_triple))
    attrs = terms.with(attrs, key::vce_triple, terms.get(VceAttr{0, {}, {}}));
  how.places = true;
  binary::Derived written, fixed;
  if (!write(compilation, how, written))
    return false;
  size_t before = compilation.reports.size();
  if (!specialise(compilation, written.words, fixed)) {
    for (Report &report : std::span(compilation.reports).subspan(before))
      report.location = written.sourceOf(report.location);
    return false;
  }
  for (binary::Place &place : fixed.places)
    place.source = written.sourceOf(place.source);
  Options rest = compilation.options;
  rest.unifyAliased = false;
  rest.entryNames.clear();
  rest.optimise = compilation.optimisesWords;
  return compileDerived(compilation, fixed, rest, mustValidate || !rest.specConstants.empty(), {});
}

/// Gives what the options ask for, from a spirv.module whose units have their bodies.
bool output(Compilation &compilation, const binary::WriteOptions &how, bool mustValidate) {
  Module &module = compilation.module;
  Emit emit = compilation.options.emit;
  if (!renameEntries(compilation))
    return false;
  compilation.charge(&Timing::rewrite);
  if (!how.origin && goesOnAsBinary(compilation))
    return outputAsBinary(compilation, how, mustValidate);
  if (binary::Derived written;
      needsBinary(compilation.options) &&
      !(write(compilation, how, written) &&
        deliver(compilation, written.words, mustValidate && emit == Emit::Spirv)))
    return false;
  if (emit == Emit::Spirv)
    return true;
  if (emit == Emit::Llvm &&
      !lowerToLLVM(compilation.rewriter, module, &compilation.control, compilation.reports))
    return false;
  if (emit == Emit::Mlir && how.origin) {
    binary::shapeForText(module);
    Term &attrs = module.top[compilation.holder()].attrs;
    attrs = module.terms.with(attrs, key::keeps_header, module.terms.get(UnitAttr{}));
  } else if (!verifyLowered(compilation)) {
    return false;
  }
  compilation.charge(&Timing::rewrite);
  text::print(module, {}, compilation.result.text);
  compilation.charge(&Timing::emit);
  return true;
}

bool complete(Compilation &compilation) {
  return spirv::completeModule(compilation.rewriter, compilation.module, compilation.holder(),
                               compilation.target, compilation.reports);
}

/// The fast route: no function stays in memory as IR.
bool streamToBinary(Compilation &compilation) {
  LoweredFunctions lowered;
  binary::Header header;
  if (!lowerFunctions(compilation, false, lowered) ||
      !spirv::solveHeader(compilation.workspace.workers[0]->collector, compilation.module,
                          compilation.holder(), compilation.target, lowered.requirements, header,
                          compilation.reports))
    return false;
  compilation.charge(&Timing::rewrite);
  binary::Derived written;
  return lowered.writer->finish(header, written, compilation.reports) &&
         deliver(compilation, written.words, lowered.hadSpirv);
}

/// MLIR's serializer wants a function before the ops that announce it.
void announceLast(Body &top, Block block) {
  Vec<Op> announcements;
  Position previous = block;
  for (Op op : top.ops(block)) {
    if (top.kind(op) == op::spirv_EntryPoint || top.kind(op) == op::spirv_ExecutionMode) {
      announcements.push(op);
      top.removeAfter(previous);
    } else {
      previous = op;
    }
  }
  for (Op op : announcements)
    top.insertAfter(std::exchange(previous, op), op);
}

bool lowerToSpirvModule(Compilation &compilation) {
  LoweredFunctions lowered;
  if (!lowerFunctions(compilation, true, lowered))
    return false;
  Terms &terms = compilation.module.terms;
  Node &holder = compilation.module.top[compilation.holder()];
  holder.kind = op::spirv_module;
  holder.attrs = terms.dict({{key::sym_name, terms.lookup(holder.attrs, key::sym_name)}});
  Body &top = compilation.module.top;
  announceLast(top, top.entry(top.regions(compilation.holder())[0]));
  return adapt(compilation) && complete(compilation) &&
         output(compilation, kFinalBinary, lowered.hadSpirv);
}

/// What the module declares beyond a target that the user names.
std::vector<std::string> beyondTarget(Compilation &compilation) {
  Terms &terms = compilation.module.terms;
  const Node &holder = compilation.module.top[compilation.holder()];
  auto declared = terms.as<VceAttr>(terms.lookup(holder.attrs, key::vce_triple));
  auto environment = terms.as<TargetEnvAttr>(compilation.target);
  auto offered = terms.as<VceAttr>(environment ? environment->vce : Attribute{});
  if (!declared || !offered || compilation.options.targetEnv.empty())
    return {};
  auto closureOf = [&](List<Str> names) {
    return CapabilityClosure::read(terms, prim::ClosureOfNames(compilation.rewriter, names))
        .members;
  };
  auto has = [](auto list, auto item) {
    return std::count(list.words().begin(), list.words().end(), toWord(item)) != 0;
  };
  std::vector<std::string> lacking;
  if (declared->version > offered->version)
    lacking.push_back("it is SPIR-V 1." + std::to_string(declared->version));
  for (Str name : declared->capabilities) {
    Word word = toWord(name);
    List<Int> needed = closureOf(Span<Word>(&word, 1));
    bool implied = !needed.empty();
    for (Int capability : needed)
      implied &= has(closureOf(offered->capabilities), capability);
    if (!implied && !has(offered->capabilities, name))
      lacking.push_back("it needs --capability=" + std::string(terms.text(name)));
  }
  // These only say that the module holds instructions that a driver may ignore.
  for (Str name : declared->extensions)
    if (!has(offered->extensions, name) && terms.text(name) != "SPV_KHR_non_semantic_info")
      lacking.push_back("it needs --extension=" + std::string(terms.text(name)));
  return lacking;
}

/// A binary keeps its header, so the target must offer all of that.
bool checkHeaderFits(Compilation &compilation) {
  std::vector<std::string> lacking = beyondTarget(compilation);
  return lacking.empty() ||
         compilation.fail(0, "the binary asks for more than the target offers", lacking);
}

/// Text is printed from the words, which show it as a producer would have written it.
bool outputOptimised(Compilation &compilation, const binary::Origin &origin,
                     std::string_view bytes) {
  Options rest = compilation.options;
  rest.optimise = false;
  Module &module = compilation.module;
  binary::Derived written;
  Reports limits;
  bool fits = true;
  try {
    if (!optimiseModule(compilation.rewriter, module, compilation.holder(), origin,
                        &compilation.control, compilation.reports) ||
        !renameEntries(compilation))
      return false;
  } catch (TooManyOperands &) {
    fits = false;
  }
  compilation.charge(&Timing::rewrite);
  if (!fits || !binary::writeModule(module, compilation.holder(),
                                    {.origin = &origin, .places = rest.emit != Emit::Spirv},
                                    written, limits)) {
    // The result would pass one of SPIR-V's limits, which the input keeps.
    Reports repeated;
    Compilation plain(compilation.workspace, rest, compilation.control, compilation.result,
                      repeated);
    plain.isDerived = true;
    return plain.compileBinary(bytes) || (compilation.reports = std::move(repeated), false);
  }
  if (rest.emit == Emit::Spirv) {
    optimise::pruneDeclarations(written.words);
    return deliver(compilation, written.words, compilation.mustValidate);
  }
  rest.unifyAliased = false;
  rest.entryNames.clear();
  return compileDerived(compilation, written, rest, false, {});
}

bool finishSpirvText(Compilation &compilation) {
  compilation.optimisesWords = compilation.options.optimise.value_or(false);
  Module &module = compilation.module;
  bool hasAbi = false;
  Block block = module.top.entry(module.top.regions(compilation.holder())[0]);
  Op inner;
  module.top.walk(block, [&](Op op) {
    if (OpKind kind = module.top.kind(op);
        kind >= node::FirstOp && (module.rules.traits[kind] & trait::ModuleLike) != 0)
      inner = op;
  });
  if (inner)
    return compilation.fail(module.top[inner].location, "a spirv.module cannot hold a module");
  for (Op op : module.top.ops(block)) {
    if (module.top.kind(op) != node::Unit)
      continue;
    hasAbi |= module.terms.lookup(module.top[op].attrs, key::spirv_entry_point_abi) ||
              module.terms.lookup(module.top[op].attrs, key::graph_entry_point);
  }
  if (!readBodies(compilation))
    return false;

  PhaseSettings settings{.options = module.terms.dict(
                             {{key::ForceTarget, compilation.rewriter.storeInt(1, 1)},
                              {key::AssumeNoAlias, compilation.rewriter.storeInt(
                                                       compilation.options.assumeNoAlias, 1)}}),
                         .target = compilation.target,
                         .control = &compilation.control};
  auto run = [&](uint32_t phase) {
    return runPhase(compilation.rewriter, module, module.rules.phases[phase], settings,
                    compilation.reports);
  };
  bool spellsOut = rulesOfTarget(compilation).starts_with("vulkan") &&
                   !module.terms.lookup(module.top[compilation.holder()].attrs, key::keeps_header);
  if ((spellsOut && !run(phase::SpellOutOrders)) || (hasAbi && !run(phase::LowerAbiAttrs)))
    return false;
  // For a target that cannot take a binary's header, a new one is worked out, if rules know every
  // op.
  Term attrs = module.top[compilation.holder()].attrs;
  if (module.terms.lookup(attrs, key::vce_triple) &&
      (binary::holdsRawInstructions(module) ||
       (module.terms.lookup(attrs, key::keeps_header) && beyondTarget(compilation).empty())))
    return checkHeaderFits(compilation) && adapt(compilation) &&
           output(compilation, kFinalBinary, true);
  // A CPU has no target to meet, so a module that is no whole program can go there.
  bool forDevice = compilation.options.emit != Emit::Llvm || needsBinary(compilation.options);
  return adapt(compilation) && (!forDevice || complete(compilation)) &&
         output(compilation, kFinalBinary, true);
}

bool giveDefaultTarget(Compilation &compilation, std::vector<Candidate> &modules) {
  if (compilation.options.defaultTarget.empty())
    return true;
  text::Source spelt("", compilation.options.defaultTarget);
  Reports faults;
  Attribute target = text::Reader(compilation.rewriter).readAttribute(spelt, faults);
  if (!compilation.module.terms.is<TargetEnvAttr>(target))
    return compilation.fail(kNoLocation, "the default target is not a #spirv.target_env<...>" +
                                             (faults.empty() ? "" : ": " + faults[0].message));
  for (Candidate &module : modules)
    module.target = module.target ? module.target : target;
  return true;
}

} // namespace

Compilation::Compilation(Workspace &workspace, const Options &options, const RuleControl &control,
                         Result &result, Reports &reports)
    : workspace(workspace), options(options), control(control), result(result), reports(reports),
      rewriter(workspace.workers[0]->rewriter), module(workspace.rules, workspace.terms),
      request{options.targetEnv, options.capabilities, options.extensions} {
  recordFiredRules(rewriter, control.fired);
}

bool Compilation::fail(Location location, std::string message, std::vector<std::string> notes) {
  reports.push_back({Severity::Error, location, std::move(message), std::move(notes)});
  return false;
}

void Compilation::chargeAsWorked(Span<Timing> timings) {
  double wall = watch.lap(), worked = 0;
  for (const Timing &timing : timings)
    worked += timing.parse + timing.rewrite + timing.emit;
  for (const Timing &timing : timings)
    for (double Timing::*stage : {&Timing::parse, &Timing::rewrite, &Timing::emit})
      result.timing.*stage += worked > 0 ? wall * (timing.*stage / worked) : 0;
}

bool Compilation::compileText(text::Source &text) {
  source = &text;
  mayHaveSpirvTypes = text.text().find("!spirv") != std::string::npos;
  bool done = workspace.workers[0]->reader.readModule(
                  text, {.allowUnregistered = true, .deferBodies = true, .deferWeights = true},
                  module, reports) &&
              compileModule();
  noteOrigins(*this);
  return done;
}

bool Compilation::compileModule() {
  charge(&Timing::parse);
  std::vector<Candidate> chosen = chooseModules(*this);
  std::vector<Op> ops(chosen.size());
  std::ranges::transform(chosen, ops.begin(), &Candidate::op);
  if (chosen.empty() ||
      (source && !workspace.workers[0]->reader.readWeights(*source, module, ops, reports)) ||
      !giveDefaultTarget(*this, chosen))
    return false;
  return options.eachModule ? compileEach(*this, chosen) : compileChosen(chosen[0]);
}

bool Compilation::compileChosen(const Candidate &chosen) {
  Body &top = module.top;
  rewriter.body = &top;
  rewriter.driver().outsiders = {};
  top.setTop(top.addBlock(0));
  top.insertAfter(top.top(), chosen.op);
  target = spirv::targetToCompileFor(rewriter, module, chosen.op, chosen.target, request, reports);
  bool keepsBodies = options.emit != Emit::Spirv || options.unifyAliased || options.debugInfo ||
                     !options.specConstants.empty() || !options.entryNames.empty();
  bool done = target && runOwnPhases(*this, true) &&
              (chosen.kind == op::spirv_module ? finishSpirvText(*this)
               : keepsBodies                   ? lowerToSpirvModule(*this)
                                               : streamToBinary(*this));
  if (!done)
    advise(*this, chosen);
  return done;
}

bool Compilation::compileBinary(std::string_view bytes) {
  if (!isDerived && bytes.size() % sizeof(uint32_t) == 0 &&
      (!options.specConstants.empty() || options.emit == Emit::Llvm)) {
    Vec<uint32_t> words = binary::wordsOf(bytes);
    binary::Derived fixed;
    return specialise(*this, words, fixed) &&
           compileDerived(*this, fixed, options, !options.specConstants.empty(), words);
  }
  if (!isDerived)
    rewriter.driver().outsiders = {};
  rewriter.driver().outsiders.inBinary = true;
  binary::Origin origin;
  bool optimises = options.optimise.value_or(false);
  if (!binary::read(bytes, module, origin, reports, {.namesOperations = optimises}))
    return false;
  charge(&Timing::parse);
  rewriter.body = &module.top;
  target = spirv::resolveTarget(module.terms, request,
                                spirv::targetInside(rewriter, module.top[holder()].attrs, {}));
  return checkHeaderFits(*this) && runOwnPhases(*this, false) && adapt(*this) &&
         (optimises ? outputOptimised(*this, origin, bytes)
                    : output(*this, {.origin = &origin}, mustValidate || !options.phases.empty()));
}

} // namespace spirule
