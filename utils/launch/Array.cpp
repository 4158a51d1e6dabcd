#include "launch/Array.h"

#include "llvm/ADT/APFloat.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/FormatVariadic.h"

#include <bit>
#include <charconv>

namespace spirule::launch {
namespace {

static_assert(std::endian::native == std::endian::little);

constexpr llvm::StringLiteral kMagic = "\x93NUMPY";

/// The header is a Python dictionary. Gives what follows a key's colon.
llvm::StringRef valueOf(llvm::StringRef header, llvm::StringRef key) {
  size_t at = header.find(key);
  if (at == llvm::StringRef::npos)
    throw LaunchError{"its header has no '" + key.str() + "'"};
  return header.substr(at).split(':').second.ltrim();
}

/// Of a file whose first dimension changes fastest.
void transpose(Array &array, size_t itemBytes) {
  std::string ordered(array.data.size(), '\0');
  for (size_t from = 0; from * itemBytes < ordered.size(); ++from) {
    size_t to = 0, rest = from;
    for (int64_t size : array.shape) {
      to = to * size + rest % size;
      rest /= size;
    }
    array.data.copy(&ordered[to * itemBytes], itemBytes, from * itemBytes);
  }
  array.data = std::move(ordered);
}

std::string showScalar(const Array &array, size_t index) {
  uint64_t bits = array.bits(index);
  if (array.kind == 'b')
    return bits != 0 ? "true" : "false";
  if (array.kind == 'i')
    return std::to_string(llvm::SignExtend64(bits, array.bytes * 8));
  if (array.kind == 'u')
    return std::to_string(bits);
  if (array.kind == 'V')
    return "0x" + llvm::utohexstr(bits);
  char text[32];
  if (array.bytes == 8)
    return {text, std::to_chars(text, std::end(text), std::bit_cast<double>(bits)).ptr};
  llvm::APFloat number(array.bytes == 2 ? llvm::APFloat::IEEEhalf() : llvm::APFloat::IEEEsingle(),
                       llvm::APInt(array.bytes * 8, bits));
  return {text, std::to_chars(text, std::end(text), number.convertToFloat()).ptr};
}

std::string showPart(const Array &array, size_t axis, size_t first) {
  constexpr size_t kShownInFull = 256, kEdge = 3;
  if (axis == array.shape.size())
    return showScalar(array, first);
  auto size = static_cast<size_t>(array.shape[axis]);
  std::string text = "[";
  for (size_t i = 0; i < size; ++i) {
    if (i != 0)
      text += axis + 1 == array.shape.size() ? ", " : ",\n" + std::string(axis + 1, ' ');
    if (i == kEdge && size > 2 * kEdge && array.count() > kShownInFull) {
      text += "...";
      i = size - kEdge - 1;
    } else {
      text += showPart(array, axis + 1, first * size + i);
    }
  }
  return text + "]";
}

std::string joined(const Shape &shape, const char *between) {
  return llvm::join(llvm::map_range(shape, llvm::itostr), between);
}

} // namespace

std::string describe(const Shape &shape) {
  return shape.empty() ? "a single number" : joined(shape, "x");
}

size_t countOf(const Shape &shape) {
  uint64_t count = 1;
  for (int64_t size : shape)
    count = llvm::SaturatingMultiply(count, static_cast<uint64_t>(size));
  if (count > uint64_t{1} << 40)
    throw LaunchError{"the shape " + describe(shape) + " is too large"};
  return count;
}

uint64_t Array::bits(size_t index) const {
  uint64_t bits = 0;
  std::memcpy(&bits, &data[index * bytes], bytes);
  return bits;
}

void Array::setBits(size_t index, uint64_t bits) {
  std::memcpy(&data[index * bytes], &bits, bytes);
}

std::string Array::typeName() const {
  if (kind == 'b')
    return "bool";
  const char *name = kind == 'i'   ? "int"
                     : kind == 'u' ? "uint"
                     : kind == 'f' ? "float"
                     : kind == 'c' ? "complex"
                                   : "void";
  return name + std::to_string(bytes * (kind == 'c' ? 16 : 8));
}

Array readNpy(std::string_view file) {
  llvm::StringRef rest = file;
  if (!rest.consume_front(kMagic) || rest.size() < 6)
    throw LaunchError{rest.starts_with("PK")
                          ? "it is a .npz archive; save the array with numpy.save"
                          : "it is not a .npy file"};
  bool isFirstVersion = rest[0] == 1;
  size_t length = isFirstVersion ? llvm::support::endian::read16le(rest.data() + 2)
                                 : llvm::support::endian::read32le(rest.data() + 2);
  rest = rest.drop_front(isFirstVersion ? 4 : 6);
  llvm::StringRef header = rest.take_front(length), data = rest.substr(length);

  llvm::StringRef type =
      valueOf(header, "descr").substr(1).take_until([](char c) { return c == '\'' || c == '"'; });
  unsigned itemBytes = 0;
  if (type.substr(2).getAsInteger(10, itemBytes) || !llvm::StringRef("biufcV").contains(type[1]))
    throw LaunchError{"its elements, '" + type.str() + "', are not numbers"};
  Array array{type[1], type[1] == 'c' ? itemBytes / 2 : itemBytes};
  unsigned least = array.kind == 'f' || array.kind == 'c' ? 2 : 1;
  if (!std::has_single_bit(array.bytes) || array.bytes > 8 || array.bytes < least)
    throw LaunchError{"no kernel takes its elements, '" + type.str() + "'"};
  for (llvm::StringRef size : llvm::split(valueOf(header, "shape").substr(1).split(')').first, ','))
    if (size = size.trim(" L");
        !size.empty() &&
        (size.getAsInteger(10, array.shape.emplace_back()) || array.shape.back() < 0))
      throw LaunchError{"its shape cannot be read"};
  if (size_t wanted = countOf(array.shape) * itemBytes; data.size() != wanted)
    throw LaunchError{
        llvm::formatv("it has {0} bytes of data, where its shape needs {1}", data.size(), wanted)};

  array.data = data;
  if (type[0] == '>')
    for (auto at = array.data.begin(); at != array.data.end(); at += array.bytes)
      std::reverse(at, at + array.bytes);
  if (valueOf(header, "fortran_order").starts_with("True"))
    transpose(array, itemBytes);
  if (array.kind == 'c')
    array.shape.push_back(2);
  return array;
}

std::string writeNpy(const Array &array) {
  Shape shape = array.shape;
  if (array.kind == 'c')
    shape.pop_back();
  std::string header = llvm::formatv(
      "{{'descr': '<{0}{1}', 'fortran_order': False, 'shape': ({2}{3})}", array.kind,
      array.bytes * (array.kind == 'c' ? 2 : 1), joined(shape, ", "), shape.size() == 1 ? "," : "");
  // The data starts at a multiple of 64.
  std::string start = kMagic.str() + std::string("\1\0\0\0", 4);
  header.resize(llvm::alignTo(start.size() + header.size() + 1, 64) - start.size() - 1, ' ');
  llvm::support::endian::write16le(&start[start.size() - 2], header.size() + 1);
  return start + header + '\n' + array.data;
}

std::string show(const Array &array) { return showPart(array, 0, 0); }

} // namespace spirule::launch
