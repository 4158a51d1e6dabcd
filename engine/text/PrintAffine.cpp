// Printing affine maps and sets.
#include "text/PrinterState.h"

#include "generated/prelude/Builtin.h"

namespace spirule::text {
namespace {

struct AffinePrinter {
  Printer &printer;
  /// If there are any, they stand for the dimensions, then the symbols.
  Span<Value> operands = {};
  Int dims = 0;
  const Terms &terms = printer.terms;

  /// 0 unless it is a negative constant that can be negated.
  Int negated(Term term) const {
    auto constant = terms.as<AffineConstant>(term);
    return constant && constant->value < 0 && constant->value != INT64_MIN ? -constant->value : 0;
  }

  void parameter(Int position, bool isSymbol) {
    auto index = static_cast<size_t>(position + (isSymbol ? dims : 0));
    if (index >= operands.size())
      printer << (isSymbol ? 's' : 'd') << position;
    else if (isSymbol)
      printer << "symbol(" << operands[index] << ')';
    else
      printer << operands[index];
  }

  void sum(Term lhs, Term rhs) {
    print(lhs, false);
    auto product = terms.as<AffineMul>(rhs);
    if (Int factor = product ? negated(product->rhs) : 0) {
      printer << " - ";
      print(product->lhs, factor != 1 || terms.is<AffineAdd>(product->lhs));
      if (factor != 1)
        printer << " * " << factor;
    } else if (negated(rhs) != 0) {
      printer << " - " << negated(rhs);
    } else {
      printer << " + ";
      print(rhs, false);
    }
  }

  /// `tight` where a binary expression needs parentheses.
  void print(Term expr, bool tight) {
    CtorId ctor = terms.ctor(expr);
    if (ctor == AffineConstant::kId)
      return static_cast<void>(printer << terms.field(expr, 0));
    if (ctor == AffineDim::kId || ctor == AffineSymbol::kId)
      return parameter(terms.field(expr, 0), ctor == AffineSymbol::kId);
    auto lhs = fromWord<Term>(terms.field(expr, 0)), rhs = fromWord<Term>(terms.field(expr, 1));
    printer << (tight ? "(" : "");
    if (ctor == AffineAdd::kId) {
      sum(lhs, rhs);
    } else if (ctor == AffineMul::kId && negated(rhs) == 1) {
      printer << '-';
      print(lhs, true);
    } else {
      print(lhs, true);
      printer << (ctor == AffineMul::kId        ? " * "
                  : ctor == AffineMod::kId      ? " mod "
                  : ctor == AffineFloorDiv::kId ? " floordiv "
                                                : " ceildiv ");
      print(rhs, true);
    }
    printer << (tight ? ")" : "");
  }
};

void printParameters(Printer &printer, Int dims, Int symbols) {
  printer << '(';
  for (Int i = 0; i < dims; ++i)
    printer << (i == 0 ? "d" : ", d") << i;
  printer << ')';
  for (Int i = 0; i < symbols; ++i)
    printer << (i == 0 ? "[s" : ", s") << i;
  printer << (symbols == 0 ? "" : "]");
}

} // namespace

void Printer::affineMap(Attribute map) {
  auto fields = *terms.as<AffineMapAttr>(map);
  printParameters(*this, fields.dims, fields.symbols);
  *this << " -> (";
  affineMapOfOperands(map, {});
  *this << ')';
}

void Printer::affineMapOfOperands(Attribute map, Span<Value> operands) {
  auto fields = *terms.as<AffineMapAttr>(map);
  commaSeparated(fields.results, [&](Term expr) {
    AffinePrinter{*this, operands, fields.dims}.print(expr, false);
  });
}

void Printer::affineResultOfOperands(Attribute map, Int position, Span<Value> operands) {
  auto fields = *terms.as<AffineMapAttr>(map);
  AffinePrinter{*this, operands, fields.dims}.print(fields.results[position], false);
}

void printAffineSet(Printer &printer, Attribute set) {
  auto fields = *printer.terms.as<IntegerSetAttr>(set);
  printParameters(printer, fields.dims, fields.symbols);
  printer << " : (";
  Int index = 0;
  printer.commaSeparated(fields.constraints, [&](Term expr) {
    AffinePrinter{printer}.print(expr, false);
    printer << (fields.equalities[index++] != 0 ? " == 0" : " >= 0");
  });
  printer << ')';
}

} // namespace spirule::text
