// Printing an op's custom form by running its format.
#include "text/PrinterState.h"

#include <algorithm>

namespace spirule::text {
namespace {

class FormatPrinter {
public:
  FormatPrinter(Printer &printer, const OpSyntax &syntax, const OpView &op)
      : printer_(printer), syntax_(syntax), steps_(syntax.steps.data()), op_(op) {}

  void run(unsigned first, unsigned end) {
    for (unsigned i = first; i < end; i = steps_[i].end) {
      const Step &step = steps_[i];
      if (step.spaceBefore)
        printer_ << ' ';
      if (step.kind == Step::Literal && step.text.size() == 1 && step.text[0] != '\n')
        printer_ << step.text[0];
      else if (step.kind == Step::Operands && isSingle(step))
        printer_ << op_.body.operand(op_.op, step.index);
      else if (step.kind == Step::OperandTypes && isSingle(step))
        printer_ << op_.body.type(op_.body.operand(op_.op, step.index));
      else if (step.kind == Step::ResultTypes && step.style == Step::Default && syntax_.simple)
        printer_ << op_.body.type(op_.op);
      else if (op_.attrs() || !step.needsAttribute)
        print(i);
    }
  }

private:
  bool isSingle(const Step &step) const {
    return step.index < syntax_.singleOperands && step.style == Step::Default;
  }

  void printTypes(const Step &step) {
    if (step.style >= Step::Arrow)
      printer_.arrowTypes(op_.types(step.field), step.style == Step::ArrowParens);
    else if (step.kind == Step::OperandTypes)
      printer_.typesOf(op_.operands(step.index));
    else
      printer_ << Span<Type>(op_.types(step.field));
  }

  [[gnu::noinline]] void print(unsigned index) {
    const Step &step = steps_[index];
    switch (step.kind) {
    case Step::Literal:
    case Step::Blank:
      if (step.text == "\n")
        return printer_.newline();
      printer_ << step.text;
      return;
    case Step::Operands:
      printer_ << op_.operands(step.index);
      return;
    case Step::OperandTypes:
    case Step::ResultTypes:
      return printTypes(step);
    case Step::Successors:
      printer_.commaSeparated(op_.successors(step.index), [&](Edge edge) { printer_ << edge; });
      return;
    case Step::Regions:
      printer_.commaSeparated(op_.regions(step.index), [&](Region region) { printer_ << region; });
      return;
    case Step::Attribute:
      return attribute(step);
    case Step::AttrDict:
      return printer_.attrDict(op_.attrs(), syntax_.elided);
    case Step::AttrDictWithKeyword:
      return printer_.attrDictWithKeyword(op_.attrs(), syntax_.elided);
    case Step::PropDict:
      return properties();
    case Step::FunctionalType:
      return printer_.functionType(op_.types(steps_[index + 1].field),
                                   op_.types(steps_[index + 2].field));
    case Step::Custom:
      return step.directive->print(printer_, op_, step.arguments);
    case Step::Optional:
      // The anchor may stand in either branch, and its branch is printed if it is present.
      if (anyPresent(step.anchor) == (step.anchor < step.otherwise))
        return run(index + 1, step.otherwise);
      return run(step.otherwise, step.end);
    case Step::Clauses:
      return run(index + 1, step.end);
    case Step::Clause:
      if (anyPresent(index))
        run(index + 1, step.end);
      return;
    case Step::Word:
    case Step::Struct:
      return;
    }
  }

  void attribute(const Step &step) {
    const AttrInfo &info = *step.field.attr;
    if (step.style == Step::Symbol)
      return printer_.symbol(op_.held(info.key));
    if (step.style == Step::Default || info.storage != Storage::Enum)
      return printer_.attribute(info, op_.attr(info.key));
    printer_.enumerant(info.enumeration->id, op_.integer(info.key, info.fallback),
                       static_cast<EnumStyle>(step.style - Step::Bare));
  }

  void properties() {
    std::vector<NamedAttr> entries;
    for (const AttrInfo &attr : op_.info().attrs)
      if (attr.inherent && op_.attr(attr.key) &&
          std::find(syntax_.shown.begin(), syntax_.shown.end(), attr.key) == syntax_.shown.end())
        entries.push_back({attr.key, op_.attr(attr.key)});
    if (entries.empty())
      return;
    printEntries(printer_ << " <", std::move(entries));
    printer_ << '>';
  }

  bool isPresent(const Step &step) const {
    switch (step.kind) {
    case Step::Operands:
    case Step::OperandTypes:
      return !op_.operands(step.index).empty();
    case Step::ResultTypes:
      return !op_.resultTypes(step.index).empty();
    case Step::Successors:
      return !op_.successors(step.index).empty();
    case Step::Regions: {
      Span<Region> regions = op_.regions(step.index);
      return !regions.empty() && (step.arity != Arity::One || op_.body.entry(regions[0]));
    }
    case Step::Attribute:
      return static_cast<bool>(op_.attr(step.field.key));
    default:
      return false;
    }
  }

  /// Whether the step, or any of its parts, has something to show.
  bool anyPresent(unsigned index) const {
    return std::any_of(steps_ + index, steps_ + steps_[index].end,
                       [&](const Step &step) { return isPresent(step); });
  }

  Printer &printer_;
  const OpSyntax &syntax_;
  const Step *steps_;
  const OpView &op_;
};

} // namespace

void printFormat(Printer &printer, const OpSyntax &syntax, const OpView &op) {
  FormatPrinter(printer, syntax, op).run(0, static_cast<unsigned>(syntax.steps.size()));
}

} // namespace spirule::text
