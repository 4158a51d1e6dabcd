// The pass spirule-compile. Each gpu.module reaches the library as text, and errors come back by
// their lines in it.
#include "spirule/spirule-mlir.h"

#include "compile/OptionTable.h"

#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/SPIRV/IR/SPIRVDialect.h"
#include "mlir/Dialect/SPIRV/IR/TargetAndABI.h"
#include "mlir/IR/AsmState.h"
#include "mlir/IR/Threading.h"
#include "mlir/Pass/Pass.h"
#include "mlir/Tools/Plugins/PassPlugin.h"

#include <list>

namespace {

using namespace mlir;

bool isSpirv(Attribute target) { return isa<spirv::TargetEnvAttr>(target); }

ArrayRef<Attribute> targetsOf(gpu::GPUModuleOp module) {
  return module.getTargetsAttr() ? module.getTargetsAttr().getValue() : ArrayRef<Attribute>();
}

void report(const spirule::Diagnostic &diagnostic, Operation *module,
            const AsmState::LocationMap &places) {
  // The ops were printed in this order, each on a line of its own.
  Operation *blamed = module;
  module->walk<WalkOrder::PreOrder>([&](Operation *op) {
    if (places.lookup(op).first <= diagnostic.line)
      blamed = op;
  });
  Location location = blamed->getLoc();
  InFlightDiagnostic shown = diagnostic.severity == spirule::Severity::Error ? emitError(location)
                             : diagnostic.severity == spirule::Severity::Warning
                                 ? emitWarning(location)
                                 : emitRemark(location);
  shown << diagnostic.message;
  for (const std::string &note : diagnostic.notes)
    shown.attachNote() << note;
}

/// What the binary declares, as far as MLIR has names for it.
Attribute targetOf(const spirule::Reflection &binary, MLIRContext *context) {
  SmallVector<spirv::Capability> capabilities;
  SmallVector<spirv::Extension> extensions;
  for (const std::string &name : binary.capabilities)
    if (auto known = spirv::symbolizeCapability(name))
      capabilities.push_back(*known);
  for (const std::string &name : binary.extensions)
    if (auto known = spirv::symbolizeExtension(name))
      extensions.push_back(*known);
  return spirv::TargetEnvAttr::get(
      spirv::VerCapExtAttr::get(static_cast<spirv::Version>(binary.minorVersion), capabilities,
                                extensions, context),
      spirv::getDefaultResourceLimits(context));
}

/// Gives a gpu.object, or null after an error. `target` is one of the module's own, or null.
Attribute compile(gpu::GPUModuleOp module, Attribute target, spirule::Options options) {
  MLIRContext *context = module.getContext();
  mlir::Builder builder(context);
  if (auto outer = spirv::lookupTargetEnv(module))
    llvm::raw_string_ostream(options.defaultTarget) << outer;
  // Only an op without a parent is printed with the resources that it uses.
  OwningOpRef<gpu::GPUModuleOp> copy = module.clone();
  if (target)
    copy->setTargetsAttr(builder.getArrayAttr(target));
  std::string text;
  llvm::raw_string_ostream stream(text);
  AsmState::LocationMap places;
  // The flags start from the host's command line, which may ask for elided constants.
  OpPrintingFlags flags;
  flags.printGenericOpForm()
      .enableDebugInfo(options.debugInfo)
      .useLocalScope(false)
      .skipRegions(false);
  flags.elideLargeElementsAttrs(INT64_MAX).elideLargeResourceString(INT64_MAX);
  AsmState state(*copy, flags, &places);
  copy->getOperation()->print(stream, state);

  spirule::Result result = spirule::Compiler().compile(text, options);
  for (const spirule::Diagnostic &diagnostic : result.diagnostics)
    report(diagnostic, *copy, places);
  if (!result)
    return {};
  NamedAttribute reflection("reflection", builder.getStringAttr(result.reflection.json()));
  return gpu::ObjectAttr::get(
      target && options.targetEnv.empty() ? target : targetOf(result.reflection, context),
      gpu::CompilationTarget::Binary, builder.getStringAttr(result.bytes()),
      builder.getDictionaryAttr(reflection), nullptr);
}

class CompilePass : public PassWrapper<CompilePass, OperationPass<>> {
public:
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(CompilePass)

  CompilePass() {
    for (const spirule::OptionRow &row : spirule::optionTable())
      if (!row.help.empty() && row.name != "emit" && row.name != "module")
        given_.emplace_back(*this, row.name, llvm::cl::desc(row.help), llvm::cl::init(kUnset),
                            llvm::cl::ValueOptional);
  }
  /// MLIR copies the options' values afterwards.
  CompilePass(const CompilePass &) : CompilePass() {}

  StringRef getArgument() const override { return "spirule-compile"; }
  StringRef getDescription() const override {
    return "Compile each gpu.module to a gpu.binary of SPIR-V";
  }
  void getDependentDialects(DialectRegistry &registry) const override {
    registry.insert<gpu::GPUDialect, spirv::SPIRVDialect>();
  }

  void runOnOperation() override {
    std::optional<spirule::Options> options = readOptions();
    std::vector<Job> jobs;
    if (!options || failed(findJobs(jobs)))
      return signalPassFailure();
    if (options->threads == 0 && (jobs.size() > 1 || !getContext().isMultithreadingEnabled()))
      options->threads = 1;
    if (failed(failableParallelForEach(&getContext(), jobs, [&](Job &job) {
          Attribute none;
          for (Attribute target :
               targetsOf(job.module).empty() ? ArrayRef(none) : targetsOf(job.module))
            job.objects.push_back(compile(job.module, target, *options));
          return success(!llvm::is_contained(job.objects, none));
        })))
      return signalPassFailure();

    for (auto &[module, objects] : jobs) {
      OpBuilder builder(module);
      auto binary = gpu::BinaryOp::create(builder, module.getLoc(), module.getName(),
                                          module.getOffloadingHandlerAttr(), objects);
      SymbolTable::setSymbolVisibility(binary, SymbolTable::getSymbolVisibility(module));
      module.erase();
    }
  }

private:
  struct Job {
    gpu::GPUModuleOp module;
    SmallVector<Attribute> objects = {};
  };
  /// An empty value turns a switch on.
  static constexpr const char *kUnset = "default";

  std::optional<spirule::Options> readOptions() {
    spirule::Options options{.reflect = true};
    for (const Option<std::string> &option : given_)
      if (option != kUnset)
        if (std::optional<std::string> fault = options.set(option.getArgStr(), option)) {
          emitError(getOperation()->getLoc()) << "spirule-compile: " << *fault;
          return std::nullopt;
        }
    return options;
  }

  /// A module for other targets is left to other passes.
  LogicalResult findJobs(std::vector<Job> &jobs) {
    WalkResult result = getOperation()->walk([&](gpu::GPUModuleOp module) -> WalkResult {
      if (module == getOperation())
        return module.emitError(
            "spirule-compile replaces a gpu.module, so run it on the module around that");
      if (llvm::all_of(targetsOf(module), isSpirv))
        jobs.push_back({module});
      else if (llvm::any_of(targetsOf(module), isSpirv))
        return module.emitError(
            "this module has other targets beside SPIR-V; give those a copy of it");
      return WalkResult::advance();
    });
    return failure(result.wasInterrupted());
  }

  std::list<Option<std::string>> given_;
};

} // namespace

void spirule::registerMlirPass() { PassRegistration<CompilePass>(); }

extern "C" [[gnu::visibility("default")]] PassPluginLibraryInfo mlirGetPassPluginInfo() {
  return {MLIR_PLUGIN_API_VERSION, "spirule", spirule::version(), spirule::registerMlirPass};
}
