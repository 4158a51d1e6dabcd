// Read, run the passes, write.
#include "opt/Job.h"

#include "cli/Program.h"
#include "compile/Diagnostics.h"
#include "compile/Stopwatch.h"
#include "generated/ops/Builtin.h"
#include "generated/ops/SPIRVControl.h"
#include "opt/Expectations.h"
#include "rewrite/Coverage.h"
#include "spirv/binary/Reader.h"
#include "spirv/binary/Writer.h"

#include <algorithm>

namespace spirule {
namespace {

class JobRun {
public:
  JobRun(Job &job, const RuleSet &rules, const std::string &name, std::string_view input,
         uint32_t firstLine)
      : job_(job), input_(input), isBinary_(binary::isBinary(input)),
        source_(name, std::string(isBinary_ ? "" : input), firstLine), terms_(rules),
        rewriter_(rules, terms_), module_(rules, terms_), control_(job.control) {
    recordFiredRules(rewriter_, control_.fired);
    if (job.options.explain)
      control_.explain = [this, line = job.options.explainLine](Location location) {
        return line == 0 || (isBinary_ ? location : source_.locate(location).line) == line;
      };
  }

  bool run(std::string &output) {
    auto around = [&](const KnownPass &pass, const std::function<bool()> &body) {
      return runPass(pass, body);
    };
    // An explanation asks the source for lines, which it finds lazily.
    unsigned threads = job_.options.explain ? 1 : job_.read.threads;
    bool done = withinLimits(reports_, [&] {
      return timed("Parser", [&] { return read(); }) &&
             runPipeline(job_.pipeline,
                         {module_, rewriter_, control_, reports_, around, threads}) &&
             (job_.verifyEach || job_.pipeline.steps.empty() || verify()) &&
             timed("Output", [&] { return write(output); });
    });
    std::vector<Diagnostic> diagnostics;
    for (Report &report : reports_)
      diagnostics.push_back(isBinary_ ? locate(std::move(report), input_)
                                      : locate(std::move(report), source_));
    if (job_.verifyDiagnostics) {
      diagnostics = checkExpectations(source_, diagnostics, job_.onlyExpected);
      done = diagnostics.empty();
    }
    for (const Diagnostic &diagnostic : diagnostics)
      cli::show(diagnostic, source_.name());
    return done;
  }

private:
  bool timed(std::string_view stage, const std::function<bool()> &body) {
    Stopwatch watch;
    bool done = body();
    auto row = std::find_if(job_.seconds.begin(), job_.seconds.end(),
                            [&](const auto &entry) { return entry.first == stage; });
    (row != job_.seconds.end() ? *row : job_.seconds.emplace_back(stage, 0)).second += watch.lap();
    return done;
  }

  bool read() {
    if (!isBinary_)
      return text::Reader(rewriter_).readModule(source_, job_.read, module_, reports_);
    Op held = binary::read(input_, module_, origin_, reports_);
    if (held && job_.read.implicitModule) {
      Body &top = module_.top;
      Region region = top.addRegion(0);
      top.insertBlock(region, {}, top.top());
      top.setTop(top.addBlock(0));
      top.insertAfter(top.top(), top.addOp(terms_, op::builtin_module, {}, {}, 0, {}, {region}));
    }
    return static_cast<bool>(held);
  }

  /// Valid SPIR-V need not meet the dialect's constraints.
  bool verify() {
    return isBinary_ || text::verify(rewriter_, module_, reports_, job_.read.threads);
  }

  bool runPass(const KnownPass &pass, const std::function<bool()> &body) {
    if (job_.printBefore)
      dump("Before " + std::string(pass.flag), job_.verifyEach);
    bool done = timed(pass.flag, body) && (!job_.verifyEach || verify());
    if (job_.printAfter)
      dump("After " + std::string(pass.flag) + (done ? "" : " Failed"), done && job_.verifyEach);
    return done;
  }

  void dump(const std::string &when, bool verified) {
    text::PrintOptions options = printOptions();
    options.generic |= !verified || isBinary_;
    std::string shown = "// -----// IR Dump " + when + " //----- //\n";
    text::print(module_, options, shown);
    cli::say(shown + "\n");
  }

  text::PrintOptions printOptions() const {
    text::PrintOptions options = job_.print;
    options.source = &source_;
    options.threads = job_.read.threads;
    options.debugInfo &= !isBinary_;
    return options;
  }

  bool write(std::string &output) {
    if (job_.emitBinary)
      return writeBinary(output);
    if (isBinary_)
      binary::shapeForText(module_);
    text::print(module_, printOptions(), output);
    return true;
  }

  bool writeBinary(std::string &output) {
    std::vector<Op> found;
    module_.top.walk(module_.top.top(), [&](Op op) {
      if (module_.top.kind(op) == op::spirv_module)
        found.push_back(op);
    });
    if (found.size() != 1) {
      reports_.push_back({Severity::Error, found.empty() ? 0 : module_.top[found[1]].location,
                          "--emit=spv needs exactly one spirv.module, and there are " +
                              std::to_string(found.size())});
      return false;
    }
    binary::Derived written;
    if (!binary::writeModule(module_, found[0], {.origin = isBinary_ ? &origin_ : nullptr}, written,
                             reports_))
      return false;
    const std::vector<uint32_t> &words = written.words;
    output.append(reinterpret_cast<const char *>(words.data()), words.size() * sizeof(uint32_t));
    return true;
  }

  Job &job_;
  std::string_view input_;
  bool isBinary_;
  text::Source source_;
  binary::Origin origin_;
  Terms terms_;
  Rewriter rewriter_;
  Module module_;
  RuleControl control_;
  Reports reports_;
};

} // namespace

bool Job::run(const RuleSet &rules, const std::string &name, std::string_view input,
              uint32_t firstLine, std::string &output) {
  return JobRun(*this, rules, name, input, firstLine).run(output);
}

} // namespace spirule
