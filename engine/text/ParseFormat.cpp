// Reading an op's custom form by running the steps of its format, however it is spaced.
#include "text/ParserState.h"

namespace spirule::text {
namespace {

class FormatReader {
public:
  FormatReader(Parser &parser, const OpSyntax &syntax, OpState &op)
      : parser_(parser), steps_(syntax.steps.data()), op_(op) {}

  void run(unsigned first, unsigned end) {
    for (unsigned i = first; i < end; i = steps_[i].end) {
      // The common steps are tested one by one, which predicts better than a jump table.
      const Step &step = steps_[i];
      if (step.kind == Step::Operands && step.arity == Arity::One) {
        op_.addOperand(step.index, parser_.operand());
      } else if (step.kind == Step::Literal) {
        if (!accept(step.text)) [[unlikely]]
          parser_.expect(step.text);
      } else if (step.kind == Step::AttrDict) {
        if (parser_.peek() == '{')
          parser_.attrDict(op_);
      } else if (step.kind == Step::Optional) {
        optional(i);
      } else if ((step.kind == Step::ResultTypes || step.kind == Step::OperandTypes) &&
                 step.arity == Arity::One && step.style == Step::Default) {
        op_.addType(step.field, parseAndNoteType(parser_));
      } else {
        other(i);
      }
    }
  }

private:
  bool accept(std::string_view literal) {
    if (parser_.peek() != literal[0])
      return false;
    return literal.size() == 1 && !chars::is(literal[0], chars::Letter) ? parser_.accept(literal[0])
                                                                        : parser_.accept(literal);
  }

  void other(unsigned index) {
    const Step &step = steps_[index];
    switch (step.kind) {
    case Step::Operands:
      return repeat(step, '%', [&] { op_.addOperand(step.index, parser_.operand()); });
    case Step::Successors:
      return repeat(step, '^', [&] { op_.addSuccessor(parser_.successor(), step.index); });
    case Step::Regions:
      return repeat(step, '{', [&] { op_.addRegion(parser_.region(), step.index); });
    case Step::OperandTypes:
    case Step::ResultTypes:
      return types(step);
    case Step::Attribute:
      return op_.set(step.field.key, parser_.attribute(*step.field.attr));
    case Step::AttrDictWithKeyword:
      return parser_.attrDictWithKeyword(op_);
    case Step::PropDict:
      if (parser_.accept('<')) {
        parseEntries(parser_, op_.attrs);
        parser_.expect('>');
      }
      return;
    case Step::FunctionalType:
      parser_.list('(', ')', [&] { op_.addType(steps_[index + 1].field, parser_.type()); });
      parser_.expect("->");
      for (Type type : parser_.resultTypes())
        op_.addType(steps_[index + 2].field, type);
      return checkTyped(steps_[index + 1]);
    case Step::Custom:
      return step.directive->parse(parser_, op_, step.arguments);
    case Step::Clauses:
      return clauses(index);
    default:
      return;
    }
  }

  /// Items that start with `first`. A comma before anything else is left for the next step.
  template <class Item> void repeat(const Step &step, char first, Item item) {
    if (step.arity != Arity::One && parser_.peek() != first)
      return;
    for (item(); step.arity == Arity::Variadic && parser_.peek() == ','; item()) {
      Location comma = parser_.here();
      parser_.accept(',');
      if (parser_.peek() != first)
        return parser_.rewind(comma);
    }
  }

  uint32_t operandCount(unsigned group) const {
    uint32_t count = 0;
    for (const auto &operand : op_.operands)
      count += group == Field::kAll || operand.group == group;
    return count;
  }

  /// No types at all would pass for types that the format leaves out.
  void checkTyped(const Step &step) {
    if (step.counted && op_.operandTypes.empty() && operandCount(step.index) != 0)
      parser_.fail(op_.location, "the operands have no types");
  }

  void types(const Step &step) {
    auto one = [&] { op_.addType(step.field, parser_.type()); };
    if (step.style >= Step::Arrow) {
      if (parser_.accept("->"))
        parser_.peek() == '(' ? parser_.list('(', ')', one) : one();
    } else if (step.counted) {
      for (uint32_t i = 0, count = operandCount(step.index); i < count; ++i) {
        if (i != 0)
          parser_.expect(',');
        one();
      }
    } else if (parser_.atType()) {
      step.arity == Arity::Variadic ? parser_.commaSeparated(one) : one();
    }
  }

  bool startsHere(const Step &step) {
    char next = parser_.peek();
    switch (step.kind) {
    case Step::Operands:
      return next == '%';
    case Step::Successors:
      return next == '^';
    case Step::Regions:
      return next == '{';
    case Step::OperandTypes:
    case Step::ResultTypes:
    case Step::FunctionalType:
      return parser_.atType();
    case Step::Attribute:
      break;
    default:
      return true;
    }
    switch (step.field.attr->storage) {
    case Storage::Bool:
      return parser_.at("true") || parser_.at("false");
    case Storage::Int:
    case Storage::Float:
      return parser_.atInteger();
    case Storage::Enum:
      return atEnumerant(parser_, *step.field.attr->enumeration);
    case Storage::Str:
      return next == '"' ||
             (next == '@' && (step.style == Step::Symbol || step.text == "sym_name"));
    case Storage::Symbol:
      return next == '@';
    case Storage::Type:
      return parser_.atType();
    case Storage::DenseInts:
    case Storage::IntArray:
      return next == '[';
    case Storage::Any:
      return atAttribute(parser_);
    case Storage::Unit:
      break;
    }
    return false;
  }

  void optional(unsigned index) {
    const Step &group = steps_[index];
    unsigned first = index + 1;
    while (steps_[first].kind == Step::Blank)
      ++first;
    const Step &step = steps_[first];
    bool present = false;
    if (step.kind == Step::Literal) {
      present = accept(step.text);
    } else if (startsHere(step)) {
      Location start = parser_.here();
      run(first, step.end);
      present = parser_.here() != start;
    }
    if (present)
      run(step.end, group.otherwise);
    else if (group.otherwise != group.end)
      run(group.otherwise, group.end);
  }

  void clauses(unsigned index) {
    std::vector<bool> seen(steps_[index].end);
    for (unsigned clause = index + 1; clause < steps_[index].end;) {
      Location location = parser_.here();
      if (!accept(steps_[clause + 1].text)) {
        clause = steps_[clause].end;
        continue;
      }
      if (seen[clause])
        parser_.fail(location, quote(steps_[clause + 1].text) + " may appear only once");
      seen[clause] = true;
      run(clause + 2, steps_[clause].end);
      clause = index + 1;
    }
  }

  Parser &parser_;
  const Step *steps_;
  OpState &op_;
};

} // namespace

void parseFormat(Parser &parser, const OpSyntax &syntax, OpState &op) {
  FormatReader(parser, syntax, op).run(0, static_cast<unsigned>(syntax.steps.size()));
}

} // namespace spirule::text
