#pragma once

#include <spirv_cross_parsed_ir.hpp>

#include <cstddef>
#include <cstdint>
#include <span>

namespace esslc {

using SpirvWords = std::span<const std::uint32_t>;

inline constexpr std::size_t spirv_header_size = 5;
inline constexpr std::size_t spirv_id_bound_word = 3;

// Whether the instruction gives a value, whose type is then its first operand.
inline bool has_result_type(spv::Op opcode) {
  bool has_result = false;
  bool has_type = false;
  spv::HasResultAndType(opcode, &has_result, &has_type);
  return has_type;
}

inline spv::Op opcode_of(const spirv_cross::Instruction& instruction) {
  return static_cast<spv::Op>(instruction.op);
}

// The words after the one that holds the opcode.
inline SpirvWords operands_of(const spirv_cross::ParsedIR& ir,
                              const spirv_cross::Instruction& instruction) {
  return SpirvWords(ir.spirv).subspan(instruction.offset, instruction.length);
}

// Calls `visit(opcode, words)`, where the first of the words is the one that holds the opcode. The
// module must be well formed.
template <class Visit>
void for_each_instruction(SpirvWords module, Visit visit) {
  for (SpirvWords rest = module.subspan(spirv_header_size); !rest.empty();) {
    const SpirvWords instruction = rest.first(rest[0] >> spv::WordCountShift);
    rest = rest.subspan(instruction.size());
    visit(static_cast<spv::Op>(instruction[0] & spv::OpCodeMask), instruction);
  }
}

}  // namespace esslc
