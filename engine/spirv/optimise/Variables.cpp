// A variable is a row of *cells*: the vectors, numbers and long arrays that its type is made of.
// Each cell becomes values and phis, as Cytron and others describe. An array that is indexed at run
// time stays in memory, as a variable of its own.
#include "generated/rules/shaders/Policy.h"
#include "ir/Dominance.h"
#include "spirule/rewrite/Primitives.h"
#include "spirv/optimise/Passes.h"

#include <algorithm>
#include <utility>

namespace spirule::optimise {
namespace {

class Promotion {
public:
  Promotion(FlatFunction &function, Graph &graph, const Variables &privates)
      : function_(function), body_(function.body), terms_(function.terms), graph_(graph),
        privates_(privates) {}

  bool run() {
    function_.commit(true);
    function_.rewriter.body = &body_;
    pointers_.assignZeros(body_.size());
    for (uint32_t number = 0; number < graph_.size(); ++number)
      for (Op op : body_.ops(graph_[number].block))
        survey(op, number);
    if (!decide())
      return false;
    Vec<uint32_t> numbers;
    DominatorTree tree(body_, function_.region(), numbers);
    placePhis(tree);
    rename(tree);
    function_.commit();
    return true;
  }

private:
  struct Variable {
    Op op;
    Term attrs;
    Type type;
    uint32_t vertex, firstCell, cellCount;
    bool isPrivate = false, escapes = false, isRead = false, hasPieces = false;
    /// It is left as it is; or it is never read, and goes with its stores.
    bool stays = false, isUnread = false;
  };
  struct Cell {
    Type type;
    uint32_t variable;
    /// The outermost part in memory that starts here, if there is one.
    Type pieceType = {};
    uint32_t pieceDepth = 0;
    Value piece = {};
    bool inMemory = false;
    /// A block that dominates every access, and at whose start the cell holds nothing of use.
    uint32_t scope = kNone;
    uint32_t lastStore = 0;
    bool crossesBlocks = false;
    Value current = {};
  };
  /// A pointer to the part of this `type` that starts at a cell, or to a `lane` of that cell.
  struct Pointer {
    /// Plus one.
    uint32_t variable;
    uint32_t cell, depth;
    Type type;
    Value lane;
    bool inMemory;
  };
  struct Access {
    uint32_t vertex, firstCell, cellCount;
    bool reads, writes;
  };
  /// A list's item. Lists are linked through one array, from 1.
  struct Link {
    uint32_t item, next;
  };

  //===- Types
  //----------------------------------------------------------------------------------===//

  /// How many parts a type is split into, or 0; and how many cells that makes.
  struct Shape {
    uint32_t parts, cells;
  };
  Shape shapeOf(Type type) {
    if (!terms_.is<StructType>(type) && !terms_.is<ArrayType>(type) && !terms_.is<MatrixType>(type))
      return {0, 1};
    if (auto known = shapes_.find(type.id); known != shapes_.end())
      return known->second;
    auto record = terms_.as<StructType>(type);
    Int parts = record ? record->members.size() : terms_.field(type, 1), cells = 0;
    for (Int i = 0; i < (record ? parts : 1); ++i)
      cells += shapeOf(partOf(type, i)).cells * (record ? 1 : parts);
    bool splits = false;
    splits = hook::SplitsInto(function_.rewriter, type, cells, splits) && splits && parts != 0;
    return shapes_[type.id] =
               splits ? Shape{static_cast<uint32_t>(parts), static_cast<uint32_t>(cells)}
                      : Shape{0, 1};
  }
  Type partOf(Type type, Int index) {
    Type part = fromWord<Type>(terms_.field(type, 0));
    if (terms_.is<StructType>(type))
      prim::UnfoldedMember(function_.rewriter, type, index, part);
    return part;
  }
  uint32_t cellsBefore(Type type, uint32_t index) {
    if (!terms_.is<StructType>(type))
      return index * shapeOf(partOf(type, 0)).cells;
    uint32_t count = 0;
    for (uint32_t i = 0; i < index; ++i)
      count += shapeOf(partOf(type, i)).cells;
    return count;
  }
  void addCells(Type type) {
    uint32_t parts = shapeOf(type).parts;
    if (parts == 0)
      cells_.push({type, variables_.size() - 1});
    for (uint32_t i = 0; i < parts; ++i)
      addCells(partOf(type, i));
  }

  //===- Finding what each variable is used for
  //-------------------------------------------------===//

  Pointer addVariable(Op op, Term attrs, uint32_t vertex) {
    Type type = terms_.as<PointerType>(body_.type(op))->pointee;
    variables_.push({op, attrs, type, vertex, cells_.size(), shapeOf(type).cells});
    addCells(type);
    return {variables_.size(), variables_.back().firstCell, 0, type, {}, false};
  }

  /// Goes one index down. False if the index is not known, or leads into a cell that is no vector.
  bool descend(Pointer &pointer, Value index) {
    std::optional<Int> number = function_.numberOf(index);
    if (auto vector = terms_.as<VectorType>(pointer.type)) {
      pointer.lane = index;
      return !number || (*number >= 0 && *number < vector->shape[0]);
    }
    if (!number || *number < 0 || *number >= shapeOf(pointer.type).parts)
      return false;
    pointer.cell += cellsBefore(pointer.type, static_cast<uint32_t>(*number));
    pointer.type = partOf(pointer.type, *number);
    ++pointer.depth;
    return true;
  }

  void surveyChain(Op op) {
    Pointer pointer = pointers_[body_.operand(op, 0).id];
    for (Value index : body_.operands(op).drop(1)) {
      if (pointer.variable == 0 || pointer.inMemory || descend(pointer, index))
        continue;
      pointer.inMemory = variables_[pointer.variable - 1].hasPieces = true;
      if (Cell &cell = cells_[pointer.cell]; !cell.pieceType || pointer.depth < cell.pieceDepth) {
        cell.pieceType = pointer.type;
        cell.pieceDepth = pointer.depth;
      }
    }
    pointers_[op.id] = pointer;
  }

  void survey(Op op, uint32_t vertex) {
    OpKind kind = body_.kind(op);
    Span<Value> others = body_.operands(op);
    if (kind == op::spirv_Variable) {
      Pointer pointer = pointers_[op.id] = addVariable(op, body_[op].attrs, vertex);
      if (!others.empty())
        accesses_.push({vertex, pointer.cell, shapeOf(pointer.type).cells, false, true});
    } else if (kind == op::spirv_mlir_addressof && !privates_.empty()) {
      Str name = binary::nameIn(terms_, terms_.lookup(body_[op].attrs, key::spirv_variable));
      if (auto found = privates_.find(name.id); found != privates_.end()) {
        Pointer &pointer = privatePointers_[name.id];
        if (pointer.variable == 0) {
          pointer = addVariable(op, found->second, 0);
          variables_.back().isPrivate = true;
        }
        pointers_[op.id] = pointer;
      }
    } else if (isChain(kind)) {
      return surveyChain(op);
    } else if (kind == op::spirv_Load || kind == op::spirv_Store) {
      if (Pointer pointer = pointers_[others[0].id]; pointer.variable != 0) {
        bool reads = kind == op::spirv_Load;
        variables_[pointer.variable - 1].isRead |= reads;
        if (!pointer.inMemory)
          accesses_.push(
              {vertex, pointer.cell, shapeOf(pointer.type).cells, reads || pointer.lane, !reads});
      }
      others = others.drop(1);
    }
    auto escape = [&](Value value) {
      if (uint32_t variable = pointers_[value.id].variable)
        variables_[variable - 1].escapes = true;
    };
    if (body_[op].hasExtras)
      body_.forEachUse(op, escape);
    else
      std::ranges::for_each(others, escape);
  }

  /// False if every variable stays.
  bool decide() {
    bool any = false;
    for (Variable &variable : variables_) {
      bool plain = false, holdsPointer = false;
      plain = hook::IsPlainData(function_.rewriter, variable.type, plain) && plain;
      for (uint32_t i = 0, end = 0; i < variable.cellCount; ++i) {
        Cell &cell = cells_[variable.firstCell + i];
        if (cell.pieceType)
          end = std::max(end, i + shapeOf(cell.pieceType).cells);
        cell.inMemory = i < end;
        holdsPointer |= terms_.is<PointerType>(cell.type);
      }
      // A piece is a Function variable, and one that holds a pointer would need a decoration.
      const Cell &first = cells_[variable.firstCell];
      bool splits = !variable.hasPieces || (!(first.pieceType && first.pieceDepth == 0) &&
                                            !variable.isPrivate && !holdsPointer);
      variable.isUnread = !variable.escapes && !variable.isRead;
      variable.stays = !variable.isUnread && (variable.escapes || !plain || !splits);
      any |= !variable.stays;
      for (uint32_t i = 0; i < variable.cellCount; ++i)
        cells_[variable.firstCell + i].inMemory |= variable.stays || variable.isUnread;
    }
    function_.rewriter.releaseScratch();
    return any;
  }

  //===- Placing phis
  //---------------------------------------------------------------------------===//

  uint32_t link(uint32_t item, uint32_t next) {
    links_.push({item, next});
    return links_.size() - 1;
  }

  /// By block: the list of those where its dominance ends.
  Vec<uint32_t> frontiers(const DominatorTree &tree) {
    Vec<uint32_t> parents, path, lists;
    parents.assignZeros(graph_.size());
    lists.assignZeros(graph_.size());
    for (uint32_t number : tree.preorder()) {
      path.truncate(tree.depth(number));
      parents[number] = path.empty() ? 0 : path.back();
      path.push(number);
    }
    for (uint32_t number = 1; number < graph_.size(); ++number)
      for (const Jump &jump : graph_.jumpsTo(number))
        for (uint32_t at = jump.from; graph_[at].reached && at != parents[number] &&
                                      (lists[at] == 0 || links_[lists[at]].item != number);
             at = parents[at])
          lists[at] = link(number, lists[at]);
    return lists;
  }

  /// Gives by cell the list of blocks that store it.
  Vec<uint32_t> findScopes(const DominatorTree &tree) {
    Vec<uint32_t> stores;
    stores.assignZeros(cells_.size());
    for (const Access &access : accesses_)
      for (uint32_t i = access.firstCell; i < access.firstCell + access.cellCount; ++i) {
        Cell &cell = cells_[i];
        if (cell.scope == kNone && !access.reads)
          cell.scope = access.vertex;
        else if (cell.scope == kNone || !tree.dominates(cell.scope, access.vertex))
          cell.scope = variables_[cell.variable].vertex;
        cell.crossesBlocks |= access.reads && cell.lastStore != access.vertex + 1;
        if (access.writes && std::exchange(cell.lastStore, access.vertex + 1) != access.vertex + 1)
          stores[i] = link(access.vertex, stores[i]);
      }
    return stores;
  }

  void placePhis(const DominatorTree &tree) {
    links_.assignZeros(1);
    Vec<uint32_t> ends = frontiers(tree), stores = findScopes(tree), latest, pending;
    phis_.assignZeros(graph_.size());
    latest.assignZeros(graph_.size());
    for (uint32_t i = cells_.size(); i-- != 0;) {
      const Cell &cell = cells_[i];
      if (cell.inMemory || !cell.crossesBlocks)
        continue;
      for (uint32_t at = stores[i]; at != 0; at = links_[at].next)
        pending.push(links_[at].item);
      while (!pending.empty())
        for (uint32_t at = ends[pending.pop()]; at != 0; at = links_[at].next)
          if (uint32_t join = links_[at].item; join != cell.scope &&
                                               tree.dominates(cell.scope, join) &&
                                               std::exchange(latest[join], i + 1) != i + 1) {
            phis_[join] = link(i, phis_[join]);
            pending.push(join);
          }
    }
    Vec<uint8_t> kept;
    Vec<Type> types;
    for (uint32_t number = 0; number < graph_.size(); ++number) {
      types.clear();
      for (uint32_t at = phis_[number]; at != 0; at = links_[at].next)
        types.push(cells_[links_[at].item].type);
      if (types.empty())
        continue;
      size_t count = body_.arguments(graph_[number].block).size();
      kept.clear();
      std::fill_n(kept.extend(count), count, 1);
      function_.changeArguments(graph_[number].block, kept, types);
    }
  }

  //===- Renaming
  //-------------------------------------------------------------------------------===//

  Term precisionOf(const Variable &variable) {
    Attribute relaxed = terms_.lookup(variable.attrs, key::relaxed_precision);
    return relaxed ? terms_.dict({{key::relaxed_precision, relaxed}}) : Term{};
  }
  Term indexAttrs(Int index) {
    Term &attrs = indexAttrs_[index];
    if (!attrs) {
      Attribute number = terms_.get(IntAttr{terms_.get(IntType{32}), index});
      attrs = terms_.dict({{key::spirv_indices, terms_.get(ArrayAttr{terms_.listOf({number})})}});
    }
    return attrs;
  }
  Op add(OpKind kind, Type type, Term attrs, Span<Value> operands) {
    return function_.add(cursor_, kind, type, attrs, location_, operands);
  }
  bool isPiece(const Pointer &pointer) const {
    return cells_[pointer.cell].pieceType == pointer.type &&
           cells_[pointer.cell].pieceDepth == pointer.depth;
  }
  Value valueOf(uint32_t cell) {
    return cells_[cell].current ? cells_[cell].current : function_.undefined(cells_[cell].type);
  }
  void set(uint32_t cell, Value value) {
    undo_.push({cell, std::exchange(cells_[cell].current, value)});
  }
  template <class Visit> void forEachPart(const Pointer &whole, Visit visit) {
    Pointer part = whole;
    ++part.depth;
    for (uint32_t i = 0, count = shapeOf(whole.type).parts; i < count; ++i) {
      part.type = partOf(whole.type, i);
      visit(i, part);
      part.cell += shapeOf(part.type).cells;
    }
  }

  Value load(const Pointer &pointer) {
    if (isPiece(pointer))
      return add(op::spirv_Load, pointer.type, {}, {cells_[pointer.cell].piece});
    if (Value lane = pointer.lane) {
      Type type = terms_.as<VectorType>(pointer.type)->element;
      std::optional<Int> number = function_.numberOf(lane);
      return number ? add(op::spirv_CompositeExtract, type, indexAttrs(*number),
                          {valueOf(pointer.cell)})
                    : add(op::spirv_VectorExtractDynamic, type, {}, {valueOf(pointer.cell), lane});
    }
    if (shapeOf(pointer.type).parts == 0)
      return valueOf(pointer.cell);
    Vec<Value> parts;
    forEachPart(pointer, [&](uint32_t, const Pointer &part) { parts.push(load(part)); });
    return add(op::spirv_CompositeConstruct, pointer.type, {}, parts);
  }

  void store(const Pointer &pointer, Value value) {
    uint32_t parts = shapeOf(pointer.type).parts;
    if (isPiece(pointer)) {
      add(op::spirv_Store, {}, {}, {cells_[pointer.cell].piece, value});
    } else if (Value lane = pointer.lane) {
      Value old = valueOf(pointer.cell);
      std::optional<Int> number = function_.numberOf(lane);
      set(pointer.cell,
          number ? add(op::spirv_CompositeInsert, pointer.type, indexAttrs(*number), {value, old})
                 : add(op::spirv_VectorInsertDynamic, pointer.type, {}, {old, value, lane}));
    } else if (parts == 0) {
      set(pointer.cell, value);
    } else {
      bool isBuilt =
          body_.kind(value) == op::spirv_CompositeConstruct && body_[value].count == parts;
      forEachPart(pointer, [&](uint32_t i, const Pointer &part) {
        store(part, isBuilt ? body_.operand(Op(value), i)
                            : add(op::spirv_CompositeExtract, part.type, indexAttrs(i), {value}));
      });
    }
  }

  void declarePieces(const Pointer &pointer, const Variable &variable) {
    if (isPiece(pointer))
      cells_[pointer.cell].piece =
          function_.addVariable(cursor_, pointer.type, precisionOf(variable), location_);
    else
      forEachPart(pointer, [&](uint32_t, const Pointer &part) { declarePieces(part, variable); });
  }

  void initialisePrivates() {
    for (uint32_t i = 0; i < variables_.size(); ++i) {
      const Variable &variable = variables_[i];
      Attribute first = terms_.lookup(variable.attrs, key::spirv_initializer);
      if (!variable.isPrivate || !first || variable.stays || variable.isUnread)
        continue;
      store({i + 1, variable.firstCell, 0, variable.type, {}, false},
            terms_.is<SymbolAttr>(first)
                ? function_.reference(op::spirv_mlir_referenceof, variable.type,
                                      terms_.dict({{key::spec_const, first}}))
                : function_.constant(variable.type, first));
    }
  }

  /// Tells whether the op goes.
  bool renameChain(Op op, Pointer pointer) {
    Span<Value> indices = body_.operands(op).drop(1);
    for (; !isPiece(pointer) && !indices.empty(); indices = indices.drop(1))
      descend(pointer, indices[0]);
    pointers_[op.id] = isPiece(pointer) ? Pointer{} : pointer;
    if (!isPiece(pointer))
      return true;
    if (indices.empty()) {
      function_.replace(op, cells_[pointer.cell].piece);
      return true;
    }
    Vec<Value> operands;
    operands.push(cells_[pointer.cell].piece);
    operands.append(indices);
    body_.setOperands(op, operands);
    return false;
  }

  bool rename(Op op) {
    OpKind kind = body_.kind(op);
    bool takesPointer = isChain(kind) || kind == op::spirv_Load || kind == op::spirv_Store;
    Value address = takesPointer ? body_.operand(op, 0) : op;
    Pointer pointer = address.id < pointers_.size() ? pointers_[address.id] : Pointer{};
    if (pointer.variable == 0 && isChain(kind))
      pointers_[op.id] = {};
    if (pointer.variable == 0 || variables_[pointer.variable - 1].stays)
      return false;
    const Variable &variable = variables_[pointer.variable - 1];
    if (variable.isUnread)
      return true;
    location_ = body_[op].location;
    if (isChain(kind))
      return renameChain(op, pointer);
    if (kind == op::spirv_Load) {
      function_.replace(op, load(pointer));
    } else if (kind == op::spirv_Store) {
      store(pointer, body_.operand(op, 1));
    } else if (kind == op::spirv_Variable) {
      if (variable.hasPieces)
        declarePieces(pointer, variable);
      if (body_[op].count != 0)
        store(pointer, body_.operand(op, 0));
    }
    return true;
  }

  void passCells(const Vertex &from) {
    Vec<Value> passed;
    for (size_t i = 0; i < body_.edges(from.terminator).size(); ++i) {
      Edge edge = body_.edges(from.terminator)[i];
      if (body_.passed(edge).size() == body_.arguments(body_.successor(edge)).size())
        continue;
      passed.clear();
      passed.append(body_.passed(edge));
      for (uint32_t at = phis_[graph_.target(edge)]; at != 0; at = links_[at].next)
        passed.push(valueOf(links_[at].item));
      body_.setPassed(edge, passed);
    }
  }

  void takeCells(uint32_t number) {
    Span<Value> arguments = body_.arguments(graph_[number].block);
    size_t index = arguments.size();
    for (uint32_t at = phis_[number]; at != 0; at = links_[at].next)
      --index;
    for (uint32_t at = phis_[number]; at != 0; at = links_[at].next) {
      Value argument = arguments[index++];
      body_[argument].attrs = precisionOf(variables_[cells_[links_[at].item].variable]);
      set(links_[at].item, argument);
    }
  }

  void undoTo(uint32_t size) {
    for (; undo_.size() > size; undo_.pop())
      cells_[undo_.back().cell].current = undo_.back().value;
  }

  void rename(const DominatorTree &tree) {
    Vec<uint32_t> marks;
    for (uint32_t number : tree.preorder()) {
      if (uint32_t depth = tree.depth(number); depth < marks.size()) {
        undoTo(marks[depth]);
        marks.truncate(depth);
      }
      marks.push(undo_.size());
      takeCells(number);
      cursor_ = graph_[number].block;
      location_ = body_[cursor_].location;
      if (number == 0)
        initialisePrivates();
      while (Op op = body_.opAfter(cursor_)) {
        function_.resolveUses(op);
        if (rename(op))
          body_.removeAfter(cursor_);
        else
          cursor_ = op;
      }
      passCells(graph_[number]);
    }
    undoTo(0);
    for (uint32_t number = 0; number < graph_.size(); ++number)
      if (!graph_[number].reached)
        passCells(graph_[number]);
  }

  struct Undo {
    uint32_t cell;
    Value value;
  };

  FlatFunction &function_;
  Body &body_;
  Terms &terms_;
  Graph &graph_;
  const Variables &privates_;
  llvm::DenseMap<uint32_t, Shape> shapes_;
  llvm::DenseMap<uint32_t, Pointer> privatePointers_;
  llvm::DenseMap<Int, Term> indexAttrs_;

  Vec<Variable> variables_;
  Vec<Cell> cells_;
  /// By value.
  Vec<Pointer> pointers_;
  Vec<Access> accesses_;
  Vec<Link> links_;
  /// By block: the list of cells that its last arguments are.
  Vec<uint32_t> phis_;

  Vec<Undo> undo_;
  Position cursor_ = Block();
  Location location_ = 0;
};

} // namespace

bool promoteVariables(FlatFunction &function, Graph &graph, const Variables &privates) {
  return Promotion(function, graph, privates).run();
}

} // namespace spirule::optimise
