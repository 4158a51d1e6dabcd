// --test-spirv-entry-point-abi: gives a spirv.entry_point_abi to each kernel that has none.
#include "../Pass.h"
#include "generated/ops/GPU.h"
#include "generated/ops/SPIRVTypes.h"

#include <charconv>

namespace spirule {
namespace {

constexpr PassOption kOptions[] = {
    {"workgroup-size", "The workgroup's size in x, y and z; 1 where it is left out"},
    {"subgroup-size", "The subgroup's size"},
    {"target-width", "The width of the floats whose signed zeros, infinities and NaNs are kept"}};

/// The option's numbers, cut or padded with `fallback` to `count`. False after an error.
bool readNumbers(PassContext &context, const char *option, size_t count, Int fallback,
                 std::vector<Word> &numbers) {
  for (const std::string &text : context.list(option)) {
    int32_t number = 0;
    auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    if (error != std::errc() || end != text.data() + text.size())
      return context.fail(kNoLocation, std::string(option) + " takes numbers, not '" + text + "'");
    numbers.push_back(number);
  }
  numbers.resize(count, fallback);
  return true;
}

bool run(PassContext &context) {
  Module &module = context.module;
  Terms &terms = module.terms;
  std::vector<Word> workgroup, subgroup, width;
  if (!readNumbers(context, "workgroup-size", 3, 1, workgroup) ||
      !readNumbers(context, "subgroup-size", 1, 0, subgroup) ||
      !readNumbers(context, "target-width", 1, 0, width))
    return false;
  Attribute abi = terms.get(EntryPointAbiAttr{Span<Word>(workgroup), subgroup[0], width[0]});
  for (Block block : context.blocks())
    module.top.walk(block, [&](Op standIn) {
      Node &node = module.top[standIn];
      if (node.kind != node::Unit || !terms.lookup(node.attrs, key::gpu_kernel) ||
          terms.lookup(node.attrs, key::spirv_entry_point_abi))
        return;
      Body &body = *module.unit(standIn).body;
      node.attrs = terms.with(node.attrs, key::spirv_entry_point_abi, abi);
      body[functionOf(module.rules, body)].attrs = node.attrs;
    });
  return true;
}

} // namespace

SPIRULE_PASS(TestEntryPointAbi) = {"test-spirv-entry-point-abi",
                                   "Give a spirv.entry_point_abi to each GPU kernel that has none",
                                   kOptions, run, "gpu.module"};

} // namespace spirule
