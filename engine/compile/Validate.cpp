// Calls SPIRV-Tools' validator, and rewords its answer as a report.
#include "compile/Validate.h"

#include <spirv-tools/libspirv.h>

namespace spirule {
namespace {

Report describe(const spv_diagnostic_t *diagnostic, Location location) {
  Report report{Severity::Error, location, "the SPIR-V is not valid"};
  // The first line is the fault; the others quote instructions.
  std::string_view rest = diagnostic ? diagnostic->error : "";
  for (bool first = true; !rest.empty(); first = false) {
    std::string_view line = rest.substr(0, rest.find('\n'));
    rest.remove_prefix(std::min(line.size() + 1, rest.size()));
    line.remove_prefix(std::min(line.find_first_not_of(' '), line.size()));
    if (first)
      report.message.append(": ").append(line);
    else if (!line.empty())
      report.notes.emplace_back(line);
  }
  return report;
}

} // namespace

bool validateBinary(Span<uint32_t> words, std::string_view environment, bool insist,
                    Location location, Reports &reports) {
  spv_target_env rules = SPV_ENV_UNIVERSAL_1_6;
  if (environment.starts_with("vulkan") || environment.starts_with("opencl"))
    spvParseTargetEnv(std::string(environment).c_str(), &rules);
  std::unique_ptr<spv_context_t, void (*)(spv_context)> context(spvContextCreate(rules),
                                                                spvContextDestroy);
  spv_diagnostic diagnostic = nullptr;
  spv_result_t result = spvValidateBinary(context.get(), words.data(), words.size(), &diagnostic);
  std::unique_ptr<spv_diagnostic_t, void (*)(spv_diagnostic)> owned(diagnostic,
                                                                    spvDiagnosticDestroy);
  if (result == SPV_SUCCESS)
    return true;
  if (!insist && diagnostic &&
      std::string_view(diagnostic->error).starts_with("Invalid capability operand")) {
    reports.push_back({Severity::Warning, location,
                       "the result is not validated, since it has a capability that is newer than "
                       "SPIRV-Tools " +
                           std::string(spvSoftwareVersionString())});
    return true;
  }
  reports.push_back(describe(diagnostic, location));
  return false;
}

} // namespace spirule
