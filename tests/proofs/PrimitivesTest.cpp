// The prover's models of the primitives on lists, types, attributes and constants, against their
// C++.
#include "spirule/rewrite/Primitives.h"
#include "prove/Path.h"
#include "prove/Sources.h"

#include "generated/ops/SPIRVArithmetic.h"
#include "generated/ops/SPIRVBase.h"
#include "generated/prelude/Analyses.h"
#include "generated/prelude/Builtin.h"
#include "generated/prelude/Primitives.h"
#include "generated/rules/simplify/Constants.h"

#include <gtest/gtest.h>

#include <bit>
#include <random>

namespace spirule::prove {
namespace {

/// Read from the file that the engine was generated from, so that ids are the same.
const Theory &builtInTheory() {
  static Sources sources({"spirule-generated.td"}, {PATTERNS_DIR, GENERATED_DIR});
  static Theory theory;
  [[maybe_unused]] static bool wasRead = sources.read(theory) || (abort(), false);
  return theory;
}

class PrimitivesTest : public testing::Test {
protected:
  PrimitivesTest() {
    space.phases = {theory.model.named<gen::Phase>("Canonicalize")};
    space.solver.setExample({});
    rw.body = &body;
  }

  Word toEngine(Data datum) {
    if (datum->bits)
      return static_cast<Word>(space.solver.valueOf(datum->bits));
    if (datum->kind == Datum::Text)
      return toWord(terms.string(datum->text));
    std::vector<Word> words;
    for (Data item : datum->items)
      words.push_back(toEngine(item));
    Span<Word> span(words.data(), words.size());
    if (datum->kind == Datum::List)
      return toWord(terms.list(span));
    return !datum->ctor    ? 0
           : words.empty() ? datum->ctor->id
                           : toWord(terms.intern(datum->ctor->id, span));
  }

  template <class T> T read(Data datum) {
    Word word = toEngine(datum);
    if constexpr (std::is_same_v<T, Span<Word>>)
      return terms.elements<Word>(fromWord<Term>(word)).words();
    else if constexpr (requires(T list) { list.words(); })
      return terms.elements<Word>(fromWord<Term>(word)).words();
    else
      return fromWord<T>(word);
  }
  template <class T> Word written(T value) {
    if constexpr (std::is_same_v<T, Span<Word>>)
      return toWord(terms.list(value));
    else if constexpr (requires { value.words(); })
      return toWord(terms.list(value.words()));
    else
      return toWord(value);
  }

  void expectModel(Path &path, const char *name, const DataList &args, std::optional<Word> actual) {
    Data modelled = path.call(theory.function(name), args);
    EXPECT_EQ(modelled ? std::optional(toEngine(modelled)) : std::nullopt, actual)
        << name << " " << describe(data.list(args));
  }

  /// On every combination of the samples. A last parameter without samples is the result.
  template <class R, class... Params>
  void compare(const char *name, R (*primitive)(Rewriter &, Params...),
               std::vector<DataList> samples) {
    Choices choices;
    do {
      DataList args;
      for (const DataList &options : samples)
        args.push_back(options[choices.choose(options.size())]);
      size_t next = 0;
      auto take = [&]<class T>(T unset) {
        return next < args.size() ? read<T>(args[next++]) : unset;
      };
      std::tuple<std::decay_t<Params>...> given{take(std::decay_t<Params>{})...};
      R result = std::apply([&](auto &...each) { return primitive(rw, each...); }, given);
      std::optional<Word> actual = written(result);
      if (args.size() < sizeof...(Params))
        actual = *actual != 0 ? std::optional(written(std::get<sizeof...(Params) - 1>(given)))
                              : std::nullopt;
      Path path(space);
      expectModel(path, name, args, actual);
    } while (choices.advance());
  }

  DataList numbers(std::initializer_list<int64_t> values) {
    DataList made;
    for (int64_t value : values)
      made.push_back(data.number(value));
    return made;
  }
  Data sized(const char *ctor, int64_t width) { return data.term(ctor, {data.number(width)}); }
  Data vectorOf(Data element) {
    return data.term("VectorType", {data.list(numbers({3})), element});
  }

  Value constantOf(Type type, Attribute literal) {
    return body.add(theory.model.named<gen::Op>("spirv_Constant")->id, type,
                    terms.with({}, key::value, literal), 0);
  }

  const Theory &theory = builtInTheory();
  Cache cache;
  Workspace space{theory, cache, 60000};
  DataPool &data = space.data;
  Terms terms{builtInRules()};
  Rewriter rw{builtInRules(), terms};
  Body body;
};

#define COMPARE(name, ...) compare(#name, prim::name, {__VA_ARGS__})

TEST_F(PrimitivesTest, Lists) {
  DataList counts = numbers({-1, 0, 1, 2, 3, 4});
  DataList lists = {data.list({}), data.list(numbers({2})), data.list(numbers({3, 1, 3})),
                    data.list(numbers({INT64_MAX, 2})), data.list(numbers({INT64_MIN}))};
  COMPARE(Length, lists);
  COMPARE(Last, lists);
  COMPARE(Reverse, lists);
  COMPARE(Product, lists);
  COMPARE(Range, counts);
  COMPARE(At, lists, counts);
  COMPARE(Take, lists, counts);
  COMPARE(Drop, lists, counts);
  COMPARE(Contains, lists, counts);
  COMPARE(IndexOf, lists, counts);
  COMPARE(Concat, lists, lists);
  COMPARE(Repeat, counts, counts);
  COMPARE(Replace, lists, counts, counts);
  Data yes = data.truth(true), no = data.truth(false);
  COMPARE(Refill, DataList{data.list({yes}), data.list({yes, no, yes})}, lists, lists);

  DataList texts = {data.text("a"), data.text("ab")};
  COMPARE(Decimal, counts);
  COMPARE(StartsWith, texts, texts);
  COMPARE(Join, DataList{data.list(texts)});
}

TEST_F(PrimitivesTest, TypesAndAttributes) {
  Data byte = sized("IntType", 8), half = sized("FloatType", 16);
  DataList floats = {half,
                     sized("FloatType", 32),
                     sized("FloatType", 64),
                     data.term("BF16Type", {}),
                     vectorOf(half),
                     byte};
  DataList types = floats, reals, ints = numbers({0, 1, -1, 200, 2049, 70000, INT64_MIN});
  types.insert(types.end(), {sized("IntType", 1), sized("UnsignedType", 8), sized("SignedType", 64),
                             data.term("IndexType", {}), vectorOf(byte)});
  for (double real : {0.0, -0.0, 0.1, -2049.0, 1e-7, 65520.0, 1e300})
    reals.push_back(data.number(std::bit_cast<int64_t>(real)));
  COMPARE(ScalarOf, types);
  COMPARE(BitWidth, types);
  COMPARE(WithScalar, types, DataList{byte, half});
  COMPARE(IntOfType, types, ints);
  COMPARE(FloatOfInt, ints);
  COMPARE(FloatOfType, floats, reals);
  COMPARE(FloatBits, floats, reals);
  COMPARE(FloatFromBits, floats, numbers({0, 1, 0x3C01, 0x7C00, 0x8001}));

  DataList elements = {data.list(numbers({4, 4, 4})), data.list(numbers({4, 5, 4}))};
  COMPARE(DenseOf, DataList{vectorOf(byte)}, elements);
  COMPARE(ElementsOf,
          DataList{data.term("DenseAttr", {vectorOf(byte), data.list(numbers({4}))}),
                   data.term("DenseAttr", {vectorOf(byte), elements[1]}), data.absent()});
}

/// Each way in which the model takes an op's operands to be constants, with a solver's example of
/// it.
TEST_F(PrimitivesTest, Constants) {
  const gen::Function *constAttr = theory.function("ConstAttr");
  const gen::Function *evaluateLanes = theory.function("EvaluateLanes");
  const gen::Function *evaluate = theory.function("Evaluate");
  size_t folded = 0, declined = 0;
  for (const char *name : {"spirv_SDiv", "spirv_ULessThan", "spirv_SConvert"})
    do {
      const gen::Op &kind = *theory.model.named<gen::Op>(name);
      Path path(space);
      Data op = path.instance(kind);
      DataList operands = op ? path.operandsOf(op) : DataList{}, literals;
      for (Data operand : operands)
        literals.push_back(path.call(constAttr, {operand}));
      if (!op || std::count(literals.begin(), literals.end(), nullptr) != 0 ||
          bitWidth(scalarOf(path.node(operands[0]).type)) != 8)
        continue;
      Data lanes = path.call(evaluateLanes, {op}), lane = path.call(evaluate, {op});
      Bits isNegative = path.f.isNegative(path.lanesOf(operands[0])[0].bits);
      if (space.solver.findExample(path.f.both(path.premise(), isNegative)) != Answer::Possible)
        continue;
      std::vector<Value> values;
      for (size_t i = 0; i < operands.size(); ++i) {
        Value value = values.emplace_back(
            constantOf(read<Type>(path.node(operands[i]).type), read<Attribute>(literals[i])));
        Int number = 0;
        bool isSplat = prim::Const(rw, value, number);
        expectModel(path, "Const", {operands[i]}, isSplat ? std::optional(number) : std::nullopt);
      }
      Value made =
          body.add(kind.id, read<Type>(path.node(op).type), {}, 0, {values.data(), values.size()});
      List<Int> all;
      Int one = 0;
      ASSERT_EQ(prim::EvaluateLanes(rw, made, all), lanes != nullptr) << name;
      ASSERT_EQ(prim::Evaluate(rw, made, one), lane != nullptr) << name;
      EXPECT_TRUE(!lanes || written(all) == toEngine(lanes)) << name;
      EXPECT_TRUE(!lane || one == toEngine(lane)) << name;
      ++(lanes ? folded : declined);
    } while (space.choices.advance());
  EXPECT_GT(folded, 10U);
  EXPECT_GT(declined, 2U);
}

/// The model of the facts is that they are true. Each operand here is one of two constants.
TEST_F(PrimitivesTest, FactsAreTrue) {
  std::mt19937_64 random(1);
  size_t informative = 0;
  Type type = terms.get(IntType{8});
  Value unknown = body.add(spirule::op::spirv_Undef, terms.get(IntType{1}), {}, 0, {});
  auto anyConstant = [&] {
    Int number = prim::Signed(rw, static_cast<Int>(random()), 1 + Int(random() % 8));
    return constantOf(type, terms.get(IntAttr{type, number}));
  };
  for (const auto &[id, op] : theory.ops) {
    if (!op->means || op->means->sort->name != "Int" || op->slotsOf(gen::Slot::Operand).empty())
      continue;
    for (int round = 0; round < 600; ++round) {
      Type result = op->name.ends_with("Convert") ? terms.get(IntType{4 << 2 * (round % 2)}) : type;
      std::vector<Value> constants, choices;
      for (size_t i = 0; i < op->slotsOf(gen::Slot::Operand).size(); ++i) {
        constants.push_back(anyConstant());
        Value other = round % 3 == 0 && i == 1 ? constants.back() : anyConstant();
        choices.push_back(
            body.add(spirule::op::spirv_Select, type, {}, 0, {unknown, constants.back(), other}));
      }
      Int number = 0;
      if (!prim::Evaluate(rw, body.add(id, result, {}, 0, constants), number))
        continue;
      Value made = body.add(id, result, {}, 0, choices);
      ASSERT_LE(prim::Least(rw, made), number) << op->name;
      ASSERT_GE(prim::Greatest(rw, made), number) << op->name;
      ASSERT_EQ(prim::KnownZeros(rw, made) & number, 0) << op->name;
      ASSERT_EQ(prim::KnownOnes(rw, made) & ~number, 0) << op->name;
      informative += prim::Greatest(rw, made) - prim::Least(rw, made) < 64 ? 1 : 0;
    }
  }
  EXPECT_GT(informative, 5000U);
}

} // namespace
} // namespace spirule::prove
