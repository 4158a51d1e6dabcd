#include "Samples.h"

#include "Path.h"

#include <algorithm>

namespace spirule::prove {
namespace {

constexpr size_t kRowCount = 48;

std::vector<uint64_t> edgeCases(const Lane &lane) {
  unsigned width = lane.bits->width, exponent = exponentWidth(lane.type);
  uint64_t sign = uint64_t{1} << (width - 1), mixed = 0x9E3779B97F4A7C15;
  if (exponent == 0)
    return {0,    1,        2,     3,         7, width - 1, ~uint64_t{0}, ~uint64_t{6},
            sign, sign - 1, mixed, mixed >> 7};
  unsigned places = width - exponent - 1;
  uint64_t unit = uint64_t{1} << places, infinity = sign - unit, one = infinity / 2 & infinity;
  uint64_t twoAndAHalf = one + unit + unit / 4;
  return {0,
          sign,
          one,
          sign | one,
          one - unit,
          twoAndAHalf,
          sign | twoAndAHalf,
          one + unit / 2,
          infinity,
          sign | infinity,
          infinity | unit / 2,
          one + 6 * unit + mixed % unit};
}

std::string quoted(const std::string &text) { return '"' + text + '"'; }

std::string listOf(const std::vector<std::string> &items) { return "[" + gen::joined(items) + "]"; }

/// In generic syntax. Flags are left out, so the premise must clear them.
bool attributesOf(Path &path, Data op, std::vector<std::string> &texts, Bits &premise) {
  for (const gen::Attr *attr : path.node(op).op->attrs) {
    Data held = DataPool::entry(path.attrsOf(op), attr->key);
    if (!held && attr->holds->form != gen::Sort::Term)
      continue;
    if (!held || !held->bits)
      return false;
    if (!held->bits->isConstant())
      premise = path.f.both(premise, path.f.isZero(held->bits));
    else if (attr->required)
      texts.push_back(attr->key + " = " + describe(held) + " : i" +
                      std::to_string(attr->holds->width));
    else if (known(held) != attr->fallback)
      return false;
  }
  return true;
}

bool isOnScalars(Path &path, Data op) {
  DataList values = path.operandsOf(op);
  return std::all_of(values.begin(), values.end(), [&](Data value) {
    Data type = path.node(value).type;
    return isInteger(type) || exponentWidth(type) != 0;
  });
}

/// Empty if the op has no operands or results, or has attributes that cannot be written.
std::string sample(Path &path, Data op) {
  Formulas &f = path.f;
  Solver &solver = path.workspace.solver;
  Lanes inputs;
  std::vector<std::string> inputTypes, attributes, rows;
  for (Data operand : path.operandsOf(op)) {
    const Lanes &lanes = path.lanesOf(operand);
    inputs.insert(inputs.end(), lanes.begin(), lanes.end());
    inputTypes.push_back(quoted(describe(path.node(operand).type)));
  }
  const Lanes outputs = path.lanesOf(op);
  Bits premise = path.premise();
  if (inputs.empty() || outputs.empty() || !attributesOf(path, op, attributes, premise))
    return "";
  for (const Lane &lane : inputs)
    premise = f.both(premise, f.invert(lane.poison));

  Digest random;
  for (size_t row = 0; row < kRowCount; ++row) {
    std::vector<std::string> numbers;
    std::unordered_map<Bits, uint64_t> values;
    for (const Lane &lane : inputs) {
      std::vector<uint64_t> cases = edgeCases(lane);
      random.add(row);
      Bits value = f.constant(cases[(row < cases.size() ? row : random.low) % cases.size()],
                              lane.bits->width);
      values[lane.bits] = value->number;
      numbers.push_back(std::to_string(value->number));
    }
    solver.setExample(values);
    if (solver.valueOf(premise) == 0)
      continue;
    std::vector<uint64_t> results;
    results.reserve(outputs.size());
    for (const Lane &lane : outputs)
      results.push_back(solver.valueOf(lane.bits));
    // A result that may go either way is not compared.
    for (const Lane &lane : outputs)
      for (Bits part : partsOf(lane.bits))
        if (part->kind == Formula::Variable && path.strict.of(part) != part)
          values[part] = 1;
    solver.setExample(values);
    for (size_t i = 0; i < outputs.size(); ++i) {
      bool isOpen =
          solver.valueOf(outputs[i].poison) != 0 || solver.valueOf(outputs[i].bits) != results[i];
      numbers.push_back(isOpen ? "null" : std::to_string(results[i]));
    }
    rows.push_back(listOf(numbers));
  }
  Data type = path.node(op).type;
  std::vector<std::string> resultTypes;
  for (Data result : type->field("members") ? type->field("members")->items : DataList{type})
    resultTypes.push_back(quoted(describe(result)));
  return "{\"op\": " + quoted(path.node(op).op->mnemonic) +
         ", \"attributes\": " + quoted(gen::joined(attributes)) +
         ", \"operands\": " + listOf(inputTypes) + ", \"results\": " + listOf(resultTypes) +
         ", \"rows\": " + listOf(rows) + "}\n";
}

} // namespace

std::string sampleMeanings(const Theory &theory) {
  std::string text;
  Cache cache;
  StandIns standIns = theory.standIns;
  standIns[theory.function("SampleTypes")] = theory.function("ExecutedTypes");
  for (const auto &[id, op] : theory.ops) {
    if (!theory.hasMeaning(*op) || theory.isConstant(op) || op->dialect->prefix == "llvm" ||
        op->dialect->prefix == "vector" || op->dialect->prefix == "gpu" ||
        op->mnemonic.starts_with("spirv.Group"))
      continue;
    Workspace workspace(theory, cache, 0);
    workspace.phases = {theory.model.named<gen::Phase>("Compile")};
    workspace.standIns = &standIns;
    do {
      Path path(workspace);
      try {
        if (Data made = path.instance(*op); made && isOnScalars(path, made))
          text += sample(path, made);
      } catch (const Unmodelled &) {
        break;
      }
    } while (workspace.choices.advance());
  }
  return text;
}

} // namespace spirule::prove
