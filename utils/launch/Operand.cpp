#include "launch/Operand.h"

#include "cli/Files.h"

#include "llvm/ADT/APFloat.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/Error.h"

namespace spirule::launch {
namespace {

using llvm::APFloat;
using llvm::StringRef;

const llvm::fltSemantics *semanticsOf(StringRef scalar) {
  return llvm::StringSwitch<const llvm::fltSemantics *>(scalar)
      .Case("f16", &APFloat::IEEEhalf())
      .Case("f32", &APFloat::IEEEsingle())
      .Case("f64", &APFloat::IEEEdouble())
      .Case("bf16", &APFloat::BFloat())
      .Case("tf32", &APFloat::FloatTF32())
      .Case("f8E5M2", &APFloat::Float8E5M2())
      .Case("f8E5M2FNUZ", &APFloat::Float8E5M2FNUZ())
      .Case("f8E4M3", &APFloat::Float8E4M3())
      .Case("f8E4M3FN", &APFloat::Float8E4M3FN())
      .Case("f8E4M3FNUZ", &APFloat::Float8E4M3FNUZ())
      .Case("f8E4M3B11FNUZ", &APFloat::Float8E4M3B11FNUZ())
      .Case("f8E3M4", &APFloat::Float8E3M4())
      .Case("f8E8M0FNU", &APFloat::Float8E8M0FNU())
      .Case("f6E3M2FN", &APFloat::Float6E3M2FN())
      .Case("f6E2M3FN", &APFloat::Float6E2M3FN())
      .Case("f4E2M1FN", &APFloat::Float4E2M1FN())
      .Default(nullptr);
}

const llvm::fltSemantics &ieee(unsigned bytes) {
  return bytes == 2   ? APFloat::IEEEhalf()
         : bytes == 4 ? APFloat::IEEEsingle()
                      : APFloat::IEEEdouble();
}

uint64_t converted(uint64_t bits, const llvm::fltSemantics &from, const llvm::fltSemantics &to) {
  APFloat number(from, llvm::APInt(64, bits).trunc(APFloat::getSizeInBits(from)));
  if ((number.isNaN() && !APFloat::semanticsHasNaN(to)) ||
      (number.isNegative() && !APFloat::semanticsHasSignedRepr(to)))
    throw LaunchError{"its type has no number like " + std::to_string(number.convertToDouble())};
  bool losesDigits = false;
  number.convert(to, APFloat::rmNearestTiesToEven, &losesDigits);
  return number.bitcastToAPInt().getZExtValue();
}

Shape operator+(Shape left, const Shape &right) {
  left.insert(left.end(), right.begin(), right.end());
  return left;
}

} // namespace

bool isLiteral(std::string_view word) {
  StringRef first = StringRef(word).split(',').first;
  if (first.contains('=') && llvm::isDigit(first[0]))
    first = first.split('=').second;
  double number = 0;
  int64_t integer = 0;
  return first == "true" || first == "false" || !first.getAsDouble(number) ||
         !first.getAsInteger(0, integer);
}

Operand::Operand(const Argument &argument, const std::string &word)
    : argument_(argument), semantics_(semanticsOf(argument.scalar)) {
  StringRef scalar = argument.scalar;
  if (semantics_) {
    width_ = APFloat::getSizeInBits(*semantics_);
    bool inNumPy = scalar == "f16" || scalar == "f32" || scalar == "f64";
    bool isComplex = argument.element == "complex<f32>" || argument.element == "complex<f64>";
    usual_ = {isComplex ? 'c' : 'f', inNumPy ? width_ / 8 : 4};
  } else if (scalar == "index") {
    width_ = argument.scalarBits;
    usual_ = {'i', 8};
  } else if (!scalar.empty() && !scalar.ltrim("sui").getAsInteger(10, width_) && width_ <= 64) {
    usual_ = {width_ == 1 ? 'b' : scalar[0] == 'u' ? 'u' : 'i', (argument.scalarBits + 7) / 8};
  } else if (!scalar.empty()) {
    throw LaunchError{"NumPy has nothing like " + scalar.str()};
  }

  if (isLiteral(word)) {
    readLiteral(word);
  } else {
    try {
      array_ = readNpy(cli::Input(word).bytes());
    } catch (const LaunchError &error) {
      throw LaunchError{"cannot read '" + word + "': " + error.message};
    }
  }
  if (scalar.empty())
    return;
  checkType();
  checkShape();
  chooseStrides();
}

void Operand::readLiteral(std::string_view word) {
  if (argument_.scalar.empty())
    throw LaunchError{"the binary does not say what type its numbers have; give a .npy file"};
  auto [prefix, list] = StringRef(word).split('=');
  if (prefix.size() == word.size())
    std::swap(prefix, list);
  llvm::SmallVector<StringRef> numbers;
  list.split(numbers, ',');
  array_ = usual_;
  if (prefix.empty())
    array_.shape = shapeForCount(numbers.size());
  else
    for (StringRef size : llvm::split(prefix, 'x'))
      if (size.getAsInteger(10, array_.shape.emplace_back()) || array_.shape.back() < 0)
        throw LaunchError{"'" + prefix.str() + "' is not a shape, such as 4x8"};
  array_.shape = array_.shape + argument_.elementShape;
  size_t count = countOf(array_.shape);
  if (numbers.size() != 1 && numbers.size() != count)
    throw LaunchError{"it takes " + std::to_string(count) + (count == 1 ? " number" : " numbers") +
                      ", and " + std::to_string(numbers.size()) + " are given"};
  array_.data.resize(count * array_.bytes);
  uint64_t first = parseNumber(numbers[0]);
  for (size_t i = 0; i < count; ++i)
    array_.setBits(i, numbers.size() == 1 ? first : parseNumber(numbers[i]));
}

/// So many numbers settle one unknown size.
Shape Operand::shapeForCount(size_t count) const {
  Shape shape;
  for (std::optional<int64_t> size : argument_.shape)
    shape.push_back(size.value_or(1));
  size_t known = countOf(shape + argument_.elementShape);
  auto open = llvm::count(argument_.shape, std::nullopt);
  if (open > 1 || (open == 1 && (known == 0 || count % known != 0)))
    throw LaunchError{"the numbers do not tell its shape; put that first, as in " +
                      describe(shape) + "=0"};
  if (open == 1)
    shape[llvm::find(argument_.shape, std::nullopt) - argument_.shape.begin()] =
        static_cast<int64_t>(count / known);
  return shape;
}

uint64_t Operand::parseNumber(std::string_view text) const {
  StringRef digits = text;
  if (semantics_) {
    APFloat number(ieee(usual_.bytes));
    auto status = number.convertFromString(digits, APFloat::rmNearestTiesToEven);
    if (status && (*status & APFloat::opOverflow) == 0)
      return number.bitcastToAPInt().getZExtValue();
    llvm::consumeError(status.takeError());
  } else if (width_ == 1 && (digits == "true" || digits == "false")) {
    return digits == "true";
  } else {
    bool negative = digits.consume_front("-");
    uint64_t magnitude = 0;
    if (!digits.getAsInteger(digits.consume_front("0x") ? 16 : 10, magnitude) &&
        (negative ? usual_.kind == 'i' && magnitude <= uint64_t{1} << (width_ - 1)
                  : llvm::isUIntN(width_, magnitude)))
      return negative ? -magnitude : magnitude;
  }
  throw LaunchError{"'" + std::string(text) + "' is no " + argument_.scalar};
}

void Operand::checkType() const {
  bool isInteger = array_.kind == 'i' || array_.kind == 'u';
  bool isFloat = array_.kind == 'f' || (array_.kind == 'c' && usual_.kind == 'c');
  bool sameBytes = array_.bytes == usual_.bytes;
  // NumPy saves the floats that it lacks, such as ml_dtypes', as bare bits.
  bool isBits = (array_.kind == 'V' || array_.kind == 'u') && width_ != usual_.bytes * 8 &&
                array_.bytes == (argument_.scalarBits + 7) / 8;
  if (semantics_    ? (isFloat && sameBytes) || isBits
      : width_ == 1 ? array_.kind == 'b'
                    : isInteger && (sameBytes || argument_.scalar == "index"))
    return;
  throw LaunchError{"the array holds " + array_.typeName() + "; convert it with astype('" +
                    usual_.typeName() + "')"};
}

void Operand::checkShape() {
  Shape given = array_.shape;
  size_t rank = argument_.shape.size();
  if (rank == 0 && argument_.elementShape.empty() && array_.count() == 1)
    given.clear();
  bool fits = given.size() == rank + argument_.elementShape.size() &&
              std::equal(given.begin() + rank, given.end(), argument_.elementShape.begin());
  for (size_t axis = 0; fits && axis < rank; ++axis)
    fits = argument_.shape[axis].value_or(given[axis]) == given[axis];
  if (fits) {
    sizes_.assign(given.begin(), given.begin() + rank);
    return;
  }
  std::vector<std::string> wanted;
  for (std::optional<int64_t> size : argument_.shape)
    wanted.push_back(size ? std::to_string(*size) : "?");
  for (int64_t lanes : argument_.elementShape)
    wanted.push_back(std::to_string(lanes));
  throw LaunchError{"the array is " + describe(given) + ", not " +
                    (wanted.empty() ? describe({}) : llvm::join(wanted, "x"))};
}

/// A stride that the host chooses steps over all that the stated and the inner ones reach.
void Operand::chooseStrides() {
  size_t rank = sizes_.size();
  strides_.assign(rank, 0);
  auto isStated = [&](size_t axis) {
    return argument_.imageAxes.empty() && argument_.strides[axis].in == Place::In::Type;
  };
  int64_t reach = 1;
  auto take = [&](size_t axis, int64_t stride) {
    strides_[axis] = stride;
    reach += std::max<int64_t>(sizes_[axis] - 1, 0) * std::abs(stride);
  };
  for (size_t axis = 0; axis < rank; ++axis)
    if (isStated(axis))
      take(axis, argument_.strides[axis].value);
  for (size_t place = rank; place-- > 0;)
    if (size_t axis = argument_.imageAxes.empty() ? place : argument_.imageAxes[place];
        !isStated(axis))
      take(axis, reach);

  int64_t lowest = 0;
  for (size_t axis = 0; axis < rank; ++axis)
    lowest += std::max<int64_t>(sizes_[axis] - 1, 0) * std::min<int64_t>(strides_[axis], 0);
  offset_ = argument_.offset.in == Place::In::Type ? argument_.offset.value : -lowest;
  if (offset_ + lowest < 0)
    throw LaunchError{"its layout reaches before the start of its buffer"};
  elements_ = array_.data.empty() ? 0 : countOf({offset_ + lowest + reach});
  if (elements_ == 0 && rank != 0 && argument_.sizes[0].in == Place::In::Length)
    throw LaunchError{"Vulkan binds no empty buffer, and the kernel takes its size from that"};
}

template <class Visit> void Operand::forEachScalar(Visit visit) const {
  size_t lanes = countOf(argument_.elementShape);
  Shape index(sizes_.size());
  int64_t place = offset_;
  for (size_t at = 0; at < array_.count(); at += lanes) {
    for (size_t lane = 0; lane < lanes; ++lane)
      visit(at + lane, static_cast<size_t>(place) * lanes + lane);
    for (size_t axis = index.size(); axis-- > 0;) {
      place += strides_[axis];
      if (++index[axis] < sizes_[axis])
        break;
      place -= std::exchange(index[axis], 0) * strides_[axis];
    }
  }
}

uint64_t Operand::toDevice(uint64_t bits) const {
  if (array_.kind == 'b')
    return bits != 0;
  if (semantics_)
    return array_.kind == 'f' && width_ != array_.bytes * 8
               ? converted(bits, ieee(array_.bytes), *semantics_)
               : bits;
  int64_t number = array_.kind == 'i' ? llvm::SignExtend64(bits, array_.bytes * 8) : 0;
  if (number < 0 ? !llvm::isIntN(width_, number) : !llvm::isUIntN(width_, bits))
    throw LaunchError{(number < 0 ? std::to_string(number) : std::to_string(bits)) +
                      " does not fit in " + std::to_string(width_) + " bits"};
  return (number < 0 ? number : bits) & llvm::maskTrailingOnes<uint64_t>(width_);
}

uint64_t Operand::fromDevice(uint64_t bits) const {
  bits &= llvm::maskTrailingOnes<uint64_t>(width_);
  if (semantics_ && array_.kind == 'f' && width_ != array_.bytes * 8)
    return converted(bits, *semantics_, ieee(array_.bytes));
  return array_.kind == 'i' ? llvm::SignExtend64(bits, width_) : bits;
}

std::string Operand::pack() const {
  size_t bits = argument_.scalarBits;
  std::string memory = argument_.scalar.empty() ? array_.data : "";
  size_t bytes = memory.size() + (elements_ * countOf(argument_.elementShape) * bits + 7) / 8;
  memory.resize(std::max<size_t>(llvm::alignTo(bytes, 4), 4));
  if (!argument_.scalar.empty())
    forEachScalar([&](size_t from, size_t to) {
      uint64_t scalar = toDevice(array_.bits(from));
      if (bits >= 8)
        std::memcpy(&memory[to * bits / 8], &scalar, bits / 8);
      else
        memory[to * bits / 8] |= static_cast<char>(scalar << to * bits % 8);
    });
  return memory;
}

void Operand::unpack(std::string_view memory) {
  if (argument_.scalar.empty()) {
    array_.data = memory.substr(0, array_.data.size());
    return;
  }
  size_t bits = argument_.scalarBits;
  forEachScalar([&](size_t to, size_t from) {
    uint64_t scalar = 0;
    std::memcpy(&scalar, &memory[from * bits / 8], (bits + 7) / 8);
    array_.setBits(to, fromDevice(scalar >> from * bits % 8));
  });
}

} // namespace spirule::launch
