// The irregular syntax of the cf dialect.
#include "dialects/syntax/Switch.h"
#include "generated/ops/CF.h"

namespace spirule::text {
namespace {

void parseCases(Parser &parser, OpState &op, Fields) {
  parseSwitch(parser, op, key::case_values, SwitchStyle::DefaultInside);
}

void printCases(Printer &printer, const OpView &op, Fields) {
  printSwitch(printer, op, key::case_values, SwitchStyle::DefaultInside);
}

std::string verify(const OpView &op, Op) {
  return op.kind() == op::cf_switch ? verifyCaseValues(op, key::case_values) : std::string();
}

constexpr Directive kDirectives[] = {{"CfSwitch", parseCases, printCases}};

} // namespace

constinit const DialectSyntax kControlFlowSyntax = {
    .name = "cf", .directives = kDirectives, .verify = verify};

} // namespace spirule::text
