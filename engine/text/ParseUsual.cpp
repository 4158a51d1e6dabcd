// Most ops are written just as their format prints them. This reads those by following their Ways,
// straight into the body. It gives up at anything else, errors too, and parseOp then takes that op.
#include "text/ParseCommon.h"

#include <utility>

namespace spirule::text {
namespace {

/// Runs `read` with the scanner at a place, and gives the place just past what it has read.
template <class Read> const char *viaScanner(Parser &parser, const char *at, Read read) {
  parser.moveTo(at);
  read();
  for (at = parser.cursor(); at[-1] == ' ' || at[-1] == '\n';)
    --at;
  return at;
}

/// The attributes that have been read.
struct Attributes {
  uint32_t count = 0;
  NamedAttr entries[2];
  /// The cache's entry for the last, if it has one.
  ParserCaches::Value *cached = nullptr;
};

// Each of these gives the place just past what it has read, or null.

[[gnu::noinline]] const char *readOtherOperand(ValueNames &names, const char *at, Value &value) {
  ValueNames::Group group = names.find(names.scan(at));
  uint32_t number = 0;
  if (*at == '#' && chars::is(at[1], chars::Digit))
    while (chars::is(*++at, chars::Digit) && number < kMaxOperands)
      number = number * 10 + static_cast<uint32_t>(*at - '0');
  value = Value{group.first.id + number};
  return number < group.count ? at : nullptr;
}

[[gnu::noinline]] const char *readOtherType(Parser &parser, const char *at, Type &type) {
  return viaScanner(parser, at, [&] { type = parseAndNoteType(parser); });
}

/// `type` starts as the one that is likely.
[[gnu::always_inline]] inline const char *readType(Parser &parser, ParserCaches &caches,
                                                   const char *at, Type &type) {
  if (Type known = readShortType(caches, at))
    return type = known, at;
  if (readTypeAgain(parser, caches, at, type))
    return at;
  Type other;
  at = readOtherType(parser, at, other);
  return type = other, at;
}

[[gnu::noinline]] const char *readTypesOf(Parser &parser, const char *at, Span<Value> operands) {
  for (const Value &operand : operands) {
    if (&operand != operands.begin() && (*at++ != ',' || *at++ != ' '))
      return nullptr;
    Type type = parser.body->type(operand);
    at = readType(parser, parser.state.caches, at, type);
    if (type != parser.body->type(operand))
      return nullptr;
  }
  return at;
}

/// How long an attribute is if it is an enumerant or a constant, and short. Else 0.
size_t likelyLength(const char *at, const AttrInfo &info) {
  if (info.storage == Storage::Enum)
    return *at == '<' ? (wide::firstBit(wide::matches<'>'>(at) | 1U << 16) + 1) % 17
           : *info.enumeration->separator == 0 ? wide::firstBit(~wide::keywordCharacters(at)) % 16
                                               : 0;
  unsigned ends = wide::matches<'\n', '('>(at) | wide::matches<'\n', '('>(at + 16) << 16;
  if (info.storage != Storage::Any || ends == 0)
    return 0;
  size_t length = wide::firstBit(ends);
  return at[length] == '\n' ? length : length > 4 && at[length - 4] == ' ' ? length - 4 : 0;
}

/// Whether a text means the same wherever it stands. A constant is complete only with its type.
bool standsAlone(std::string_view text, const AttrInfo &info) {
  unsigned inside = (1U << text.size()) - 1;
  auto has = [&]<char Sought>() {
    return (inside & (wide::matches<Sought>(text.data()) | wide::matches<Sought>(text.data() + 16)
                                                               << 16)) != 0;
  };
  return !text.empty() && text.back() != ' ' && !has.operator()<'/'>() &&
         (info.storage == Storage::Enum ||
          ((chars::is(text[text[0] == '-'], chars::Digit) || text.starts_with("dense<")) &&
           has.operator()<':'>()));
}

[[gnu::noinline]] const char *readOtherAttribute(Parser &parser, const char *at, const Step &step,
                                                 Attributes &read, uint8_t &last) {
  const AttrInfo &info = *step.field.attr;
  Attribute &value = read.entries[read.count - 1].value;
  size_t length = likelyLength(at, info), borrowed = parser.state.borrowed;
  uint64_t sample = length < 8 ? wide::word(at) << 8 << (56 - 8 * length)
                               : wide::word(at) * 31 + wide::word(at + length - 8);
  last = static_cast<uint8_t>(
      ((sample ^ sample >> 32) + reinterpret_cast<uintptr_t>(&step)) * 0x9E3779B97F4A7C15 >> 57);
  ParserCaches::Value &known = *(read.cached = &parser.state.caches.values[last]);
  if (known.step == &step && wide::equal(at, known.text, known.length + 1))
    return value = known.attr, at + known.length;

  parser.moveTo(at);
  value = info.storage == Storage::Any && parser.atInteger() ? parseNumber(parser, {})
                                                             : parser.attribute(info);
  const char *end = at + length, *next = parser.cursor();
  if (next >= end && parser.state.borrowed == borrowed && standsAlone({at, length}, info) &&
      end + wide::firstBit(~wide::matches<' ', '\n'>(end)) == next) {
    std::memcpy(known.text, at, sizeof known.text);
    known.length = static_cast<uint32_t>(length);
    known.step = &step, known.attr = value, known.dict = known.type = {};
    return end;
  }
  read.cached = nullptr;
  return viaScanner(parser, next, [] {});
}

/// Flags and predicates tend to be the same as the last time.
[[gnu::always_inline]] inline const char *readAttribute(Parser &parser, ParserCaches &caches,
                                                        const char *at, const Step &step,
                                                        Attributes &read) {
  NamedAttr &entry = read.entries[read.count++];
  entry.name = step.field.key;
  uint8_t &last = caches.lastValues[reinterpret_cast<uintptr_t>(&step) * 0x9E3779B97F4A7C15 >> 58];
  ParserCaches::Value &known = caches.values[last];
  if (known.step != &step || !wide::equal(at, known.text, known.length + 1))
    return readOtherAttribute(parser, at, step, read, last);
  read.cached = &known;
  entry.value = known.attr;
  return at + known.length;
}

/// The state that parseOp would have by now.
OpState &stateOf(Parser &parser, const OpSyntax &syntax, Location location) {
  OpState &op = parser.state.nesting.frame->op;
  op.clear();
  op.kind = syntax.kind;
  op.location = location;
  return op;
}

[[gnu::noinline]] const char *readDirective(Parser &parser, const char *at, const OpSyntax &syntax,
                                            const Step &step, Span<Value> operands, Type &type) {
  OpState &op = stateOf(parser, syntax, parser.locationOf(at));
  for (unsigned group = 0; group < operands.size(); ++group)
    op.addOperand(group, {operands[group], op.location});
  uint32_t nodes = parser.body->size();
  at = viaScanner(parser, at, [&] { step.directive->parse(parser, op, step.arguments); });
  type = op.resultTypes.empty() ? Type{} : op.resultTypes[0].item;
  return op.operands.size() == operands.size() && op.operandTypes.empty() && op.attrs.empty() &&
                 op.resultTypes.size() <= syntax.hasResult && parser.body->size() == nodes
             ? at
             : nullptr;
}

[[gnu::noinline]] Term dictionaryOf(Parser &parser, const OpSyntax &syntax,
                                    const Attributes &read) {
  OpState &op = stateOf(parser, syntax, 0);
  for (uint32_t i = 0; i < read.count; ++i)
    op.attrs.push(read.entries[i]);
  Term dict = dictionaryOf(parser, syntax, op);
  if (read.count == 1 && read.cached)
    read.cached->dict = dict;
  return dict;
}

/// The start of the next op, after any `loc(...)`.
[[gnu::always_inline]] inline const char *readEnd(Parser &parser, const char *at, uint64_t barred) {
  if (*at != '\n') {
    constexpr wide::Short kLocation(" loc(");
    if (kLocation.isAt(at))
      at = endOfLocation(parser, at + 4);
    else if (!chars::is(*at, chars::Blank))
      return nullptr;
    at -= *at != '\n';
  }
  at += size_t{1} + wide::firstBit(~wide::matches<' '>(at + 1));
  if (*at == '%') [[likely]]
    return (barred >> '%' & 1) == 0 ? at : nullptr;
  parser.moveTo(at);
  at = parser.cursor();
  return (barred >> (*at & 63) & 1) == 0 && (*at != 'l' || !parser.at("loc")) ? at : nullptr;
}

/// Null if the name is not plainly free.
[[gnu::noinline]] ValueNames::Binding *readOtherResult(ParserState &state, const char *&at) {
  if (!chars::is(*at, chars::InName))
    return nullptr;
  ValueNames::Slot slot = state.names.scanOther(at);
  return !state.forwardUses.empty() && state.forwardUses.contains(slot)
             ? nullptr
             : &state.names.bindingOf(slot);
}

/// Gives the start of the next op, and in `made` this one.
[[gnu::always_inline]] inline const char *readOp(ParserState &state, Body &body, const char *at,
                                                 Attributes &read, Op &made) {
  Parser &parser = state.parser;
  ValueNames &names = state.names;
  ValueNames::Binding *result = nullptr;
  if (*at == '%') {
    const char *start = ++at;
    if (result = names.scanKnown(at); !result || !state.forwardUses.empty()) {
      const char *end = start;
      if (result = readOtherResult(state, end); !result)
        return nullptr;
      at = end;
    }
    if (constexpr wide::Short kEquals(" = "); !kEquals.isAt(at) || !names.isFree(*result))
      return nullptr;
    at += 3;
  }

  const char *const name = at;
  size_t length = wide::firstBit(wide::below<'.'>(at) | 1U << 16);
  if (length == 16) [[unlikely]]
    length += wide::firstBit(wide::below<'.'>(at + 16) | 1U << 16);
  const ParserCaches::OpName *known = knownName(state.caches, at, length);
  if (!known || !known->ways)
    return nullptr;
  const OpSyntax &syntax = *known->syntax;
  at += length;

  Value *const operands = body.nextOperands(), *next = operands;
  // So that an op without operands has a first one, of no type.
  *operands = {};
  Type type;
  read.count = 0;
  for (const Way *way = known->ways;; way = way->next) {
    for (uint64_t text = wide::word(at); (text & way->mask) != way->characters;)
      ++way;
    at += way->length;
    switch (way->action) {
    case Way::MoreOperands:
      if (next >= operands + kMostUsualOperands / 2)
        return nullptr;
      [[fallthrough]];
    case Way::Operand: {
      const char *start = ++at;
      if (const ValueNames::Binding *bound = names.scanKnown(at); bound && names.isSingle(*bound)) {
        next++->id = bound->value;
        continue;
      }
      at = readOtherOperand(names, start, *next++);
      break;
    }
    case Way::ResultType: {
      Type first = type = body.type(*operands);
      at = readType(parser, state.caches, at, type);
      if (type != first && syntax.sameTypeAsFirst)
        return nullptr;
      continue;
    }
    case Way::OperandType: {
      Type own = body.type((way->before < 0 ? next : operands)[way->before]), shown = own;
      at = readType(parser, state.caches, at, shown);
      if (shown != own)
        return nullptr;
      continue;
    }
    case Way::OperandTypes:
      at = readTypesOf(parser, at,
                       {operands + way->before,
                        static_cast<size_t>(next - operands - way->before - way->after)});
      break;
    case Way::Attribute:
      if ((way->barred >> (*at & 63) & 1) != 0 || chars::is(*at, chars::Blank) ||
          read.count == std::size(read.entries))
        return nullptr;
      at = readAttribute(parser, state.caches, at, syntax.steps[way->step], read);
      continue;
    case Way::Directive: {
      Type given;
      at = readDirective(parser, at, syntax, syntax.steps[way->step],
                         {operands, static_cast<size_t>(next - operands)}, given);
      type = given;
      break;
    }
    case Way::Nothing:
      continue;
    case Way::End:
      at = readEnd(parser, at, way->barred);
      goto ended;
    case Way::GiveUp:
      return nullptr;
    default:
      __builtin_unreachable();
    }
    if (!at)
      return nullptr;
  }
ended:
  if (!at || syntax.hasResult != (result != nullptr))
    return nullptr;

  Term attrs;
  if (read.count + syntax.requiredAttributes != 0) {
    if (read.count == 1 && read.cached && read.cached->dict) {
      attrs = read.cached->dict;
      type = type ? type : read.cached->type;
    } else {
      attrs = dictionaryOf(parser, syntax, read);
    }
  }
  body.noteKind(syntax.kind);
  made = body.addWritten(syntax.kind, type, attrs, parser.locationOf(name),
                         static_cast<uint32_t>(next - operands));
  if (!result)
    return at;
  if (!type) {
    Type inferred = body.type(*operands);
    if (!(syntax.sameTypeAsFirst && inferred) &&
        !(syntax.info->infer && syntax.info->infer(state.rewriter, made, inferred) && inferred))
      return nullptr;
    body[made].type = inferred;
    if (read.count == 1 && read.cached && syntax.info->operands.empty())
      read.cached->type = inferred;
  }
  names.bind(*result, made);
  return at;
}

} // namespace

Position parseUsualOps(Parser &parser, Position cursor) {
  ParserState &state = parser.state;
  Body &body = *(state.rewriter.body = parser.body);
  const char *at = parser.cursor();
  Attributes read;
  try {
    for (bool going = true; going;) {
      constexpr size_t kBatch = 32;
      body.reserve(kBatch, kBatch * kMostUsualOperands);
      for (size_t left = kBatch; left != 0; --left) {
        Op op;
        const char *next = readOp(state, body, at, read, op);
        if (!next) {
          going = false;
          break;
        }
        body.append(std::exchange(cursor, op), op);
        at = next;
      }
    }
  } catch (const SyntaxError &) { // NOLINT(bugprone-empty-catch): parseOp meets it again.
  }
  parser.moveTo(at);
  return cursor;
}

} // namespace spirule::text
