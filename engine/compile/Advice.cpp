// What to do about an error. The parser, the rules and the solver give a cause, and know nothing of
// this program's options or of the passes that come before it. So the remedy is found here, from
// the ops, capabilities and extensions that the cause names.
#include "compile/Compilation.h"
#include "generated/grammar/SPIRVGrammar.h"
#include "generated/ops/GPU.h"
#include "generated/ops/GPUHost.h"
#include "generated/ops/SCF.h"
#include "generated/ops/SPIRVControl.h"
#include "generated/ops/SPIRVTypes.h"
#include "generated/prelude/Builtin.h"
#include "spirv/grammar/Grammar.h"
#include "spirv/requirements/Needs.h"
#include "text/Origins.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/Regex.h"

namespace spirule {
namespace {

using llvm::StringRef;

constexpr const char *kMapAndOutline =
    "--gpu-map-parallel-loops --convert-parallel-loops-to-gpu --gpu-kernel-outlining";

/// The first group of `pattern` in `text`, or nothing.
StringRef find(const char *pattern, StringRef text) {
  llvm::SmallVector<StringRef, 2> groups;
  return llvm::Regex(pattern).match(text, &groups) ? groups[1] : "";
}

std::string howToLower(StringRef op, bool inKernel) {
  std::string passes =
      llvm::StringSwitch<std::string>(op.split('.').first)
          .Case("linalg", inKernel
                              ? "--convert-linalg-to-loops"
                              : std::string("--convert-linalg-to-parallel-loops ") + kMapAndOutline)
          .Case("bufferization", "--one-shot-bufferize --convert-bufferization-to-memref")
          .Case("tosa", "--tosa-to-linalg-pipeline")
          .Case("shape", "--convert-shape-to-std")
          .Case("quant", "--lower-quant-ops")
          .Case("sparse_tensor", "--sparsification-and-bufferization")
          .Default("");
  if (passes.empty())
    return "'" + op.str() + "' is not an op that spirule compiles; lower it first";
  return "'" + op.str() + "' must be lowered first; run mlir-opt " + passes +
         (op.starts_with("linalg.") ? ", after --one-shot-bufferize if it is on tensors" : "");
}

bool hasKernel(const Module &module) {
  for (Op node{0}; node.id < module.top.size(); ++node.id)
    if (Term attrs = module.top[node].attrs;
        module.top.kind(node) == node::Unit &&
        (module.terms.lookup(attrs, key::gpu_kernel) ||
         module.terms.lookup(attrs, key::spirv_entry_point_abi)))
      return true;
  return false;
}

/// Says how far the functions are from being kernels.
Report adviseOnKernels(Compilation &compilation, const Candidate &chosen, const Report &error) {
  Report advice{Severity::Error,
                error.location,
                chosen.kind == op::gpu_module
                    ? "the module has no kernel; mark a gpu.func as `kernel`"
                    : "the input has no kernel; put a gpu.func that is marked `kernel` in a "
                      "gpu.module, or give a func.func a spirv.entry_point_abi",
                {error.message, "to compile a library of functions, add --capability=Linkage"}};
  Rewriter rewriter(compilation.module.rules, compilation.module.terms);
  text::Reader reader(rewriter);
  bool found = false;
  for (const Unit &unit : compilation.module.units) {
    Body read;
    if (Reports ignored; chosen.kind == op::gpu_module ||
                         (!unit.body && !reader.readUnit(*compilation.source, unit, read, ignored)))
      continue;
    const Body &body = unit.body ? *unit.body : read;
    body.walk(body.top(), [&](Op op) {
      OpKind kind = body.kind(op);
      std::string message;
      if (kind == op::gpu_launch)
        message = "this kernel is not outlined yet; run mlir-opt --gpu-kernel-outlining";
      else if (kind == op::scf_parallel || kind == op::scf_forall)
        message = std::string("this loop is not a kernel yet; run mlir-opt ") +
                  (kind == op::scf_forall ? "--scf-forall-to-parallel " : "") + kMapAndOutline;
      else if (kind == node::Opaque)
        message = howToLower(
            rewriter.terms.text(OpaqueOp::read(rewriter.terms, body[op].attrs).name), false);
      if (!message.empty() && !std::exchange(found, true))
        advice = {Severity::Error, body[op].location, message};
    });
  }
  return advice;
}

/// The options that add the first capability, or else extension, that `message` says is lacking.
std::string optionsToAdd(const Terms &terms, Attribute target, StringRef message) {
  auto environment = terms.as<TargetEnvAttr>(target);
  if (!environment || (!message.contains("lacks") && !message.contains("needs")))
    return "";
  VceAttr vce = VceAttr::read(terms, environment->vce);
  auto listed = [&](List<Str> names, StringRef name) {
    return llvm::any_of(names.words(), [&](Word known) {
      return name == StringRef(terms.text(fromWord<Str>(known)));
    });
  };
  const grammar::Entry *capability = nullptr;
  for (const char *pattern : {"capability ([A-Z][A-Za-z0-9]+)", "([A-Z][A-Za-z0-9]+) capability"})
    if (!capability)
      capability = grammar::findEnumerant(grammar::Kind::Capability, find(pattern, message));

  std::vector<std::string> options;
  StringRef needs = message;
  if (capability) {
    // No option makes a shader of an OpenCL kernel or the other way round, or links a shader.
    Vec<Word> implied;
    implied.push(capability->number);
    spirv::addImplied(implied);
    if (capability->number == enumerant::Capability_Linkage ||
        llvm::is_contained(implied, listed(vce.capabilities, "Kernel")
                                        ? enumerant::Capability_Shader
                                        : enumerant::Capability_Kernel))
      return "";
    if (!listed(vce.capabilities, capability->name()))
      options.push_back("--capability=" + std::string(capability->name()));
    needs = capability->availability();
  }
  StringRef version = find("1[.]([0-6])", needs),
            extension = find("(SPV_KHR_[A-Za-z0-9_]+)", needs);
  if (extension.empty())
    extension = find("(SPV_[A-Za-z0-9_]+)", needs);
  if ((version.empty() || version[0] - '0' > vce.version) && !extension.empty() &&
      !listed(vce.extensions, extension))
    options.push_back("--extension=" + extension.str());
  return llvm::join(options, " ");
}

} // namespace

void advise(Compilation &compilation, const Candidate &chosen) {
  auto error = llvm::find_if(
      compilation.reports, [](const Report &report) { return report.severity == Severity::Error; });
  if (error == compilation.reports.end() || chosen.kind == op::spirv_module)
    return;
  StringRef message = error->message;
  StringRef op = find("^[^']*'([a-z_0-9]+[.][A-Za-z_0-9.]+)'", message);
  bool isLibrary = !hasKernel(compilation.module);
  if (message.contains("unknown") && !op.empty() && !message.contains("did you mean") &&
      llvm::none_of(compilation.module.rules.ops,
                    [&](const OpInfo &known) { return op.split('.').first == known.dialect; }))
    *error = {Severity::Error, error->location, howToLower(op, !isLibrary)};
  else if (message.contains("Linkage") && isLibrary)
    *error = adviseOnKernels(compilation, chosen, *error);
  else if (std::string options =
               optionsToAdd(compilation.module.terms, compilation.target, message);
           !options.empty() && !message.contains("--"))
    error->message += "; if the device has that, add " + options;
}

void noteOrigins(Compilation &compilation) {
  if (compilation.reports.empty() || compilation.source->text().find("loc") == std::string::npos)
    return;
  // The compilation's own rewriter may have stopped in the middle of its work.
  Rewriter rewriter(compilation.module.rules, compilation.module.terms);
  text::Origins origins(rewriter, *compilation.source);
  for (Report &report : compilation.reports) {
    if (report.severity == Severity::Remark || report.location == kNoLocation)
      continue;
    text::Origin origin = origins.find(report.location);
    std::string note = "from";
    if (!origin.name.empty())
      note += " \"" + origin.name + (origin.file.empty() ? "\"" : "\" at");
    if (!origin.file.empty())
      note += " " + origin.file + ":" + std::to_string(origin.line) + ":" +
              std::to_string(origin.column);
    if (!origin.empty())
      report.notes.insert(report.notes.begin(), note);
  }
}

} // namespace spirule
