// The irregular syntax of the spirv ops on variables, pointers and images.
#include "generated/ops/SPIRVMemory.h"
#include "dialects/syntax/SPIRV.h"
#include "generated/grammar/SPIRVGrammar.h"
#include "generated/ops/SPIRVBase.h"
#include "generated/ops/SPIRVGraphics.h"
#include "generated/ops/SPIRVGroups.h"
#include "generated/ops/SPIRVTypes.h"
#include "generated/prelude/Builtin.h"

namespace spirule::text {

static Type parsePointerType(Parser &parser) {
  parser.expect(':');
  Location location = parser.here();
  Type type = parser.type();
  if (!parser.terms.is<PointerType>(type))
    parser.fail(location, "expected a !spirv.ptr type");
  return type;
}

/// `bind(0, 1)` and `built_in("Name")`, then the other attributes.
static void parseDecorations(Parser &parser, OpState &op) {
  if (parser.accept("bind")) {
    parser.expect('(');
    op.set(key::descriptor_set, parseWord(parser));
    parser.expect(',');
    op.set(key::binding, parseWord(parser));
    parser.expect(')');
  }
  if (parser.accept("built_in")) {
    parser.expect('(');
    op.set(key::built_in, parser.stringAttr(parser.string()));
    parser.expect(')');
  }
  parser.attrDict(op);
}

static void printDecorations(Printer &printer, const OpView &op, std::vector<Str> elided) {
  if (op.terms.is<IntAttr>(op.attr(key::descriptor_set)) &&
      op.terms.is<IntAttr>(op.attr(key::binding))) {
    printer << " bind(" << op.integer(key::descriptor_set) << ", " << op.integer(key::binding)
            << ')';
    elided.insert(elided.end(), {key::descriptor_set, key::binding});
  }
  if (Attribute name = op.attr(key::built_in); op.terms.is<StringAttr>(name)) {
    printer << " built_in(" << name << ')';
    elided.push_back(key::built_in);
  }
  printer.attrDict(op.attrs(), elided);
}

/// `"StorageBuffer" %pointer`. Gives the storage class.
static Int parsePointer(Parser &parser, OpState &op, unsigned group) {
  Int storage = parser.enumerant(enumeration::StorageClass);
  op.addOperand(group, parser.operand());
  return storage;
}

/// Gives the pointee.
static Type printPointer(Printer &printer, const OpView &op, unsigned group) {
  PointerType pointer = *op.terms.as<PointerType>(op.body.type(op.operand(group)));
  (printer << ' ').enumerant(enumeration::StorageClass, pointer.storage, EnumStyle::Quoted);
  printer << ' ' << op.operand(group);
  return pointer.pointee;
}

/// `["Volatile|Aligned", 4]`, or nothing.
static void parseAccess(Parser &parser, OpState &op, Str mask, Str alignment) {
  if (!parser.accept('['))
    return;
  op.set(mask, parser.enumAttr(enumeration::MemoryAccess));
  if (parser.accept(','))
    op.set(alignment, parseWord(parser));
  parser.expect(']');
}

static void printAccess(Printer &printer, const OpView &op, Str mask, Str alignment) {
  if (!op.attr(mask))
    return;
  (printer << " [").enumerant(enumeration::MemoryAccess, op.integer(mask), EnumStyle::Quoted);
  if (op.attr(alignment))
    printer << ", " << op.integer(alignment);
  printer << ']';
}

/// `{attributes} : f32 {attributes}`: MLIR's ops differ in where they have them. It is the type of
/// what the first operand points to.
static Type parsePointee(Parser &parser, OpState &op, Int storage) {
  parser.attrDict(op);
  parser.expect(':');
  Type pointee = parser.type();
  parser.attrDict(op);
  op.addOperandType(0, parser.terms.get(PointerType{pointee, storage}));
  return pointee;
}

void parseSpirvVariable(Parser &parser, OpState &op, Fields) {
  bool initialized = parser.accept("init");
  if (initialized) {
    parser.expect('(');
    op.addOperand(0, parser.operand());
    parser.expect(')');
  }
  parseDecorations(parser, op);
  Type type = parsePointerType(parser);
  PointerType pointer = *parser.terms.as<PointerType>(type);
  if (initialized)
    op.addOperandType(0, pointer.pointee);
  op.set(key::storage_class,
         parser.terms.get(EnumAttr{enumeration::StorageClass, pointer.storage}));
  op.addResultType(type);
}

void printSpirvVariable(Printer &printer, const OpView &op, Fields) {
  if (Value initializer = op.operand(0))
    printer << " init(" << initializer << ')';
  printDecorations(printer, op, {key::storage_class});
  printer << " : " << op.body.type(op.op);
}

void parseSpirvGlobalVariable(Parser &parser, OpState &op, Fields) {
  op.set(key::sym_name, parser.stringAttr(parser.symbol()));
  if (parser.accept("initializer")) {
    parser.expect('(');
    op.set(key::spirv_initializer, parser.attribute());
    parser.expect(')');
  }
  parseDecorations(parser, op);
  op.set(key::spirv_type, parser.terms.get(TypeAttr{parsePointerType(parser)}));
}

void printSpirvGlobalVariable(Printer &printer, const OpView &op, Fields) {
  (printer << ' ').symbol(op.held(key::sym_name));
  if (Attribute initializer = op.attr(key::spirv_initializer))
    printer << " initializer(" << initializer << ')';
  printDecorations(printer, op, {key::sym_name, key::spirv_type, key::spirv_initializer});
  printer << " : " << op.held(key::spirv_type);
}

void parseSpirvLoad(Parser &parser, OpState &op, Fields) {
  Int storage = parsePointer(parser, op, 0);
  parseAccess(parser, op, key::memory_access, key::spirv_alignment);
  op.addResultType(parsePointee(parser, op, storage));
}

void printSpirvLoad(Printer &printer, const OpView &op, Fields) {
  Type pointee = printPointer(printer, op, 0);
  printAccess(printer, op, key::memory_access, key::spirv_alignment);
  printer.attrDict(op.attrs(), {key::memory_access, key::spirv_alignment});
  printer << " : " << pointee;
}

void parseSpirvStore(Parser &parser, OpState &op, Fields) {
  Int storage = parsePointer(parser, op, 0);
  parser.expect(',');
  op.addOperand(1, parser.operand());
  parseAccess(parser, op, key::memory_access, key::spirv_alignment);
  op.addOperandType(1, parsePointee(parser, op, storage));
}

void printSpirvStore(Printer &printer, const OpView &op, Fields) {
  Type pointee = printPointer(printer, op, 0);
  printer << ", " << op.operand(1);
  printAccess(printer, op, key::memory_access, key::spirv_alignment);
  printer << " : " << pointee;
  printer.attrDict(op.attrs(), {key::memory_access, key::spirv_alignment});
}

void parseSpirvCopyMemory(Parser &parser, OpState &op, Fields) {
  Int target = parsePointer(parser, op, 0);
  parser.expect(',');
  Int source = parsePointer(parser, op, 1);
  parseAccess(parser, op, key::memory_access, key::spirv_alignment);
  if (parser.accept(','))
    parseAccess(parser, op, key::source_memory_access, key::source_alignment);
  op.addOperandType(1, parser.terms.get(PointerType{parsePointee(parser, op, target), source}));
}

void printSpirvCopyMemory(Printer &printer, const OpView &op, Fields) {
  Type pointee = printPointer(printer, op, 0);
  printPointer(printer << ',', op, 1);
  printAccess(printer, op, key::memory_access, key::spirv_alignment);
  if (op.attr(key::source_memory_access))
    printAccess(printer << ',', op, key::source_memory_access, key::source_alignment);
  printer << " : " << pointee;
  printer.attrDict(op.attrs(), {key::memory_access, key::spirv_alignment, key::source_memory_access,
                                key::source_alignment});
}

/// MLIR prints no storage class here, though it needs one to read the op. Both forms are read.
void parseSpirvBlockWrite(Parser &parser, OpState &op, Fields) {
  if (parser.peek() != '%')
    parser.enumerant(enumeration::StorageClass);
  op.addOperand(0, parser.operand());
  parser.expect(',');
  op.addOperand(1, parser.operand());
  parser.expect(':');
  op.addOperandType(1, parser.type());
  parser.attrDict(op);
}

void printSpirvBlockWrite(Printer &printer, const OpView &op, Fields) {
  printPointer(printer, op, 0);
  printer << ", " << op.operand(1) << " : " << op.body.type(op.operand(1));
  printer.attrDict(op.attrs());
}

} // namespace spirule::text
