// Mutates MLIR by tokens, types and lines. Changing every copy of a token at once keeps a text well
// typed, which is what takes it past the verifier.
#include "Dice.h"
#include "Judge.h"

#include <algorithm>
#include <cctype>

namespace spirule::fuzz {
namespace {

// clang-format off
constexpr std::string_view kScalars[] = {
    "i1", "i2", "i4", "i7", "i8", "i16", "i24", "i32", "i33", "i64", "i128", "i0", "si32", "ui8",
    "si64", "index", "index", "f16", "bf16", "f32", "f64", "f80", "tf32", "f8E4M3FN", "f4E2M1FN",
    "complex<f32>", "complex<f16>", "vector<1xf32>", "vector<3xi1>", "vector<2xi8>", "vector<i32>",
    "vector<5xi32>", "vector<8xf16>", "vector<2x3xf32>", "vector<[4]xf32>", "memref<4xi32>",
    "tensor<2xi32>", "none"};
constexpr std::string_view kNumbers[] = {
    "0", "0", "1", "1", "2", "3", "4", "5", "7", "8", "16", "17", "31", "32", "63", "64", "255", "-1",
    "-2", "?", "1000", "65535", "65536", "1000000", "1073741824", "2147483647", "2147483648",
    "-2147483648", "4294967295", "4294967296", "4611686018427387904", "9223372036854775807",
    "-9223372036854775807", "-9223372036854775808", "18446744073709551615", "0.0", "-0.0", "1.0e300",
    "0x7FC00000", "2x2", "1x1"};
constexpr std::string_view kStrings[] = {
    R"("")", R"("a b")", R"("\"")", R"("\0A")", R"("a\00b")", R"("\FF\1B[2J")", R"("\\")", R"("main")"};
constexpr std::string_view kSpaces[] = {
    "", ", 1", ", 3", ", #gpu.address_space<workgroup>", ", #gpu.address_space<private>",
    ", #spirv.storage_class<Function>", ", #spirv.storage_class<Uniform>",
    ", #spirv.storage_class<PushConstant>", ", #spirv.storage_class<PhysicalStorageBuffer>",
    ", #spirv.storage_class<CrossWorkgroup>", ", #spirv.storage_class<Input>",
    ", #spirv.storage_class<Generic>", ", strided<[?], offset: ?>", ", strided<[-1], offset: 7>",
    ", strided<[0, 1]>", ", affine_map<(d0) -> (d0 floordiv 2)>"};
constexpr std::string_view kTargets[] = {
    "", "", "", " --target-env=vulkan1.0", " --target-env=vulkan1.1", " --target-env=vulkan1.3",
    " --target-env=spv1.0", " --target-env=spv1.6", " --target-env=opencl1.2",
    " --target-env=opencl2.2"};
constexpr std::string_view kFlags[] = {
    " --emit=mlir", " --emit=llvm", " --unify-aliased", " --explain", " --reflect=/dev/null",
    " --capability=Linkage", " --capability=Int64,Float64", " --capability=Int8,Int16,Float16",
    " --capability=Int64Atomics", " --capability=VariablePointers", " --capability=Vector16",
    " --capability=GroupNonUniformArithmetic,GroupNonUniformShuffle,GroupNonUniformClustered",
    " --capability=StorageBuffer8BitAccess --extension=SPV_KHR_8bit_storage",
    " --capability=StorageBuffer16BitAccess",
    " --capability=PhysicalStorageBufferAddresses --extension=SPV_KHR_physical_storage_buffer"};
// clang-format on

/// `Group` is a word with its `<...>`, or any other pair of brackets within a line.
enum class Kind : uint8_t { Value, Label, Symbol, String, Number, Scalar, Op, Word, Group, Mark };
constexpr Kind kOften[] = {Kind::Value,  Kind::Value,  Kind::Label,  Kind::Symbol, Kind::String,
                           Kind::Number, Kind::Number, Kind::Number, Kind::Scalar, Kind::Scalar,
                           Kind::Scalar, Kind::Op,     Kind::Op,     Kind::Word,   Kind::Group,
                           Kind::Group,  Kind::Group,  Kind::Mark};

bool isDigit(char c) { return c >= '0' && c <= '9'; }
bool isWordPart(char c) {
  return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_' || c == '.';
}

Kind kindOfWord(std::string_view word) {
  size_t digits = word.find_first_not_of("sufbi");
  if (word == "index" ||
      (digits > 0 && digits < std::min<size_t>(3, word.size()) && isDigit(word[digits])))
    return Kind::Scalar;
  return word.find('.') != std::string_view::npos && word[0] != '#' && word[0] != '!' ? Kind::Op
                                                                                      : Kind::Word;
}

/// The pieces of one kind, as views of `text`, in the order in which they end.
std::vector<std::string_view> piecesOf(std::string_view text, Kind wanted) {
  std::vector<std::string_view> pieces;
  std::vector<size_t> open;
  const char *bytes = text.data();
  for (size_t at = 0, end = 0, wordStart = 0, size = text.size(); at < size; at = end) {
    char c = bytes[at];
    end = at + 1;
    auto extend = [&](auto belongs) {
      while (end < size && belongs(bytes[end]))
        ++end;
    };
    Kind kind = Kind::Mark;
    if (c == ' ' || c == '\n') {
      if (c == '\n')
        open.clear();
      wordStart = end;
      continue;
    }
    if (c == '"') {
      end = std::min(text.find('"', end), size - 1) + 1;
      kind = Kind::String;
    } else if (isDigit(c) || c == '?') {
      extend([](char next) { return isDigit(next) || next == '.'; });
      kind = Kind::Number;
    } else if (c == 'x' && at > 0 && (isDigit(bytes[at - 1]) || bytes[at - 1] == '?')) {
      wordStart = end;
      continue;
    } else if (isWordPart(c) || std::strchr("%^@#!", c)) {
      extend(isWordPart);
      kind = c == '%'   ? Kind::Value
             : c == '^' ? Kind::Label
             : c == '@' ? Kind::Symbol
                        : kindOfWord(text.substr(at, end - at));
      wordStart = at;
    } else if (c == '<' || c == '[' || c == '(' || c == '{') {
      open.push_back(c == '<' ? wordStart : at);
    } else if (std::strchr(">])}", c) && !open.empty() && bytes[at - 1] != '-') {
      if (wanted == Kind::Group)
        pieces.push_back(text.substr(open.back(), end - open.back()));
      open.pop_back();
    }
    if (kind == wanted)
      pieces.push_back(text.substr(at, end - at));
  }
  return pieces;
}

class Mutator {
public:
  Mutator(std::string_view text, std::string_view donor, unsigned seed)
      : text_(text), donor_(donor), dice_(seed) {}

  std::string mutated() {
    size_t roll = dice_.below(20);
    return roll < 2 ? withOtherFlags() : roll < 6 ? withOtherLines() : withOtherPiece();
  }

private:
  std::string replacing(std::string_view piece, std::string_view with) const {
    return std::string(text_).replace(static_cast<size_t>(piece.data() - text_.data()),
                                      piece.size(), with);
  }

  std::string withOtherFlags() {
    std::string line = std::string(kFlagsLine).append(dice_.pick(kTargets));
    for (std::string_view flag : kFlags)
      if (dice_.oneIn(flag.starts_with(" --capability") ? 2 : 8))
        line += flag;
    return replacing(text_.substr(0, text_.starts_with(kFlagsLine) ? text_.find('\n') + 1 : 0),
                     line + "\n");
  }

  /// A line, with all of the region that it opens.
  std::string_view someLines(std::string_view text) {
    size_t begin = text.rfind('\n', dice_.below(text.size())) + 1, end = begin;
    for (int depth = 0; end < text.size() && (text[end++] != '\n' || depth > 0);)
      depth += (text[end - 1] == '{') - (text[end - 1] == '}');
    return text.substr(begin, end - begin);
  }

  /// Gives foreign lines a chance to verify: the result is new, and the operands are known.
  std::string adopted(std::string_view lines, std::string_view before) {
    std::vector<std::string_view> known = piecesOf(before, Kind::Value);
    std::string result;
    const char *from = lines.data();
    for (std::string_view value : piecesOf(lines, Kind::Value)) {
      result.append(from, value.data());
      from = value.data() + value.size();
      if (result.find_first_not_of(' ') == std::string::npos)
        result += "%new" + std::to_string(dice_.below(100));
      else if (!known.empty() && std::count(known.begin(), known.end(), value) == 0 &&
               lines.find('\n') + 1 == lines.size())
        result += dice_.pick(known);
      else
        result += value;
    }
    return result.append(from, lines.data() + lines.size());
  }

  std::string withOtherLines() {
    std::string_view lines = someLines(text_);
    std::string_view before = text_.substr(0, static_cast<size_t>(lines.data() - text_.data()));
    switch (dice_.below(5)) {
    case 0:
      return replacing(lines, "");
    case 1:
      return replacing(lines, someLines(donor_));
    case 2:
      return replacing(lines, "scf.execute_region {\n" + std::string(lines) + "scf.yield\n}\n");
    default:
      return replacing(lines.substr(0, 0), adopted(someLines(donor_), before));
    }
  }

  /// Ops that are near by name often share their syntax.
  std::string nearOp(std::string_view name) {
    const RuleSet &rules = builtInRules();
    const OpKind *place =
        std::partition_point(rules.opsByName.begin(), rules.opsByName.end(), [&](OpKind kind) {
          return std::string_view(rules.ops[kind].name) < name;
        });
    size_t index = static_cast<size_t>(place - rules.opsByName.begin()) + dice_.below(41) - 20;
    return rules.ops[rules.opsByName[index % rules.opsByName.size()]].name;
  }

  std::string replacementOf(std::string_view piece, Kind kind) {
    if (!dice_.oneIn(3)) {
      if (kind == Kind::Scalar)
        return std::string(dice_.pick(kScalars));
      if (kind == Kind::Number)
        return std::string(dice_.pick(kNumbers));
      if (kind == Kind::String || kind == Kind::Symbol)
        return std::string(kind == Kind::Symbol ? "@" : "").append(dice_.pick(kStrings));
      if (kind == Kind::Op)
        return nearOp(piece);
    }
    if (kind == Kind::Group && dice_.oneIn(2)) {
      if (piece.starts_with("memref<") && dice_.oneIn(2))
        return std::string(piece.substr(0, piece.find_first_of(",>")))
            .append(dice_.pick(kSpaces))
            .append(">");
      return Mutator(piece, donor_, static_cast<unsigned>(dice_.below(UINT32_MAX)))
          .withOtherPiece();
    }
    std::vector<std::string_view> others = piecesOf(kind == Kind::Value ? text_ : donor_, kind);
    if (others.empty() || dice_.oneIn(12))
      return "";
    std::string_view other = dice_.pick(others);
    for (int tries = 0; tries < 20 && (other == piece || other[0] != piece[0]); ++tries)
      other = dice_.pick(others);
    return std::string(other);
  }

  std::string withOtherPiece() {
    Kind kind = Kind::Mark;
    std::vector<std::string_view> pieces;
    for (int tries = 0; tries < 8 && pieces.empty(); ++tries)
      pieces = piecesOf(text_, kind = dice_.pick(kOften));
    if (pieces.empty())
      return std::string(text_);
    std::string_view piece = dice_.pick(pieces);
    std::string with = replacementOf(piece, kind);
    if (kind == Kind::Value || kind == Kind::Label || kind == Kind::Mark ||
        dice_.oneIn(kind == Kind::Scalar || kind == Kind::Group ? 5 : 2))
      return replacing(piece, with);
    std::string result;
    const char *from = text_.data();
    for (std::string_view copy : pieces)
      if (copy == piece && copy.data() >= from) {
        result.append(from, copy.data()).append(with);
        from = copy.data() + copy.size();
      }
    return result.append(from, text_.data() + text_.size());
  }

  std::string_view text_, donor_;
  Dice dice_;
};

} // namespace

extern "C" size_t LLVMFuzzerCustomMutator(char *data, size_t size, size_t maxSize, unsigned seed) {
  if (seed % 8 == 0 || size == 0)
    return LLVMFuzzerMutate(data, size, maxSize);
  return Mutator({data, size}, {data, size}, seed).mutated().copy(data, maxSize);
}

extern "C" size_t LLVMFuzzerCustomCrossOver(const char *data, size_t size, const char *other,
                                            size_t otherSize, char *out, size_t maxSize,
                                            unsigned seed) {
  return Mutator({data, size}, {other, otherSize}, seed).mutated().copy(out, maxSize);
}

} // namespace spirule::fuzz
