#include "translator/bridge/cross_bounds.h"

#include <fmt/core.h>

#include <spirv.hpp>

#include <algorithm>
#include <optional>
#include <unordered_map>
#include <unordered_set>
#include <vector>

namespace esslc {
namespace {

constexpr std::size_t header_size = 5;

// Its time grows with the square of each of these.
constexpr std::uint32_t most_of_a_kind = 4096;
// HLSL has no falling through, so it writes each such case again in every case before it.
constexpr std::uint32_t most_fall_throughs = 256;
// It takes about half a kilobyte for each.
constexpr std::uint32_t most_instructions = 1U << 20U;
// It walks a function again for each call.
constexpr std::uint64_t most_inlined_instructions = 1U << 23U;

struct Function {
  std::uint32_t instructions = 0;
  std::uint32_t blocks = 0;
  std::uint32_t variables = 0;
  std::uint32_t fall_throughs = 0;
  std::vector<std::uint32_t> calls;
  std::optional<std::uint64_t> inlined_instructions;
};
using Functions = std::unordered_map<std::uint32_t, Function>;

Functions read_functions(std::span<const std::uint32_t> spirv) {
  Functions functions;
  Function* current = nullptr;
  std::unordered_set<std::uint32_t> case_labels;
  std::uint32_t merge_label = 0;
  for (std::size_t i = header_size; i < spirv.size(); i += spirv[i] >> spv::WordCountShift) {
    const auto opcode = static_cast<spv::Op>(spirv[i] & spv::OpCodeMask);
    if (opcode == spv::OpFunction) current = &functions[spirv[i + 2]];
    if (current == nullptr) continue;
    ++current->instructions;
    if (opcode == spv::OpLabel) ++current->blocks;
    if (opcode == spv::OpVariable) ++current->variables;
    if (opcode == spv::OpSelectionMerge) merge_label = spirv[i + 1];
    if (opcode == spv::OpSwitch) {
      for (std::size_t label = 2; label < spirv[i] >> spv::WordCountShift; label += 2)
        case_labels.insert(spirv[i + label]);
      case_labels.erase(merge_label);
    }
    if (opcode == spv::OpBranch && case_labels.contains(spirv[i + 1])) ++current->fall_throughs;
    if (opcode == spv::OpFunctionCall) current->calls.push_back(spirv[i + 3]);
  }
  return functions;
}

// Stops counting just past the limit.
std::uint64_t count_inlined(Functions& functions, Function& function) {
  if (function.inlined_instructions) return *function.inlined_instructions;
  std::uint64_t count = function.instructions;
  function.inlined_instructions = count;
  for (const std::uint32_t callee : function.calls)
    count += count_inlined(functions, functions.at(callee));
  return function.inlined_instructions.emplace(std::min(count, most_inlined_instructions + 1));
}

}  // namespace

CrossEffort measure_effort(std::span<const std::uint32_t> spirv) {
  Functions functions = read_functions(spirv);
  CrossEffort effort;
  const auto check = [&](std::uint64_t count, std::uint64_t limit, std::string_view what) {
    if (count > limit && effort.excess.empty())
      effort.excess = fmt::format("it is past the limit of {} {}", limit, what);
  };
  check(functions.size(), most_of_a_kind, "functions");
  std::uint64_t instructions = 0;
  for (auto& [id, function] : functions) {
    check(instructions += function.instructions, most_instructions, "instructions");
    effort.block_count += function.blocks;
    check(function.blocks, most_of_a_kind, "basic blocks in a function");
    check(function.variables, most_of_a_kind, "variables in a function");
    check(function.fall_throughs, most_fall_throughs, "cases that fall through in a function");
    if (!effort.excess.empty()) break;
    check(count_inlined(functions, function), most_inlined_instructions,
          "instructions, with every call inlined");
  }
  return effort;
}

}  // namespace esslc
