// What the function encoder and the linker both do: turn attributes into words.
#pragma once

#include "spirule/ir/Module.h"
#include "spirv/binary/Words.h"

#include "llvm/ADT/DenseMap.h"

namespace spirule::binary {

/// Ends reading or writing. The entry points turn it into a report.
struct Fault {
  Location location;
  std::string message;
};

using Words = Vec<uint32_t>;

inline constexpr uint32_t kMaxIndices = 255;

/// The number in an integer or enumeration attribute.
std::optional<Int> numberIn(const Terms &terms, Attribute attr);
/// The elements of an array attribute; none for anything else.
List<Term> elementsIn(const Terms &terms, Attribute attr);
Type typeIn(const Terms &terms, Attribute attr);
/// Of a string or symbol attribute.
Str nameIn(const Terms &terms, Attribute attr);
/// Of an integer of any signedness or of a float; else 0.
Int widthOf(const Terms &terms, Type type);
/// The bytes from a type's start to the end of what it holds; 0 if it has no layout or no end.
Int naturalSize(const Terms &terms, Type type);
/// The attribute that stands for a decoration: `no_signed_wrap` for NoSignedWrap.
std::string attrNameOf(const grammar::Entry &decoration);
/// Of a spirv.Instruction with these attributes: "OpLoad", or "GLSL.std.450 Sin".
std::string nameOfRawInstruction(const Terms &terms, Term attrs);
/// A type that only a spirv.Instruction can declare, and the symbol of such a type, or null.
Type declaredType(Terms &terms, Str symbol);
Str symbolOfType(Terms &terms, Type type);

class Assembler {
public:
  Assembler(const RuleSet &rules, Terms &terms) : rules_(rules), terms_(terms) {}
  Assembler(const Assembler &) = delete;
  Assembler &operator=(const Assembler &) = delete;
  virtual ~Assembler() = default;

protected:
  /// The null type is void, and a null value is undefined.
  virtual uint32_t typeId(Type type) = 0;
  virtual uint32_t constantId(Type type, Attribute value) = 0;
  virtual uint32_t symbolId(Str name) = 0;
  virtual uint32_t setId(Str name) = 0;
  /// The word that stands for a number.
  virtual uint32_t literal(uint32_t number) = 0;

  [[noreturn]] void fail(std::string message) const { throw Fault{location_, std::move(message)}; }
  uint32_t head(uint32_t code, size_t size) {
    return size <= kMaxIndices ? headWord(code, size) : longHead(code, size);
  }
  void emit(Words &section, uint32_t code, Span<uint32_t> operands) {
    uint32_t first = head(code, operands.size() + 1), *word = section.extend(operands.size() + 1);
    *word = first;
    for (uint32_t operand : operands)
      *++word = operand;
  }
  void addString(Words &words, std::string_view text);
  /// One or two words, as a literal of `type`.
  void addNumber(Words &words, Type type, Int bits);
  /// The operands that a spirv.Instruction lists in `items`.
  void addItems(Words &words, List<Term> items, Span<uint32_t> values = {});
  /// Emits a spirv.Instruction. `result` is 0 if it has none.
  void emitRaw(Words &section, Term attrs, Type type, uint32_t result, Span<uint32_t> values);
  /// Emits the decorations among `attrs`, but for those in `taken`.
  void decorate(Words &section, uint32_t target, Term attrs, Span<AttrInfo> taken = {});
  /// Of a struct's member, unless `member` is negative.
  void emitDecoration(Words &section, uint32_t target, Int member, uint32_t decoration,
                      Attribute value) {
    emitDecoration(section, target, member, decoration,
                   grammar::findEnumerant(grammar::Kind::Decoration, decoration), value);
  }
  Int requireNumber(Term attrs, Str key) const;

  const RuleSet &rules_;
  Terms &terms_;
  /// Of what is being written.
  Location location_ = kNoLocation;

private:
  uint32_t longHead(uint32_t code, size_t size);
  const grammar::Entry *decorationNamed(Str name);
  void emitListedDecoration(Words &section, uint32_t target, bool ofMember, Attribute listed);

  void emitDecoration(Words &section, uint32_t target, Int member, uint32_t decoration,
                      const grammar::Entry *entry, Attribute value);

  llvm::DenseMap<uint32_t, const grammar::Entry *> decorations_;
};

} // namespace spirule::binary
