// The text of the spirv dialect's types.
#include "generated/ops/SPIRVTypes.h"
#include "dialects/syntax/SPIRV.h"
#include "generated/grammar/SPIRVGrammar.h"
#include "generated/prelude/Builtin.h"

#include <algorithm>

namespace spirule::text::spirv {
namespace {

bool isScalar(const Terms &terms, Type type) {
  bool isInteger =
      terms.is<IntType>(type) || terms.is<SignedType>(type) || terms.is<UnsignedType>(type);
  if (!isInteger)
    return terms.is<FloatType>(type) || terms.is<BF16Type>(type);
  Int width = terms.field(type, 0);
  return width == 1 || width == 8 || width == 16 || width == 32 || width == 64;
}

/// A type that another SPIR-V type may hold.
Type parseMember(Parser &parser) {
  const Terms &terms = parser.terms;
  Location location = parser.here();
  bool ofDialect = parser.peek() == '!';
  Type type = parser.type();
  auto vector = terms.as<VectorType>(type);
  bool fits = vector ? vector->shape.size() == 1 && vector->shape[0] >= 2 &&
                           vector->shape[0] <= 16 && isScalar(terms, vector->element)
                     : ofDialect || isScalar(terms, type);
  if (!fits)
    parser.fail(location, "cannot use " + parser.show(type) + " to compose SPIR-V types");
  return type;
}

/// `, stride=4`, the old `[4]`, or nothing.
Int parseStride(Parser &parser) {
  bool old = parser.accept('[');
  if (!old) {
    if (!parser.accept(','))
      return 0;
    parser.expect("stride");
    parser.expect('=');
  }
  Int stride = parseBounded(parser, 1, UINT32_MAX, "an array's stride");
  if (old)
    parser.expect(']');
  return stride;
}

Int parseCount(Parser &parser, Int least, Int most, std::string_view what) {
  Location location = parser.here();
  Int count = 0;
  if (!parser.dimension(count) || count < least || count > most)
    parser.fail(location, "expected " + std::string(what) + " from " + std::to_string(least) +
                              " to " + std::to_string(most) + ", then 'x'");
  return count;
}

Int nextEnumerant(Parser &parser, uint32_t enumeration) {
  parser.expect(',');
  return parser.enumerant(enumeration);
}

Decorated parseDecoration(Parser &parser, Int member) {
  Int decoration = parser.enumerant(enumeration::Decoration);
  return {member, decoration, parser.accept('=') ? parser.attribute() : Attribute{}};
}

Type parseStruct(Parser &parser) {
  Terms &terms = parser.terms;
  Str name;
  if (parser.peek() != '(') {
    name = terms.string(parser.keywordOrQuoted());
    if (parser.peek() == '>')
      return terms.get(StructRefType{name});
    parser.expect(',');
  }
  Location location = parser.here();
  std::vector<Word> members, offsets, decorations;
  std::vector<Decorated> written;
  parser.list('(', ')', [&] {
    auto member = static_cast<Int>(members.size());
    members.push_back(toWord(parseMember(parser)));
    if (!parser.accept('['))
      return;
    bool hasOffset = parser.atInteger();
    if (hasOffset)
      offsets.push_back(parseBounded(parser, 0, UINT32_MAX, "a member's offset"));
    if (hasOffset ? parser.accept(',') : parser.peek() != ']')
      parser.commaSeparated([&] { written.push_back(parseDecoration(parser, member)); });
    parser.expect(']');
  });
  if (!offsets.empty() && offsets.size() != members.size())
    parser.fail(location, "either every member of a struct has an offset, or none has");
  while (parser.accept(','))
    written.push_back(parseDecoration(parser, -1));

  std::stable_sort(written.begin(), written.end(), [&](const Decorated &a, const Decorated &b) {
    return a.member != b.member ? a.member < b.member : !name && a.decoration < b.decoration;
  });
  for (const Decorated &decoration : written)
    decorations.push_back(toWord(terms.get(decoration)));
  return terms.get(
      StructType{name, Span<Word>(members), Span<Word>(offsets), Span<Word>(decorations)});
}

Type parseMatrix(Parser &parser) {
  Int count = parseCount(parser, 2, 4, "a number of columns");
  Location location = parser.here();
  Type column = parseMember(parser);
  auto vector = parser.terms.as<VectorType>(column);
  if (!vector || vector->shape[0] > 4 || !parser.terms.is<FloatType>(vector->element))
    parser.fail(location, "a matrix's column is a vector of 2, 3 or 4 floats");
  return parser.terms.get(MatrixType{column, count});
}

Type parseImage(Parser &parser) {
  // Braces evaluate from left to right.
  return parser.terms.get(ImageType{parser.type(), nextEnumerant(parser, enumeration::Dim),
                                    nextEnumerant(parser, enumeration::ImageDepth),
                                    nextEnumerant(parser, enumeration::ImageArrayed),
                                    nextEnumerant(parser, enumeration::ImageSampling),
                                    nextEnumerant(parser, enumeration::SamplerUse),
                                    nextEnumerant(parser, enumeration::ImageFormat)});
}

Type parseSampledImage(Parser &parser) {
  Location location = parser.here();
  Type image = parser.type();
  if (!parser.terms.is<ImageType>(image) && !parser.terms.is<OpaqueType>(image))
    parser.fail(location, "a sampled image is made of an image, not of " + parser.show(image));
  return parser.terms.get(SampledImageType{image});
}

Type parseCoopMatrix(Parser &parser) {
  Int rows = parseCount(parser, 1, UINT32_MAX, "a number of rows");
  Int columns = parseCount(parser, 1, UINT32_MAX, "a number of columns");
  return parser.terms.get(CoopMatrixType{parseMember(parser), rows, columns,
                                         nextEnumerant(parser, enumeration::Scope),
                                         nextEnumerant(parser, enumeration::CooperativeMatrixUse)});
}

Type parseTensor(Parser &parser) {
  std::vector<Int> shape;
  if (!parser.accept('*'))
    shape = parser.shape();
  else if (parser.peek() == 'x')
    parser.moveTo(parser.cursor() + 1);
  else
    parser.expected("'x'");
  return parser.terms.get(ArmTensorType{Span<Word>(shape), parseMember(parser)});
}

Type parsePointer(Parser &parser) {
  return parser.terms.get(
      PointerType{parseMember(parser), nextEnumerant(parser, enumeration::StorageClass)});
}

Type parseArray(Parser &parser) {
  if (parser.peek() == '@') {
    Str length = parser.symbol();
    parser.expect("x");
    return parser.terms.get(SpecArrayType{parseMember(parser), length, parseStride(parser)});
  }
  Int count = parseCount(parser, 1, UINT32_MAX, "an array's length");
  return parser.terms.get(ArrayType{parseMember(parser), count, parseStride(parser)});
}

Type parseRuntimeArray(Parser &parser) {
  return parser.terms.get(RuntimeArrayType{parseMember(parser), parseStride(parser)});
}

struct TypeSyntax {
  std::string_view mnemonic;
  Type (*parse)(Parser &);
};
constexpr TypeSyntax kTypes[] = {
    {"ptr", parsePointer},           {"struct", parseStruct},
    {"array", parseArray},           {"rtarray", parseRuntimeArray},
    {"matrix", parseMatrix},         {"image", parseImage},
    {"coopmatrix", parseCoopMatrix}, {"sampled_image", parseSampledImage},
    {"arm.tensor", parseTensor}};

void printNext(Printer &printer, uint32_t enumeration, Int number) {
  printer << ", ";
  printer.enumerant(enumeration, number);
}

void printStride(Printer &printer, Int stride) {
  if (stride != 0)
    printer << ", stride=" << stride;
}

void printDecoration(Printer &printer, const Decorated &decorated) {
  printer.enumerant(enumeration::Decoration, decorated.decoration);
  if (decorated.argument) {
    printer << '=';
    printer.attributeWithoutType(decorated.argument);
  }
}

void printStruct(Printer &printer, const StructType &type) {
  std::vector<Decorated> decorations;
  for (Term decoration : type.decorations)
    decorations.push_back(*printer.terms.as<Decorated>(decoration));
  std::stable_sort(decorations.begin(), decorations.end(),
                   [](const Decorated &a, const Decorated &b) {
                     return static_cast<uint64_t>(a.member) < static_cast<uint64_t>(b.member);
                   });
  if (type.name) {
    printer.keywordOrQuoted(printer.terms.text(type.name));
    printer << ", ";
  }
  printer << '(';
  auto next = decorations.begin();
  for (Int i = 0; i < type.members.size(); ++i) {
    printer << (i == 0 ? "" : ", ") << type.members[i];
    bool open = i < type.offsets.size();
    if (open)
      printer << " [" << type.offsets[i];
    for (; next != decorations.end() && next->member == i; open = true) {
      printer << (open ? ", " : " [");
      printDecoration(printer, *next++);
    }
    printer << (open ? "]" : "");
  }
  printer << ')';
  while (next != decorations.end())
    printDecoration(printer << ", ", *next++);
}

} // namespace

Type parseType(Parser &parser, std::string_view mnemonic) {
  if (mnemonic == "sampler")
    return parser.terms.get(SamplerType{});
  for (const TypeSyntax &syntax : kTypes) {
    if (syntax.mnemonic != mnemonic)
      continue;
    parser.expect('<');
    Type type = syntax.parse(parser);
    parser.expect('>');
    return type;
  }
  return {};
}

bool printType(Printer &printer, Type type) {
  const Terms &terms = printer.terms;
  if (auto pointer = terms.as<PointerType>(type)) {
    printer << "!spirv.ptr<" << pointer->pointee;
    printNext(printer, enumeration::StorageClass, pointer->storage);
  } else if (auto structure = terms.as<StructType>(type)) {
    printStruct(printer << "!spirv.struct<", *structure);
  } else if (auto reference = terms.as<StructRefType>(type)) {
    (printer << "!spirv.struct<").keywordOrQuoted(terms.text(reference->name));
  } else if (auto array = terms.as<ArrayType>(type)) {
    printer << "!spirv.array<" << array->count << " x " << array->element;
    printStride(printer, array->stride);
  } else if (auto specialised = terms.as<SpecArrayType>(type)) {
    (printer << "!spirv.array<").symbol(specialised->length);
    printer << " x " << specialised->element;
    printStride(printer, specialised->stride);
  } else if (auto unsized = terms.as<RuntimeArrayType>(type)) {
    printer << "!spirv.rtarray<" << unsized->element;
    printStride(printer, unsized->stride);
  } else if (auto matrix = terms.as<MatrixType>(type)) {
    printer << "!spirv.matrix<" << matrix->count << " x " << matrix->column;
  } else if (auto image = terms.as<ImageType>(type)) {
    printer << "!spirv.image<" << image->element;
    printNext(printer, enumeration::Dim, image->dim);
    printNext(printer, enumeration::ImageDepth, image->depth);
    printNext(printer, enumeration::ImageArrayed, image->arrayed);
    printNext(printer, enumeration::ImageSampling, image->sampling);
    printNext(printer, enumeration::SamplerUse, image->use);
    printNext(printer, enumeration::ImageFormat, image->format);
  } else if (auto sampled = terms.as<SampledImageType>(type)) {
    printer << "!spirv.sampled_image<" << sampled->image;
  } else if (auto shared = terms.as<CoopMatrixType>(type)) {
    printer << "!spirv.coopmatrix<" << shared->rows << 'x' << shared->columns << 'x'
            << shared->element;
    printNext(printer, enumeration::Scope, shared->scope);
    printNext(printer, enumeration::CooperativeMatrixUse, shared->use);
  } else if (auto tensor = terms.as<ArmTensorType>(type)) {
    printer << "!spirv.arm.tensor<" << (tensor->shape.empty() ? "*x" : "");
    printer.shape(tensor->shape);
    printer << tensor->element;
  } else if (terms.is<SamplerType>(type)) {
    printer << "!spirv.sampler";
    return true;
  } else {
    return false;
  }
  printer << '>';
  return true;
}

} // namespace spirule::text::spirv
