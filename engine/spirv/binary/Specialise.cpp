// Copies a binary, and writes a plain constant in the place of each that is fixed or folded.
#include "spirv/binary/Specialise.h"

#include "spirule/rewrite/Rewriter.h"
#include "spirv/binary/Assembler.h"
#include "spirv/binary/Dialect.h"

#include "llvm/ADT/APFloat.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

#include <algorithm>
#include <set>

namespace spirule::binary {
namespace {

/// A copy of an instruction, whose words past the end read as 0.
struct Copy {
  std::vector<uint32_t> words;

  uint32_t operator[](size_t i) const { return i < words.size() ? words[i] : 0; }
  uint32_t opcode() const { return (*this)[0] & 0xFFFF; }
  Span<uint32_t> from(size_t i) const { return Span(words.data(), words.size()).drop(clamp(i)); }
  size_t clamp(size_t i) const { return std::min(i, words.size()); }
};

bool isScalarSpec(uint32_t code) {
  return code >= opcode::OpSpecConstantTrue && code <= opcode::OpSpecConstant;
}

class Specialiser {
public:
  Specialiser(Rewriter &rewriter, const std::map<uint32_t, std::string> &values, bool fixRest,
              Derived &result)
      : rewriter_(rewriter), values_(values), fixRest_(fixRest), out_(result.words),
        places_(result.places) {}

  void run(Span<uint32_t> words) {
    out_.assign(words.begin(), words.begin() + std::min<size_t>(words.size(), kHeaderWords));
    places_.assign(1, {0, 0});
    for (at_ = kHeaderWords; at_ < words.size();) {
      uint32_t size = words[at_] >> 16, code = words[at_] & 0xFFFF;
      // The reader reports a damaged instruction.
      if (size == 0 || size > words.size() - at_)
        size = static_cast<uint32_t>(words.size()) - at_;
      places_.push_back({static_cast<uint32_t>(out_.size()), at_});
      Span<uint32_t> part = words.drop(at_).take(size);
      inFunctions_ |= code == opcode::OpFunction;
      if (inFunctions_ || size < 2 || size != words[at_] >> 16 ||
          !replace({{part.begin(), part.end()}}))
        out_.insert(out_.end(), part.begin(), part.end());
      at_ += size;
    }
    checkWorkgroupSizes();
    checkAllUsed();
  }

private:
  [[noreturn]] void fail(std::string message) const { throw Fault{at_, std::move(message)}; }

  bool isFixed(uint32_t specId) const { return fixRest_ || values_.contains(specId); }

  /// Tells whether it has written what stands for the instruction.
  bool replace(const Copy &in) {
    switch (uint32_t code = in.opcode()) {
    case opcode::OpExecutionModeId:
      if (in[2] == enumerant::ExecutionMode_LocalSizeId)
        sizes_.insert(sizes_.end(), in.from(3).begin(), in.from(3).end());
      return false;
    case opcode::OpDecorate:
      if (in[2] == enumerant::Decoration_BuiltIn && in[3] == enumerant::BuiltIn_WorkgroupSize)
        sizeBuiltIn_ = in[1];
      if (in[2] != enumerant::Decoration_SpecId)
        return false;
      specIds_[in[1]] = in[3];
      return isFixed(in[3]);
    case opcode::OpGroupDecorate:
      if (auto found = specIds_.find(in[1]); found != specIds_.end())
        for (uint32_t specId = found->second; uint32_t target : in.from(2))
          specIds_[target] = specId;
      return false;
    case opcode::OpSpecConstantComposite:
      if (!areConstants(in.from(3)))
        return false;
      emit(opcode::OpConstantComposite, in[1], in[2], in.from(3));
      return true;
    case opcode::OpSpecConstantCompositeReplicateEXT:
      if (!areConstants(in.from(3)))
        return false;
      emit(opcode::OpConstantCompositeReplicateEXT, in[1], in[2], in.from(3));
      return true;
    case opcode::OpSpecConstantOp:
      return fold(in);
    case opcode::OpTypeArray:
      if (std::optional<Int> length = numberOf(in[3]); length && isBelowOne(in[3], *length))
        fail("with these specialisation constants, an array has " + std::to_string(*length) +
             " elements");
      definitions_[in[1]] = static_cast<uint32_t>(out_.size());
      return false;
    default:
      if (isScalarSpec(code))
        return fix(in);
      if (code >= opcode::OpTypeVoid && code <= opcode::OpTypeStruct)
        definitions_[in[1]] = static_cast<uint32_t>(out_.size());
      else if (code >= opcode::OpConstantTrue && code <= opcode::OpConstantNull)
        constants_[in[2]] = static_cast<uint32_t>(out_.size());
      return false;
    }
  }

  Copy lookUp(const std::unordered_map<uint32_t, uint32_t> &table, uint32_t id) const {
    auto found = table.find(id);
    if (found == table.end() || found->second >= out_.size())
      return {};
    auto first = out_.begin() + found->second;
    return {{first, first + (*first >> 16)}};
  }
  Copy type(uint32_t id) const { return lookUp(definitions_, id); }
  Copy constant(uint32_t id) const { return lookUp(constants_, id); }
  bool areConstants(Span<uint32_t> ids) const {
    return std::all_of(ids.begin(), ids.end(),
                       [&](uint32_t id) { return constants_.contains(id); });
  }

  /// Gives the constant's id, which is a new one if `id` is 0.
  uint32_t emit(uint32_t code, uint32_t of, uint32_t id, Span<uint32_t> operands) {
    if (id == 0)
      id = out_[3]++;
    constants_[id] = static_cast<uint32_t>(out_.size());
    out_.insert(out_.end(), {headWord(code, operands.size() + 3), of, id});
    out_.insert(out_.end(), operands.begin(), operands.end());
    return id;
  }
  uint32_t emitCopy(uint32_t id, uint32_t original) {
    Copy copied = constant(original);
    return emit(copied.opcode(), copied[1], id, copied.from(3));
  }

  //===- Numbers ------------------------------------------------------------------------------===//

  /// Of a boolean or a number; else 0.
  Int widthOf(uint32_t of) const {
    Copy scalar = type(of);
    bool isNumber = scalar.opcode() == opcode::OpTypeInt || scalar.opcode() == opcode::OpTypeFloat;
    return scalar.opcode() == opcode::OpTypeBool ? 1 : isNumber && scalar[2] <= 64 ? scalar[2] : 0;
  }
  bool isSigned(uint32_t of) const {
    return type(of).opcode() == opcode::OpTypeInt && type(of)[3] != 0;
  }
  bool isBelowOne(uint32_t id, Int number) const {
    return number == 0 || (number < 0 && isSigned(constant(id)[1]));
  }

  /// The bits of a scalar constant, sign-extended.
  std::optional<Int> numberOf(uint32_t id) const {
    Copy number = constant(id);
    Int width = widthOf(number[1]);
    if (width == 0)
      return std::nullopt;
    uint64_t bits = number.opcode() == opcode::OpConstantTrue ? 1 : 0;
    return llvm::SignExtend64(bits | number[3] | uint64_t{number[4]} << 32,
                              static_cast<unsigned>(width));
  }

  uint32_t emitNumber(uint32_t of, uint32_t id, uint64_t bits) {
    auto width = static_cast<unsigned>(widthOf(of));
    if (width == 1)
      return emit((bits & 1) != 0 ? opcode::OpConstantTrue : opcode::OpConstantFalse, of, id, {});
    bits = isSigned(of) ? llvm::SignExtend64(bits, width)
                        : bits & llvm::maskTrailingOnes<uint64_t>(width);
    uint32_t words[] = {static_cast<uint32_t>(bits), static_cast<uint32_t>(bits >> 32)};
    return emit(opcode::OpConstant, of, id, {words, width > 32 ? 2U : 1U});
  }

  /// Null for anything but a float of a known encoding.
  const llvm::fltSemantics *semanticsOf(uint32_t of) const {
    Copy scalar = type(of);
    if (scalar.opcode() != opcode::OpTypeFloat)
      return nullptr;
    if (scalar.words.size() > 3)
      return scalar[2] == 16 && scalar[3] == 0 ? &llvm::APFloat::BFloat() : nullptr;
    return scalar[2] == 16   ? &llvm::APFloat::IEEEhalf()
           : scalar[2] == 32 ? &llvm::APFloat::IEEEsingle()
           : scalar[2] == 64 ? &llvm::APFloat::IEEEdouble()
                             : nullptr;
  }

  uint64_t parse(uint32_t of, uint32_t specId, llvm::StringRef text) const {
    Int width = widthOf(of);
    auto refuse = [&](const std::string &kind) {
      fail("the specialisation constant " + std::to_string(specId) + " is " + kind +
           ", and cannot be '" + text.str() + "'");
    };
    if (width == 1) {
      if (text != "true" && text != "false" && text != "1" && text != "0")
        refuse("true or false");
      return text == "true" || text == "1" ? 1 : 0;
    }
    std::string bits = " of " + std::to_string(width) + " bits";
    if (const llvm::fltSemantics *semantics = semanticsOf(of)) {
      llvm::APFloat number(*semantics);
      auto status =
          expectedToOptional(number.convertFromString(text, llvm::APFloat::rmNearestTiesToEven));
      if (!status || (*status & llvm::APFloat::opOverflow) != 0)
        refuse("a float" + bits);
      return number.bitcastToAPInt().getZExtValue();
    }
    if (width == 0 || type(of).opcode() != opcode::OpTypeInt)
      refuse("of an unknown type");
    // MLIR's signless integers are unsigned types here, so those take negative numbers too.
    llvm::StringRef digits = text;
    bool negative = digits.consume_front("-"), hexadecimal = digits.consume_front("0x");
    uint64_t number = 0, half = uint64_t{1} << (width - 1);
    uint64_t most = negative ? half : isSigned(of) && !hexadecimal ? half - 1 : half - 1 + half;
    if (digits.getAsInteger(hexadecimal ? 16 : 10, number) || number > most)
      refuse((isSigned(of) ? "a signed integer" : "an integer") + bits);
    return negative ? -number : number;
  }

  bool fix(const Copy &in) {
    auto specId = specIds_.find(in[2]);
    // Nothing can specialise one that has no id.
    if (specId != specIds_.end())
      offered_.insert(specId->second);
    if (specId != specIds_.end() && !isFixed(specId->second))
      return false;
    auto given = specId == specIds_.end() ? values_.end() : values_.find(specId->second);
    if (given != values_.end())
      emitNumber(in[1], in[2], parse(in[1], given->first, given->second));
    else
      emit(in.opcode() - opcode::OpSpecConstantTrue + opcode::OpConstantTrue, in[1], in[2],
           in.from(3));
    return true;
  }

  //===- Folding ------------------------------------------------------------------------------===//

  /// The ids of a composite's parts, which for a null one are made here. Empty for anything else.
  std::vector<uint32_t> partsOf(uint32_t id) {
    Copy whole = constant(id), of = type(whole[1]);
    if (whole.opcode() == opcode::OpConstantComposite)
      return {whole.from(3).begin(), whole.from(3).end()};
    std::vector<uint32_t> parts;
    if (whole.opcode() != opcode::OpConstantNull)
      return parts;
    Int count = of.opcode() == opcode::OpTypeArray ? numberOf(of[3]).value_or(0) : of[3];
    if (of.opcode() == opcode::OpTypeStruct)
      for (uint32_t member : of.from(2))
        parts.push_back(emit(opcode::OpConstantNull, member, 0, {}));
    else if (of.opcode() >= opcode::OpTypeVector && count > 0 && count <= kMaxWords - 3)
      parts.assign(static_cast<size_t>(count), emit(opcode::OpConstantNull, of[2], 0, {}));
    return parts;
  }

  /// These give the id of their result, or 0.
  uint32_t extracted(uint32_t whole, Span<uint32_t> indices) {
    for (uint32_t index : indices) {
      std::vector<uint32_t> parts = partsOf(whole);
      whole = index < parts.size() ? parts[index] : 0;
    }
    return constants_.contains(whole) ? whole : 0;
  }
  uint32_t inserted(uint32_t id, uint32_t part, uint32_t whole, Span<uint32_t> indices) {
    if (indices.empty())
      return part;
    std::vector<uint32_t> parts = partsOf(whole);
    if (indices[0] >= parts.size() || indices.size() > kMaxNesting)
      return 0;
    parts[indices[0]] = inserted(0, part, parts[indices[0]], indices.drop(1));
    return areConstants(parts) ? emit(opcode::OpConstantComposite, constant(whole)[1], id, parts)
                               : 0;
  }
  uint32_t shuffled(const Copy &in) {
    std::vector<uint32_t> lanes = partsOf(in[4]), second = partsOf(in[5]), picked;
    lanes.insert(lanes.end(), second.begin(), second.end());
    for (uint32_t lane : in.from(6))
      picked.push_back(lanes.empty() ? 0 : lanes[lane < lanes.size() ? lane : 0]);
    return areConstants(picked) ? emit(opcode::OpConstantComposite, in[1], in[2], picked) : 0;
  }

  /// What the op's definition says that it means, on scalars.
  std::optional<Int> evaluate(uint32_t code, uint32_t of, Span<uint32_t> operands) {
    Int numbers[3] = {};
    for (size_t i = 0; i < operands.size(); ++i) {
      std::optional<Int> number = numberOf(operands[i]);
      if (!number)
        return std::nullopt;
      numbers[i] = *number;
    }
    uint32_t from = constant(operands[0])[1];
    if (code == opcode::OpFConvert && semanticsOf(from) && semanticsOf(of)) {
      auto bits = static_cast<unsigned>(widthOf(from));
      llvm::APFloat number(*semanticsOf(from), llvm::APInt(bits, numbers[0], true));
      // A device may round either way, and flush what is subnormal.
      bool inexact = number.isDenormal(), lost = false;
      number.convert(*semanticsOf(of), llvm::APFloat::rmNearestTiesToEven, &lost);
      if (inexact || lost || number.isDenormal())
        return std::nullopt;
      return number.bitcastToAPInt().getSExtValue();
    }
    Span<OpInfo> ops = rewriter_.rules.ops;
    const OpInfo *info = std::find_if(ops.begin(), ops.end(), [&](const OpInfo &one) {
      return one.code == code && one.evaluate && one.encoding[0] == 0 &&
             std::string_view(one.dialect) == "spirv";
    });
    if (info == ops.end() || info->operands.size() != operands.size())
      return std::nullopt;
    Body *outer = std::exchange(rewriter_.body, &scratch_);
    Op op = scratch_.add(static_cast<OpKind>(info - ops.begin()), {}, {}, 0);
    Int result = 0;
    bool defined = info->evaluate(rewriter_, op, numbers, widthOf(from), widthOf(of), result);
    rewriter_.body = outer;
    return defined ? std::optional(result) : std::nullopt;
  }

  uint32_t computed(uint32_t code, uint32_t of, uint32_t id, Span<uint32_t> operands) {
    if (operands.empty() || operands.size() > 3)
      return 0;
    Copy vector = type(of);
    if (vector.opcode() != opcode::OpTypeVector) {
      std::optional<Int> number = widthOf(of) != 0 ? evaluate(code, of, operands) : std::nullopt;
      return number ? emitNumber(of, id, static_cast<uint64_t>(*number)) : 0;
    }
    if (widthOf(vector[2]) == 0 || vector[3] > 16)
      return 0;
    std::vector<uint32_t> lanes;
    for (uint32_t lane = 0; lane < vector[3]; ++lane) {
      std::vector<uint32_t> scalars;
      for (uint32_t operand : operands)
        scalars.push_back(extracted(operand, {lane}));
      lanes.push_back(computed(code, vector[2], 0, scalars));
    }
    return areConstants(lanes) ? emit(opcode::OpConstantComposite, of, id, lanes) : 0;
  }

  bool fold(const Copy &in) {
    switch (in[3]) {
    case opcode::OpCompositeExtract: {
      uint32_t part = extracted(in[4], in.from(5));
      return part != 0 && emitCopy(in[2], part) != 0;
    }
    case opcode::OpCompositeInsert:
      return in.words.size() > 6 && areConstants({in[4], in[5]}) &&
             inserted(in[2], in[4], in[5], in.from(6)) != 0;
    case opcode::OpVectorShuffle:
      return areConstants({in[4], in[5]}) && shuffled(in) != 0;
    case opcode::OpSelect:
      if (std::optional<Int> condition = numberOf(in[4])) {
        uint32_t chosen = in[*condition != 0 ? 5 : 6];
        return areConstants({chosen}) && emitCopy(in[2], chosen) != 0;
      }
      [[fallthrough]];
    default:
      return areConstants(in.from(4)) && computed(in[3], in[1], in[2], in.from(4)) != 0;
    }
  }

  //===- Checks -------------------------------------------------------------------------------===//

  /// Makes errors point at the instruction that a constant came from.
  void moveToConstant(uint32_t id) {
    for (auto [output, input] : places_)
      if (output <= constants_.at(id))
        at_ = input;
  }

  void checkWorkgroupSizes() {
    at_ = kNoLocation;
    Copy builtIn = constant(sizeBuiltIn_);
    sizes_.insert(sizes_.end(), builtIn.from(3).begin(), builtIn.from(3).end());
    for (uint32_t id : sizes_)
      if (std::optional<Int> size = numberOf(id); size && *size <= 0) {
        moveToConstant(id);
        fail("with these specialisation constants, a side of the workgroup is " +
             std::to_string(*size));
      }
  }

  void checkAllUsed() const {
    for (const auto &[specId, value] : values_) {
      if (offered_.contains(specId))
        continue;
      std::string known;
      for (uint32_t offered : offered_)
        known += (known.empty() ? "; its ids are " : ", ") + std::to_string(offered);
      fail("the module has no specialisation constant " + std::to_string(specId) + known);
    }
  }

  Rewriter &rewriter_;
  const std::map<uint32_t, std::string> &values_;
  bool fixRest_, inFunctions_ = false;
  std::vector<uint32_t> &out_;
  std::vector<Place> &places_;
  uint32_t at_ = 0, sizeBuiltIn_ = 0;
  /// By id: where a type or a plain constant is in the output, and a constant's SpecId.
  std::unordered_map<uint32_t, uint32_t> definitions_, constants_, specIds_;
  std::set<uint32_t> offered_;
  std::vector<uint32_t> sizes_;
  /// An evaluator reads the attributes of an op.
  Body scratch_;
};

} // namespace

bool specialise(Rewriter &rewriter, Span<uint32_t> words,
                const std::map<uint32_t, std::string> &values, bool fixRest, Derived &result,
                Reports &reports) {
  try {
    Specialiser(rewriter, values, fixRest, result).run(words);
    return true;
  } catch (Fault &fault) {
    reports.push_back({Severity::Error, fault.location, std::move(fault.message)});
    return false;
  }
}

} // namespace spirule::binary
