// Printing numbers, and the elements of dense attributes.
#include "text/PrinterState.h"

#include "generated/prelude/Builtin.h"
#include "ir/Numbers.h"
#include "text/ShapedType.h"

#include <charconv>

namespace spirule::text {
namespace {

/// Above this, MLIR prints the bytes in hexadecimal.
constexpr Int kMostListedElements = 100;

void printBytes(Printer &printer, List<Int> elements, Int width) {
  constexpr const char *kDigits = "0123456789ABCDEF";
  printer << "\"0x";
  for (Int element : elements)
    for (Int shift = 0; shift < width; shift += 8)
      printer << kDigits[element >> (shift + 4) & 15] << kDigits[element >> shift & 15];
  printer << '"';
}

} // namespace

Printer &Printer::operator<<(Int number) {
  constexpr size_t kDigits = 20;
  char *at = out.room(kDigits);
  out.advanceTo(std::to_chars(at, at + kDigits, number).ptr);
  return *this;
}

void Printer::real(Float number) {
  std::string text;
  appendDouble(number, text);
  out += text;
}

void printNumber(Printer &printer, Type type, Int bits) {
  NumberType number = numberTypeOf(printer.terms, type);
  if (std::string text; number.kind == NumberType::Floating)
    appendFloat(printer.terms, type, bits, text), printer << text;
  else if (number.isBool())
    printer << (bits != 0 ? "true" : "false");
  else if (number.kind == NumberType::Unsigned)
    printer << std::to_string(static_cast<uint64_t>(bits));
  else
    printer << bits;
}

void printDenseElements(Printer &printer, Type type, List<Int> elements) {
  const Terms &terms = printer.terms;
  ShapedType shaped = asShaped(terms, type).value_or(ShapedType{});
  List<Int> shape = shaped.shape;
  Type scalar = shaped.element;
  auto complex = terms.as<ComplexType>(scalar);
  scalar = complex ? complex->element : scalar;
  Int count = complex ? elements.size() / 2 : elements.size();
  auto element = [&](Int i) {
    if (!complex)
      return printNumber(printer, scalar, elements[i]);
    printNumber(printer << '(', scalar, elements[2 * i]);
    printNumber(printer << ',', scalar, elements[2 * i + 1]);
    printer << ')';
  };
  if (count == 1)
    return element(0);
  if (Int width = numberTypeOf(terms, scalar).width;
      count > kMostListedElements && width % 8 == 0 && width > 0 && width <= 64)
    return printBytes(printer, elements, width);

  std::vector<Int> position(shape.words().size());
  size_t closed = position.size();
  for (Int i = 0; i < count; ++i) {
    printer << (i == 0 ? "" : ", ");
    printer.out.repeat(closed, '[');
    element(i);
    closed = 0;
    for (size_t d = position.size(); d-- > 0 && ++position[d] == shape[static_cast<Int>(d)];
         ++closed)
      position[d] = 0;
    printer.out.repeat(closed, ']');
  }
}

} // namespace spirule::text
