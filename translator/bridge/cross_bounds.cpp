#include "translator/bridge/cross_bounds.h"

#include <algorithm>
#include <unordered_map>
#include <vector>

#include "translator/base/format.h"

namespace esslc {
namespace {

// SPIRV-Cross's time grows with the square of each of these.
constexpr std::uint32_t most_of_a_kind = 4096;
// SPIRV-Cross takes about half a kilobyte for each instruction.
constexpr std::uint32_t most_instructions = 1U << 20U;
// SPIRV-Cross walks a function again for each call.
constexpr std::uint64_t most_inlined_instructions = 1U << 23U;

struct Function {
  std::uint32_t instructions = 0;
  std::uint32_t blocks = 0;
  std::uint32_t variables = 0;
  std::vector<std::uint32_t> calls;

  // With what it calls, once `follow_calls` has run.
  std::uint64_t inlined_instructions = 0;
  std::uint32_t depth = 0;
};
using Functions = std::unordered_map<std::uint32_t, Function>;

Functions read_functions(SpirvWords spirv, std::uint32_t& struct_count) {
  Functions functions;
  Function* current = nullptr;
  for_each_instruction(spirv, [&](spv::Op opcode, SpirvWords words) {
    struct_count += opcode == spv::OpTypeStruct ? 1 : 0;
    if (opcode == spv::OpFunction) current = &functions[words[2]];
    if (current == nullptr) return;
    ++current->instructions;
    switch (opcode) {
      case spv::OpLabel: ++current->blocks; break;
      case spv::OpVariable: ++current->variables; break;
      case spv::OpFunctionCall: current->calls.push_back(words[3]); break;
      default: break;
    }
  });
  return functions;
}

// Stops counting instructions just past the limit.
void follow_calls(Functions& functions, Function& function) {
  if (function.depth != 0) return;
  function.depth = function.blocks;
  std::uint64_t count = function.instructions;
  for (const std::uint32_t id : function.calls) {
    Function& callee = functions.at(id);
    follow_calls(functions, callee);
    count += callee.inlined_instructions;
    function.depth = std::max(function.depth, callee.depth + 1);
  }
  function.inlined_instructions = std::min(count, most_inlined_instructions + 1);
}

std::string past_limit(std::uint64_t limit, std::string_view what) {
  return fmt::format("it is past the limit of {} {}", limit, what);
}

}  // namespace

CrossEffort measure_effort(SpirvWords spirv) {
  std::uint32_t struct_count = 0;
  Functions functions = read_functions(spirv, struct_count);
  CrossEffort effort;
  const auto check = [&](std::uint64_t count, std::uint64_t limit, std::string_view what) {
    if (count > limit && effort.excess.empty()) effort.excess = past_limit(limit, what);
  };
  check(struct_count, most_of_a_kind, "structs");
  check(functions.size(), most_of_a_kind, "functions");
  std::uint64_t instructions = 0;
  for (auto& [id, function] : functions) {
    check(instructions += function.instructions, most_instructions, "instructions");
    check(function.blocks, most_of_a_kind, "basic blocks in a function");
    check(function.variables, most_of_a_kind, "variables in a function");
    if (!effort.excess.empty()) break;
    follow_calls(functions, function);
    effort.depth = std::max(effort.depth, function.depth);
    check(function.inlined_instructions, most_inlined_instructions,
          "instructions, with every call inlined");
  }
  return effort;
}

std::string excess_of_fall_through(SpirvWords spirv) {
  constexpr std::uint64_t most_copies = 1U << 16U;
  // How many times each block that starts a case, or follows a switch, is written.
  std::unordered_map<std::uint32_t, std::uint64_t> times_of_case;
  std::unordered_map<std::uint32_t, std::uint64_t> times_of_merge;
  std::uint32_t merge_label = 0;
  std::uint64_t times = 1;
  std::uint64_t copies = 0;
  for_each_instruction(spirv, [&](spv::Op opcode, SpirvWords words) {
    if (copies > most_copies) return;
    copies += times - 1;
    if (opcode == spv::OpSelectionMerge) {
      merge_label = words[1];
    } else if (opcode == spv::OpSwitch) {
      for (std::size_t i = 2; i < words.size(); i += 2) times_of_case[words[i]] = times;
      times_of_case.erase(merge_label);
      times_of_merge[merge_label] = times;
    } else if (opcode == spv::OpBranch && times_of_case.contains(words[1])) {
      times_of_case[words[1]] += times;
    } else if (opcode == spv::OpLabel) {
      if (times_of_case.contains(words[1])) times = times_of_case[words[1]];
      if (times_of_merge.contains(words[1])) times = times_of_merge[words[1]];
    }
  });
  return copies > most_copies ? past_limit(most_copies, "instructions copied for fall-through")
                              : "";
}

}  // namespace esslc
