// Rebuilds each term that holds a memref type, once, and puts it in the place of the old.
#include "dialects/passes/MapMemorySpaces.h"

#include "generated/prelude/Builtin.h"
#include "generated/rules/memref/Spaces.h"
#include "spirule/rewrite/Rewriter.h"

#include <unordered_map>

namespace spirule {
namespace {

class SpaceMapper {
public:
  SpaceMapper(Rewriter &rewriter, Module &module, bool forOpenCL, Reports &reports)
      : rewriter_(rewriter), terms_(module.terms), module_(module), forOpenCL_(forOpenCL),
        reports_(reports) {}

  /// Stops at the first op with a space that has no class.
  bool mapTree(Body &body, Op op) {
    if (body.kind(op) == node::Unit) {
      Body &function = *module_.unit(op).body;
      body[op].attrs = mapped(body[op].attrs);
      return mapBlock(function, function.top());
    }
    body[op].attrs = mapped(body[op].attrs);
    body[op].type = mapped(body.type(op));
    for (uint32_t i = 0, count = body.resultCount(op); count > 1 && i < count; ++i)
      mapValue(body, body.result(op, i));
    for (Region region : body.regions(op))
      for (Block block : body.blocks(region))
        for (Value argument : body.arguments(block))
          mapValue(body, argument);
    if (failed_) {
      reports_.push_back({Severity::Error, body[op].location,
                          "failed to legalize memory space: it stands for no storage class"});
      return false;
    }
    for (Region region : body.regions(op))
      for (Block block : body.blocks(region))
        if (!mapBlock(body, block))
          return false;
    return true;
  }

private:
  bool mapBlock(Body &body, Block block) {
    for (Op op : body.ops(block))
      if (!mapTree(body, op))
        return false;
    return true;
  }

  void mapValue(Body &body, Value value) { body[value].type = mapped(body.type(value)); }

  Term mapped(Term term) {
    CtorId ctor = terms_.ctor(term);
    if (!term || ctor == kStringCtor || terms_[term].size == 0)
      return term;
    if (auto known = mapped_.find(term.id); known != mapped_.end())
      return known->second;
    Term result = ctor == kDictCtor ? mappedDictionary(term) : mappedFields(term);
    return mapped_[term.id] = result;
  }

  Term mappedDictionary(Term dictionary) {
    Vec<NamedAttr> entries;
    for (uint32_t i = 0; i < terms_.entryCount(dictionary); ++i) {
      NamedAttr entry = terms_.entry(dictionary, i);
      entries.push({entry.name, mapped(entry.value)});
    }
    return terms_.dict(entries);
  }

  /// Of a constructor, or of a list of terms.
  Term mappedFields(Term term) {
    CtorId ctor = terms_.ctor(term);
    if (ctor != kListCtor && module_.rules.atoms[ctor].kind != AtomInfo::Ctor)
      return term;
    Vec<Word> fields;
    for (uint32_t i = 0; i < terms_[term].size; ++i) {
      Word field = terms_.field(term, i);
      char sort = ctor == kListCtor ? 't' : module_.rules.atoms[ctor].fields[i];
      fields.push(sort == 't' || sort == 'T' ? toWord(mapped(fromWord<Term>(field))) : field);
    }
    // The space is the last field of both.
    if (ctor == MemRefType::kId || ctor == UnrankedMemRefType::kId) {
      Attribute space;
      if (hook::MappedSpace(rewriter_, fromWord<Attribute>(fields.back()), forOpenCL_, space))
        fields.back() = toWord(space);
      else
        failed_ = true;
    }
    return terms_.intern(ctor, fields);
  }

  Rewriter &rewriter_;
  Terms &terms_;
  Module &module_;
  bool forOpenCL_;
  Reports &reports_;
  bool failed_ = false;
  std::unordered_map<uint32_t, Term> mapped_;
};

} // namespace

bool mapMemorySpaces(Rewriter &rewriter, Module &module, Op root, bool forOpenCL,
                     Reports &reports) {
  return SpaceMapper(rewriter, module, forOpenCL, reports).mapTree(module.top, root);
}

} // namespace spirule
