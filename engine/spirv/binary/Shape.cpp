// Makes a module that was read from a binary fit to print: SPIR-V allows more than the dialect
// does.
#include "spirule/rewrite/Rewriter.h"
#include "spirv/binary/Assembler.h"
#include "spirv/binary/Dialect.h"
#include "spirv/binary/Plans.h"
#include "spirv/binary/Reader.h"
#include "spirv/binary/Regions.h"

#include <algorithm>
#include <unordered_set>
#include <utility>

namespace spirule::binary {
namespace {

class Shaper {
public:
  explicit Shaper(Module &module)
      : rules_(module.rules), terms_(module.terms), rewriter_(module.rules, module.terms),
        plans_(module.rules), i32_(terms_.get(IntType{32})) {}

  void shape(Unit &unit, Node &standIn) {
    Body &body = *unit.body;
    Op function = functionOf(rules_, body);
    if (!function || body.kind(function) != op::spirv_func ||
        !body.entry(body.regions(function)[0]))
      return;
    rewriter_.body = &body;
    for (Block block = body.entry(body.regions(function)[0]); block;
         block = body.nextBlock(block)) {
      Position previous = block;
      for (Op op = body.firstOp(block); op; previous = op, op = body.opAfter(op)) {
        if (body.kind(op) == op::spirv_SpecConstantOperation)
          unwrapIfNeeded(body, op);
        if (body.kind(op) == op::spirv_Constant)
          spellOut(body, previous, op);
        else if (body.kind(op) == op::spirv_Bitcast &&
                 body.type(op) == body.type(body.operand(op, 0)))
          skip(body, op);
        else if (body.kind(op) == op::spirv_GL_FindUMsb || body.kind(op) == op::spirv_GL_FindSMsb)
          computeSignless(body, previous, op);
        else if (plans_[body.kind(op)].form != Plan::None && !verifies(op))
          mend(body, previous, op);
      }
    }
    body.sweep();
    if (std::unique_ptr<Body> nested = withRegions(terms_, body, function))
      unit.body = std::move(nested);
    else
      standIn.attrs = body[function].attrs = listMerges(body, function);
  }

  /// MLIR's initializers are symbols: a number or a composite of numbers, which nothing
  /// specialises.
  void nameInitializers(Body &top, Block block) {
    std::unordered_set<uint32_t> taken;
    for (Op op : top.ops(block))
      taken.insert(nameIn(terms_, terms_.lookup(top[op].attrs, key::sym_name)).id);
    Position previous = block;
    for (Op op = top.firstOp(block); op; previous = op, op = top.opAfter(op)) {
      Attribute value = terms_.lookup(top[op].attrs, key::spirv_initializer);
      auto pointer =
          terms_.as<PointerType>(typeIn(terms_, terms_.lookup(top[op].attrs, key::spirv_type)));
      // Workgroup memory may start only with an OpConstantNull.
      if (!value || !pointer || pointer->storage == enumerant::StorageClass_Workgroup)
        continue;
      auto declare = [&](OpKind kind, Term attrs) {
        Str name;
        while (!name || !taken.insert(name.id).second)
          name = terms_.string("spirv_initial_" + std::to_string(initializers_++));
        Op added =
            top.add(kind, {}, terms_.with(attrs, key::sym_name, terms_.get(StringAttr{name})),
                    top[op].location);
        top.insertAfter(std::exchange(previous, added), added);
        return terms_.get(SymbolAttr{name, {}});
      };
      Vec<Term> parts = numbersOf(pointer->pointee, value);
      for (Term &part : parts)
        part = declare(op::spirv_SpecConstant, terms_.dict({{key::default_value, part}}));
      if (parts.empty())
        continue;
      Attribute symbol =
          widthOf(terms_, pointer->pointee) != 0
              ? parts[0]
              : declare(op::spirv_SpecConstantComposite,
                        terms_.dict(
                            {{key::spirv_type, terms_.get(TypeAttr{pointer->pointee})},
                             {key::constituents, terms_.get(ArrayAttr{terms_.listOf(parts)})}}));
      top[op].attrs = terms_.with(top[op].attrs, key::spirv_initializer, symbol);
    }
  }

private:
  /// The parts of a constant, if they are a few numbers; or itself, if it is one.
  Vec<Term> numbersOf(Type type, Attribute value) {
    constexpr Int kMost = 256;
    Vec<Term> numbers;
    auto vector = terms_.as<VectorType>(type);
    auto array = terms_.as<ArrayType>(type);
    if (auto dense = terms_.as<DenseAttr>(value); dense && (vector || array)) {
      Type part = vector ? vector->element : array->element;
      Int count = vector ? vector->shape[0] : array->count;
      bool isFloat = terms_.is<FloatType>(part) || terms_.is<BF16Type>(part);
      for (Int i = 0; i < count && count <= kMost && widthOf(terms_, part) != 0; ++i) {
        Int bits = dense->elements[i % dense->elements.size()];
        numbers.push(isFloat ? terms_.get(FloatAttr{part, bits}) : terms_.get(IntAttr{part, bits}));
      }
      return numbers;
    }
    List<Term> listed =
        terms_.is<ArrayAttr>(value) ? elementsIn(terms_, value) : terms_.listOf({value});
    for (Attribute part : listed) {
      if (listed.size() > kMost || !(terms_.is<IntAttr>(part) || terms_.is<FloatAttr>(part)))
        return {};
      numbers.push(part);
    }
    return numbers;
  }

  /// For a unary op that MLIR has only for signless integers.
  void computeSignless(Body &body, Position previous, Op op) {
    Type type = signless(body.type(op));
    auto add = [&](OpKind kind, Term attrs, Value operand) {
      Op added = body.add(kind, type, attrs, body[op].location, {operand});
      body.insertAfter(std::exchange(previous, added), added);
      return added;
    };
    if (body.type(body.operand(op, 0)) != type)
      body.setOperand(op, 0, add(op::spirv_Bitcast, {}, body.operand(op, 0)));
    if (body.type(op) == type)
      return;
    body.setOperand(op, 0, add(body.kind(op), body[op].attrs, body.operand(op, 0)));
    body[op].kind = op::spirv_Bitcast;
  }

  /// MLIR rejects a cast to the same type.
  static void skip(Body &body, Op op) {
    body.forward(op, body.operand(op, 0));
    body.erase(op);
  }

  bool verifies(Op op) {
    auto *verify = rules_.ops[rewriter_.body->kind(op)].verify;
    rewriter_.releaseScratch();
    return !verify || !verify(rewriter_, op);
  }

  Type signless(Type type) {
    if (auto vector = terms_.as<VectorType>(type))
      return terms_.get(VectorType{vector->shape, signless(vector->element)});
    return terms_.is<SignedType>(type) ? terms_.get(IntType{widthOf(terms_, type)}) : type;
  }

  /// Makes an ordinary op of one that needs casts, or uses such a one. A driver folds it all the
  /// same.
  void unwrapIfNeeded(Body &body, Op op) {
    Op inner = body.firstOp(body.entry(body.regions(op)[0]));
    Vec<Value> operands;
    operands.append(body.operands(inner));
    auto isConstant = [&](Value value) { return body[value].count == 0; };
    if (verifies(inner) && std::all_of(operands.begin(), operands.end(), isConstant))
      return;
    body[op].kind = body.kind(inner);
    body[op].attrs = body[inner].attrs;
    body.setOperands(op, operands);
  }

  /// MLIR has no constants of structs and matrices, so they are built where they are used.
  void spellOut(Body &body, Position previous, Op op) {
    Type type = body.type(op), held = type;
    while (terms_.is<ArrayType>(held))
      held = terms_.as<ArrayType>(held)->element;
    List<Term> parts = elementsIn(terms_, terms_.lookup(body[op].attrs, key::value));
    if (parts.empty() || !(terms_.is<StructType>(held) || terms_.is<MatrixType>(held)))
      return;
    // The reader puts a constant just before its one use, which may need a constant.
    Op user = body.opAfter(op);
    for (int n = 0; n < 4 && user && body[user].count == 0 && !body[user].hasExtras; ++n)
      user = body.opAfter(user);
    if (user && body.kind(user) == op::spirv_SpecConstantOperation)
      return;
    if (user && body.kind(user) == op::spirv_Variable && body[user].count == 1 &&
        body.operand(user, 0) == op) {
      body.setOperands(user, {});
      body.insertAfter(user, body.add(op::spirv_Store, {}, {}, body[user].location, {user, op}));
    }
    auto record = terms_.as<StructType>(type);
    Vec<Value> operands;
    for (Int i = 0; i < parts.size(); ++i) {
      Type part = record ? record->members[i] : fromWord<Type>(terms_.field(type, 0));
      Op member = body.add(op::spirv_Constant, part, terms_.dict({{key::value, parts[i]}}),
                           body[op].location);
      operands.push(member);
      body.insertAfter(previous, member);
      spellOut(body, previous, member);
      previous = member;
    }
    body[op].kind = op::spirv_CompositeConstruct;
    body[op].attrs = {};
    body.setOperands(op, operands);
  }

  /// SPIR-V lets the signedness of operands differ, where the dialect wants casts.
  void mend(Body &body, Position previous, Op op) {
    Vec<Value> operands;
    operands.append(body.operands(op));
    // The second factor of these has to stay unsigned.
    size_t model =
        body.kind(op) == op::spirv_SUDot || body.kind(op) == op::spirv_SUDotAccSat ? 1 : 0;
    for (Type wanted : {body.type(op), operands.empty() ? Type{} : body.type(operands[model])}) {
      Vec<Op> casts;
      for (uint32_t i = 0; i < operands.size(); ++i)
        if (Type type = body.type(operands[i]);
            type != wanted && signless(type) == signless(wanted)) {
          casts.push(body.add(op::spirv_Bitcast, wanted, {}, body[op].location, {operands[i]}));
          body.setOperand(op, i, casts.back());
        }
      if (!casts.empty() && verifies(op)) {
        for (Op cast : casts) {
          body.insertAfter(previous, cast);
          previous = cast;
        }
        return;
      }
      for (uint32_t i = 0; i < operands.size(); ++i)
        body.setOperand(op, i, operands[i]);
    }
    makeRaw(body, op);
  }

  Attribute word(Int number) { return terms_.get(IntAttr{i32_, static_cast<int32_t>(number)}); }
  Attribute constant(Int number) {
    return terms_.get(ArrayAttr{terms_.listOf({terms_.get(TypeAttr{i32_}), word(number)})});
  }

  /// Turns an op that breaks the dialect's constraints into a spirv.Instruction.
  void makeRaw(Body &body, Op op) {
    Node &node = body[op];
    // The writer treats these apart, and their text is safe to print.
    if (node.kind == op::spirv_Constant || node.kind == op::spirv_Undef ||
        node.kind == op::spirv_Variable || node.kind == op::spirv_FunctionCall ||
        node.kind == op::spirv_EXT_ConstantCompositeReplicate)
      return;
    const OpInfo &info = rules_.ops[node.kind];
    const Plan &plan = plans_[node.kind];
    Term attrs = node.attrs;
    auto take = [&](Str key) {
      Attribute value = terms_.lookup(attrs, key);
      attrs = terms_.with(attrs, key, {});
      return value;
    };
    Vec<Term> items;
    if (plan.isExtended)
      items.push(word(plan.code));
    uint32_t left = node.count;
    for (Step step : plan.steps()) {
      if (step.action == Step::Operand || step.action == Step::Operands) {
        for (uint32_t n = step.action == Step::Operand ? 1 : left; n != 0 && left != 0; --n, --left)
          items.push(terms_.get(UnitAttr{}));
        continue;
      }
      if (step.action == Step::Storage) {
        items.push(word(terms_.as<PointerType>(node.type)->storage));
        continue;
      }
      Attribute value = take(info.attrs[step.attr].key);
      if (auto number = numberIn(terms_, value))
        items.push(step.action == Step::Constant ? constant(*number) : word(*number));
      else if (step.action == Step::TypeId)
        items.push(value);
      for (Attribute element : elementsIn(terms_, value))
        items.push(element);
      if (step.action != Step::Access)
        continue;
      if (Attribute alignment = take(info.attrs[step.attr + 1].key))
        items.push(alignment);
      for (Str key : {key::available_scope, key::visible_scope})
        if (auto scope = numberIn(terms_, take(key)))
          items.push(constant(*scope));
    }
    attrs = terms_.with(attrs, key::raw_items, terms_.get(ArrayAttr{terms_.listOf(items)}));
    if (plan.isExtended)
      attrs =
          terms_.with(attrs, key::raw_set, terms_.get(StringAttr{terms_.string(info.encoding)}));
    node.attrs = terms_.with(attrs, key::raw_opcode,
                             word(plan.isExtended ? uint16_t{opcode::OpExtInst} : plan.code));
    node.kind =
        (info.traits & trait::Terminator) != 0 ? op::spirv_ExitInstruction : op::spirv_Instruction;
  }

  /// Removes the merge instructions, and gives the function's attributes with a list of them.
  Term listMerges(Body &body, Op function) {
    Region region = body.regions(function)[0];
    Vec<uint32_t> positions;
    positions.assignZeros(body.size());
    uint32_t count = 0;
    for (Block block : body.blocks(region))
      positions[block.id] = count++;
    Vec<Term> rows;
    for (Block block : body.blocks(region))
      for (Op op : body.ops(block)) {
        bool isLoop = body.kind(op) == op::spirv_LoopMerge;
        if (!isLoop && body.kind(op) != op::spirv_SelectionMerge)
          continue;
        auto position = [&](size_t i) {
          return Word{positions[body.successor(body.edges(op)[i]).id]};
        };
        Term attrs = body[op].attrs;
        Attribute control =
            terms_.lookup(attrs, isLoop ? key::loop_control : key::selection_control);
        Vec<Word> row;
        row.append({positions[block.id], position(0), isLoop ? position(1) : -1,
                    static_cast<int32_t>(numberIn(terms_, control).value_or(0))});
        if (auto parameters = terms_.as<DenseArrayAttr>(terms_.lookup(attrs, key::loop_parameters)))
          row.append(parameters->elements.words());
        rows.push(terms_.get(DenseArrayAttr{i32_, Span<Word>(row)}));
        body.erase(op);
      }
    body.sweep();
    Attribute list = rows.empty() ? Attribute{} : terms_.get(ArrayAttr{terms_.listOf(rows)});
    return list ? terms_.with(body[function].attrs, key::flat_merges, list) : body[function].attrs;
  }

  const RuleSet &rules_;
  Terms &terms_;
  Rewriter rewriter_;
  Plans plans_;
  Type i32_;
  uint32_t initializers_ = 0;
};

} // namespace

bool holdsRawInstructions(const Module &module) {
  bool found = false;
  auto search = [&](const Body &body) {
    body.walk(body.top(), [&](Op op) {
      found |= body.kind(op) == op::spirv_Instruction || body.kind(op) == op::spirv_ExitInstruction;
    });
  };
  search(module.top);
  for (const Unit &unit : module.units)
    if (unit.body)
      search(*unit.body);
  return found;
}

void shapeForText(Module &module) {
  auto shaper = std::make_unique<Shaper>(module);
  module.top.walk(module.top.top(), [&](Op op) {
    if (module.top.kind(op) == node::Unit && module.unit(op).body)
      shaper->shape(module.unit(op), module.top[op]);
    else if (module.top.kind(op) == op::spirv_module)
      shaper->nameInitializers(module.top, module.top.entry(module.top.regions(op)[0]));
  });
}

} // namespace spirule::binary
