// No other file sees Z3.
#include "Solver.h"

#include "Floats.h"
#include "Lemmas.h"

#include <algorithm>
#include <z3.h>

namespace spirule::prove {
namespace {

using F = Formula;

constexpr size_t kQuestionsPerContext = 1000;
constexpr ptrdiff_t kManyCostlyParts = 8;

/// The conjunctions that share no variable.
std::vector<Bits> independentParts(Formulas &f, Bits truth) {
  if (truth->kind != F::And)
    return {truth};
  struct Part {
    Variables variables;
    std::vector<Bits> conjuncts;
  };
  std::vector<Part> parts;
  for (Bits conjunct : truth->args) {
    Part joined{conjunct->variables, {conjunct}};
    std::erase_if(parts, [&](const Part &other) {
      if ((other.variables & conjunct->variables).none())
        return false;
      joined.variables |= other.variables;
      joined.conjuncts.insert(joined.conjuncts.end(), other.conjuncts.begin(),
                              other.conjuncts.end());
      return true;
    });
    parts.push_back(std::move(joined));
  }
  std::vector<Bits> found;
  found.reserve(parts.size());
  for (Part &part : parts)
    found.push_back(parts.size() == 1 ? truth : f.all(std::move(part.conjuncts)));
  return found;
}

/// A conjunct may fix a number, and then products and quotients by it often fold away.
Bits withFixedNumbers(Formulas &f, Bits truth) {
  Substitution fixed(f);
  bool fixesAny = false;
  for (Bits part : truth->kind == F::And ? truth->args : std::vector<Bits>{})
    for (size_t i = 0; part->kind == F::Equal && i < 2; ++i)
      if (part->args[i]->kind == F::Variable && part->args[1 - i]->isConstant()) {
        fixed.replace(part->args[i], part->args[1 - i]);
        fixesAny = true;
      }
  return fixesAny ? fixed.of(truth) : truth;
}

/// With the variables numbered in the order in which they are met.
Digest digestOf(const std::vector<Bits> &parts) {
  llvm::DenseMap<Bits, uint64_t> places(parts.size());
  Digest digest;
  for (Bits part : parts) {
    digest.add(part->args.size() << 16 | part->kind << 8 | part->width);
    digest.add(part->kind == F::Variable ? 0 : part->number);
    for (Bits arg : part->args)
      digest.add(places[arg]);
    places.try_emplace(part, places.size());
  }
  return digest;
}

} // namespace

class Solver::Z3 {
public:
  Z3() {
    Z3_config config = Z3_mk_config();
    c_ = Z3_mk_context(config);
    Z3_del_config(config);
    Z3_set_error_handler(c_, nullptr);
    onBits_ = chain({"simplify", "propagate-values", "solve-eqs", "bit-blast", "sat"});
    onFloats_ = chain({"simplify", "fpa2bv", "simplify", "propagate-values", "solve-eqs",
                       "ackermannize_bv", "simplify", "bit-blast", "sat"});
  }
  Z3(const Z3 &) = delete;
  Z3 &operator=(const Z3 &) = delete;
  ~Z3() {
    forgetModel();
    for (Z3_tactic tactic : tactics_)
      Z3_tactic_dec_ref(c_, tactic);
    Z3_del_context(c_);
  }

  Answer check(Bits truth, bool roughly, unsigned timeoutMs, unsigned seed) {
    forgetModel();
    roughly_ = roughly;
    ++questions_;
    bool hasFloats = !roughly && std::ranges::any_of(partsOf(truth), [](Bits part) {
      return part->kind == F::Float;
    });
    Z3_solver solver = Z3_mk_solver_from_tactic(c_, hasFloats ? onFloats_ : onBits_);
    Z3_solver_inc_ref(c_, solver);
    Z3_params params = Z3_mk_params(c_);
    Z3_params_inc_ref(c_, params);
    Z3_params_set_uint(c_, params, Z3_mk_string_symbol(c_, "timeout"), timeoutMs);
    if (seed != 0)
      Z3_params_set_uint(c_, params, Z3_mk_string_symbol(c_, "random_seed"), seed);
    Z3_solver_set_params(c_, solver, params);
    Z3_params_dec_ref(c_, params);
    Z3_solver_assert(c_, solver, holds(truth));
    Z3_lbool result = Z3_solver_check(c_, solver);
    if (result == Z3_L_TRUE && !roughly) {
      model_ = Z3_solver_get_model(c_, solver);
      Z3_model_inc_ref(c_, model_);
    }
    Z3_solver_dec_ref(c_, solver);
    return result == Z3_L_FALSE  ? Answer::Never
           : result == Z3_L_TRUE ? Answer::Possible
                                 : Answer::Unknown;
  }

  /// Gives the number of questions so far.
  size_t forgetFormulas() {
    for (size_t i = 0; i < 2; ++i) {
      truths_[i].clear();
      vectors_[i].clear();
    }
    return questions_;
  }

  void setExample(const Example &values) {
    forgetModel();
    roughly_ = false;
    model_ = Z3_mk_model(c_);
    Z3_model_inc_ref(c_, model_);
    for (const auto &[variable, value] : values)
      Z3_add_const_interp(c_, model_, Z3_get_app_decl(c_, Z3_to_app(c_, vector(variable))),
                          number(value, variable->width));
  }

  uint64_t valueOf(Bits bits) {
    Z3_ast value = nullptr;
    uint64_t number = 0;
    if (model_ && Z3_model_eval(c_, model_, vector(bits), true, &value))
      Z3_get_numeral_uint64(c_, value, &number);
    return number;
  }

private:
  void forgetModel() {
    if (model_)
      Z3_model_dec_ref(c_, model_);
    model_ = nullptr;
  }

  Z3_tactic keep(Z3_tactic tactic) {
    Z3_tactic_inc_ref(c_, tactic);
    return tactics_.emplace_back(tactic);
  }

  Z3_tactic chain(std::initializer_list<const char *> names) {
    Z3_tactic whole = keep(Z3_tactic_skip(c_));
    for (const char *name : names)
      whole = keep(Z3_tactic_and_then(c_, whole, keep(Z3_mk_tactic(c_, name))));
    return whole;
  }

  Z3_ast number(uint64_t value, unsigned width) {
    return Z3_mk_unsigned_int64(c_, value, Z3_mk_bv_sort(c_, width));
  }

  Z3_ast unknown(Bits bits) {
    std::string name = std::to_string(bits->digest.high) + "_" + std::to_string(bits->digest.low);
    return Z3_mk_const(c_, Z3_mk_string_symbol(c_, name.c_str()), Z3_mk_bv_sort(c_, bits->width));
  }

  Z3_ast holds(Bits bit) {
    Z3_ast &made = truths_[roughly_ ? 1 : 0][bit];
    if (made)
      return made;
    const std::vector<Bits> &args = bit->args;
    switch (bit->kind) {
    case F::Not:
      return made = Z3_mk_not(c_, holds(args[0]));
    case F::And: {
      std::vector<Z3_ast> parts;
      parts.reserve(args.size());
      for (Bits arg : args)
        parts.push_back(holds(arg));
      return made = Z3_mk_and(c_, parts.size(), parts.data());
    }
    case F::Equal:
      return made = Z3_mk_eq(c_, vector(args[0]), vector(args[1]));
    case F::LessU:
      return made = Z3_mk_bvult(c_, vector(args[0]), vector(args[1]));
    default:
      return made = Z3_mk_eq(c_, vector(bit), number(1, 1));
    }
  }

  Z3_ast vector(Bits bits) {
    Z3_ast &made = vectors_[roughly_ ? 1 : 0][bits];
    return made ? made : made = translate(bits);
  }

  Z3_ast widened(Bits bits, unsigned width, bool isSigned) {
    return (isSigned ? Z3_mk_sign_ext : Z3_mk_zero_ext)(c_, width - bits->width, vector(bits));
  }

  Z3_ast translate(Bits bits) {
    if (bits->kind == F::Variable || isRemainder(bits) || (roughly_ && isCostly(bits)))
      return unknown(bits);
    const std::vector<Bits> &args = bits->args;
    unsigned width = bits->width;
    auto fold = [&](auto *combine) {
      Z3_ast whole = vector(args[0]);
      for (size_t i = 1; i < args.size(); ++i)
        whole = combine(c_, whole, vector(args[i]));
      return whole;
    };
    switch (bits->kind) {
    case F::Not:
      return Z3_mk_bvnot(c_, vector(args[0]));
    case F::And:
      return fold(Z3_mk_bvand);
    case F::Xor:
      return fold(Z3_mk_bvxor);
    case F::Add:
      return fold(Z3_mk_bvadd);
    case F::Mul:
      return fold(Z3_mk_bvmul);
    case F::DivU:
      return fold(Z3_mk_bvudiv);
    case F::RemU:
      return fold(Z3_mk_bvurem);
    case F::Join:
      return fold(Z3_mk_concat);
    case F::MulHighS:
    case F::MulHighU:
      return Z3_mk_extract(c_, 2 * width - 1, width,
                           Z3_mk_bvmul(c_, widened(args[0], 2 * width, bits->kind == F::MulHighS),
                                       widened(args[1], 2 * width, bits->kind == F::MulHighS)));
    case F::Shl:
    case F::ShrS:
    case F::ShrU: {
      unsigned common = std::max(width, args[1]->width);
      auto *shift = bits->kind == F::Shl    ? Z3_mk_bvshl
                    : bits->kind == F::ShrS ? Z3_mk_bvashr
                                            : Z3_mk_bvlshr;
      return Z3_mk_extract(c_, width - 1, 0,
                           shift(c_, widened(args[0], common, bits->kind == F::ShrS),
                                 widened(args[1], common, false)));
    }
    case F::Equal:
    case F::LessU:
      return Z3_mk_ite(c_, holds(bits), number(1, 1), number(0, 1));
    case F::Choice:
      return Z3_mk_ite(c_, holds(args[0]), vector(args[1]), vector(args[2]));
    case F::Slice:
      return Z3_mk_extract(c_, bits->number + width - 1, bits->number, vector(args[0]));
    case F::SignExtension:
      return widened(args[0], width, true);
    case F::Float:
      return floating(bits);
    default:
      return number(bits->number, width);
    }
  }

  Z3_ast floating(Bits bits) {
    FloatOp op = bits->floatOp();
    unsigned width = bits->width;
    Z3_ast (*const modes[])(Z3_context) = {Z3_mk_fpa_rne, Z3_mk_fpa_rtn, Z3_mk_fpa_rtp,
                                           Z3_mk_fpa_rtz, Z3_mk_fpa_rna};
    Z3_ast mode = modes[op.mode](c_);
    auto format = [&](unsigned size, unsigned exponent) {
      return Z3_mk_fpa_sort(c_, exponent, size - exponent);
    };
    auto arg = [&](size_t i) {
      return Z3_mk_fpa_to_fp_bv(c_, vector(bits->args[i]),
                                format(bits->args[i]->width, op.operandExponent));
    };
    if (op.name == FloatOp::ToSigned || op.name == FloatOp::ToUnsigned)
      return (op.name == FloatOp::ToSigned ? Z3_mk_fpa_to_sbv : Z3_mk_fpa_to_ubv)(c_, mode, arg(0),
                                                                                  width);
    Z3_sort sort = format(width, op.resultExponent);
    Z3_ast result = nullptr;
    switch (op.name) {
    case FloatOp::Add:
      result = Z3_mk_fpa_add(c_, mode, arg(0), arg(1));
      break;
    case FloatOp::Mul:
      result = Z3_mk_fpa_mul(c_, mode, arg(0), arg(1));
      break;
    case FloatOp::Div:
      result = Z3_mk_fpa_div(c_, mode, arg(0), arg(1));
      break;
    case FloatOp::Fma:
      result = Z3_mk_fpa_fma(c_, mode, arg(0), arg(1), arg(2));
      break;
    case FloatOp::Sqrt:
      result = Z3_mk_fpa_sqrt(c_, mode, arg(0));
      break;
    case FloatOp::Whole:
      result = Z3_mk_fpa_round_to_integral(c_, mode, arg(0));
      break;
    case FloatOp::Convert:
      result = Z3_mk_fpa_to_fp_float(c_, mode, arg(0), sort);
      break;
    default:
      result = (op.name == FloatOp::FromSigned ? Z3_mk_fpa_to_fp_signed : Z3_mk_fpa_to_fp_unsigned)(
          c_, mode, vector(bits->args[0]), sort);
    }
    uint64_t quietNaN = ((uint64_t{2} << op.resultExponent) - 1) << (width - op.resultExponent - 2);
    return Z3_mk_ite(c_, Z3_mk_fpa_is_nan(c_, result), number(quietNaN, width),
                     Z3_mk_fpa_to_ieee_bv(c_, result));
  }

  Z3_context c_ = nullptr;
  Z3_tactic onBits_ = nullptr, onFloats_ = nullptr;
  std::vector<Z3_tactic> tactics_;
  Z3_model model_ = nullptr;
  size_t questions_ = 0;
  bool roughly_ = false;
  /// Exact, then rough.
  std::unordered_map<Bits, Z3_ast> truths_[2], vectors_[2];
};

Solver::Solver(Formulas &formulas, Cache &cache, unsigned timeoutMs)
    : formulas_(formulas), cache_(cache), timeoutMs_(timeoutMs) {}

/// Making a context takes as long as many questions do, so each thread hands its own on. It keeps
/// every term, so not for ever.
std::unique_ptr<Solver::Z3> &Solver::spare() {
  thread_local std::unique_ptr<Z3> kept;
  return kept;
}

Solver::~Solver() {
  if (z3_ && z3_->forgetFormulas() < kQuestionsPerContext)
    spare() = std::move(z3_);
}

Solver::Z3 &Solver::z3() {
  if (!z3_)
    z3_ = spare() ? std::move(spare()) : std::make_unique<Z3>();
  return *z3_;
}

Solver::Question &Solver::question(Bits truth) {
  auto [place, isNew] = questions_.try_emplace(truth);
  Question &made = place->second;
  if (!isNew)
    return made;
  std::vector<Bits> parts = partsOf(truth);
  made = {.truth = truth,
          .digest = digestOf(parts),
          .costlyParts = std::ranges::count_if(parts, isCostly)};
  made.answer = cache_.find(made.digest);
  if (made.answer == Answer::Unknown && guessExample(truth))
    made.answer = Answer::Possible;
  return made;
}

/// Z3's time on one question depends on chance and on what it was asked before, and is now and then
/// very long. So it starts afresh, in an eighth, an eighth, a quarter and half of the time.
Answer Solver::ask(Bits truth, bool roughly) {
  for (unsigned seed = 0; unsigned share : {8, 8, 4, 2}) {
    if (seed != 0)
      z3_ = std::make_unique<Z3>();
    Answer answer = z3().check(truth, roughly, std::max(timeoutMs_ / share, 1U), seed++);
    if (answer != Answer::Unknown)
      return answer;
  }
  return Answer::Unknown;
}

/// Only the answer Never of a rough try settles a question that has costly parts.
void Solver::attempt(Question &question, Effort effort) {
  bool isExact = effort == Exactly || question.costlyParts == 0;
  Digest key = question.digest;
  if (!isExact)
    key.add(effort);
  Answer answer = isExact ? Answer::Unknown : cache_.find(key);
  if (answer == Answer::Unknown) {
    Bits truth = question.truth;
    if (effort == WithLemmas)
      truth = formulas_.both(truth, lemmasFor(formulas_, truth));
    answer = ask(truth, effort != Exactly);
    cache_.remember(answer == Answer::Never ? question.digest : key, answer);
  }
  if (isExact || answer == Answer::Never)
    question.answer = answer;
  question.next = isExact ? Exactly + 1 : effort + 1;
}

Answer Solver::check(Bits truth, Effort most) {
  truth = withFixedNumbers(formulas_, truth);
  if (truth->isConstant())
    return truth->is(0) ? Answer::Never : Answer::Possible;
  std::vector<Question *> open;
  for (Bits part : independentParts(formulas_, truth))
    if (open.emplace_back(&question(part))->answer == Answer::Never)
      return Answer::Never;
  for (Effort effort : {Roughly, WithLemmas, Exactly})
    for (Question *each : open) {
      // Lemmas grow with the square of their number, and few are worth having from the start.
      bool isNeedless = effort == Roughly && most != Roughly && each->costlyParts > 0 &&
                        each->costlyParts <= kManyCostlyParts;
      if (each->answer == Answer::Unknown && effort >= each->next && effort <= most && !isNeedless)
        attempt(*each, effort);
      if (each->answer == Answer::Never)
        return Answer::Never;
    }
  return std::ranges::all_of(open, [](Question *each) { return each->answer == Answer::Possible; })
             ? Answer::Possible
             : Answer::Unknown;
}

Answer Solver::findExample(Bits truth) {
  std::optional<Example> guessed = guessExample(truth);
  if (!guessed)
    return ask(truth, false);
  setExample(*guessed);
  return Answer::Possible;
}

void Solver::setExample(const Example &values) { z3().setExample(values); }

uint64_t Solver::valueOf(Bits bits) {
  return bits->isConstant() ? bits->number : z3().valueOf(bits);
}

} // namespace spirule::prove
