// Reading affine maps and sets. Constants are folded and moved to the right, as MLIR does.
#include "text/ParserState.h"

#include "generated/prelude/Builtin.h"

#include <algorithm>

namespace spirule::text {
namespace {

struct Expr {
  Term term;
  uint32_t depth = 0;
  bool hasDimension = false;
};

class AffineReader {
public:
  explicit AffineReader(Parser &parser) : parser_(parser), terms_(parser.terms) {}

  Attribute map() {
    parameters();
    parser_.expect("->");
    return results('(', ')');
  }

  Attribute set() {
    parameters();
    parser_.expect(':');
    std::vector<Word> constraints, equalities;
    parser_.list('(', ')', [&] {
      Expr lhs = sum();
      char relation = parser_.peek();
      if (!parser_.accept('>') && !parser_.accept('<') && !parser_.accept('='))
        parser_.expected("'>=', '<=' or '=='");
      parser_.expect('=');
      Expr rhs = sum();
      if (relation == '<')
        std::swap(lhs, rhs);
      constraints.push_back(toWord(add(lhs, multiply(rhs, constant(-1))).term));
      equalities.push_back(relation == '=');
    });
    if (constraints.empty())
      constraints = {toWord(constant(0).term)}, equalities = {1};
    return terms_.get(
        IntegerSetAttr{dims_, symbols_, listOf<Term>(constraints), listOf<Int>(equalities)});
  }

  Attribute mapOfOperands(std::vector<Use> &uses, char open, char close) {
    return withOperands(uses, [&] { return results(open, close); });
  }

  Attribute groupsOfOperands(std::vector<Use> &uses, std::string_view keyword,
                             std::vector<Int> &sizes) {
    return withOperands(uses, [&] {
      std::vector<Word> all;
      auto result = [&] { all.push_back(toWord(sum().term)), ++sizes.back(); };
      parser_.list('(', ')', [&] {
        sizes.push_back(0);
        parser_.accept(keyword) ? parser_.list('(', ')', result) : result();
      });
      return terms_.get(AffineMapAttr{dims_, symbols_, listOf<Term>(all)});
    });
  }

private:
  template <class Read> Attribute withOperands(std::vector<Use> &uses, Read read) {
    ofOperands_ = true;
    Attribute map = read();
    uses.insert(uses.end(), dimUses_.begin(), dimUses_.end());
    uses.insert(uses.end(), symbolUses_.begin(), symbolUses_.end());
    return map;
  }

  void parameters() {
    parser_.list('(', ')', [&] { declare(terms_.get(AffineDim{dims_++})); });
    if (parser_.peek() == '[')
      parser_.list('[', ']', [&] { declare(terms_.get(AffineSymbol{symbols_++})); });
  }

  Attribute results(char open, char close) {
    std::vector<Word> all;
    parser_.list(open, close, [&] { all.push_back(toWord(sum().term)); });
    return terms_.get(AffineMapAttr{dims_, symbols_, listOf<Term>(all)});
  }

  void declare(Term term) {
    Location location = parser_.here();
    std::string_view name = parser_.keyword();
    if (!names_.emplace(name, term).second)
      parser_.fail(location, "redefinition of " + quote(name));
  }

  Expr constant(Int value) { return {terms_.get(AffineConstant{value})}; }
  std::optional<Int> valueOf(Term term) const {
    auto number = terms_.as<AffineConstant>(term);
    return number ? std::optional(number->value) : std::nullopt;
  }
  template <class Ctor> Expr binary(Expr lhs, Expr rhs) {
    uint32_t depth = std::max(lhs.depth, rhs.depth) + 1;
    Nested::reach(parser_, depth);
    return {terms_.get(Ctor{lhs.term, rhs.term}), depth, lhs.hasDimension || rhs.hasDimension};
  }

  /// Sums and products. `fold` tells whether it overflowed.
  template <class Ctor, class Fold> Expr commutative(Expr lhs, Expr rhs, Int identity, Fold fold) {
    if (valueOf(lhs.term) || (!lhs.hasDimension && rhs.hasDimension))
      std::swap(lhs, rhs);
    std::optional<Int> left = valueOf(lhs.term), right = valueOf(rhs.term);
    Int folded = 0;
    if (left && right && !fold(*left, *right, folded))
      return constant(folded);
    if (right == identity)
      return lhs;
    auto inner = terms_.as<Ctor>(lhs.term);
    std::optional<Int> held = inner ? valueOf(inner->rhs) : std::nullopt;
    if (!held)
      return binary<Ctor>(lhs, rhs);
    Expr rest{inner->lhs, lhs.depth - 1, lhs.hasDimension};
    if (!right)
      return binary<Ctor>(binary<Ctor>(rest, rhs), constant(*held));
    if (fold(*held, *right, folded))
      return binary<Ctor>(lhs, rhs);
    return folded == identity ? rest : binary<Ctor>(rest, constant(folded));
  }
  Expr add(Expr lhs, Expr rhs) {
    return commutative<AffineAdd>(
        lhs, rhs, 0, [](Int a, Int b, Int &sum) { return __builtin_add_overflow(a, b, &sum); });
  }
  Expr multiply(Expr lhs, Expr rhs) {
    if (valueOf(lhs.term) == 0 || valueOf(rhs.term) == 0)
      return constant(0);
    return commutative<AffineMul>(lhs, rhs, 1, [](Int a, Int b, Int &product) {
      return __builtin_mul_overflow(a, b, &product);
    });
  }
  Expr divide(std::string_view how, Expr lhs, Expr rhs) {
    std::optional<Int> left = valueOf(lhs.term), right = valueOf(rhs.term);
    if (right == 1)
      return how == "mod" ? constant(0) : lhs;
    if (left && right > 0) {
      Int quotient = *left / *right, rest = *left % *right;
      return constant(how == "mod"        ? rest + (rest < 0 ? *right : 0)
                      : how == "floordiv" ? quotient - (rest < 0)
                                          : quotient + (rest > 0));
    }
    return how == "mod"        ? binary<AffineMod>(lhs, rhs)
           : how == "floordiv" ? binary<AffineFloorDiv>(lhs, rhs)
                               : binary<AffineCeilDiv>(lhs, rhs);
  }

  Expr operand(bool isSymbol) {
    Use use = parser_.operand();
    auto [known, added] = operands_.try_emplace(use.value.id);
    if (added) {
      known->second =
          isSymbol ? terms_.get(AffineSymbol{symbols_++}) : terms_.get(AffineDim{dims_++});
      (isSymbol ? symbolUses_ : dimUses_).push_back(use);
    }
    return {known->second, 0, terms_.is<AffineDim>(known->second)};
  }

  Expr primary() {
    Nested nested(parser_);
    if (parser_.atInteger())
      return constant(parser_.integer());
    if (parser_.accept('-'))
      return multiply(primary(), constant(-1));
    bool isSymbol = ofOperands_ && parser_.accept("symbol");
    if (isSymbol || parser_.peek() == '(') {
      parser_.expect('(');
      Expr inner = isSymbol ? operand(true) : sum();
      parser_.expect(')');
      return inner;
    }
    if (ofOperands_)
      return operand(false);
    auto known = names_.find(parser_.peekKeyword());
    if (known == names_.end())
      parser_.expected("a dimension, a symbol or a number");
    parser_.keyword();
    return {known->second, 0, terms_.is<AffineDim>(known->second)};
  }

  Expr product() {
    for (Expr lhs = primary();;) {
      Location location = parser_.here();
      std::string_view how = parser_.peek() == '*' ? "*" : parser_.peekKeyword();
      if (how != "*" && how != "mod" && how != "floordiv" && how != "ceildiv")
        return lhs;
      parser_.expect(how);
      Expr rhs = primary();
      if (rhs.hasDimension && (how != "*" || lhs.hasDimension))
        parser_.fail(location, "not affine: " + quote(how) + " needs a constant or a symbol");
      lhs = how == "*" ? multiply(lhs, rhs) : divide(how, lhs, rhs);
    }
  }

  Expr sum() {
    for (Expr lhs = product();;) {
      if (parser_.accept('+'))
        lhs = add(lhs, product());
      else if (parser_.accept('-'))
        lhs = add(lhs, multiply(product(), constant(-1)));
      else
        return lhs;
    }
  }

  Parser &parser_;
  Terms &terms_;
  bool ofOperands_ = false;
  Int dims_ = 0, symbols_ = 0;
  std::unordered_map<std::string_view, Term> names_;
  std::unordered_map<uint32_t, Term> operands_;
  std::vector<Use> dimUses_, symbolUses_;
};

} // namespace

Attribute parseAffineSet(Parser &parser) { return AffineReader(parser).set(); }

Attribute Parser::affineMap() { return AffineReader(*this).map(); }

Attribute Parser::affineMapOfOperands(std::vector<Use> &uses, char open, char close) {
  return AffineReader(*this).mapOfOperands(uses, open, close);
}

Attribute Parser::affineGroupsOfOperands(std::vector<Use> &uses, std::string_view keyword,
                                         std::vector<Int> &sizes) {
  return AffineReader(*this).groupsOfOperands(uses, keyword, sizes);
}

} // namespace spirule::text
