#include "translator/bridge/cross_repairs.h"

#include <GLSL.std.450.h>

#include <algorithm>
#include <unordered_map>

#include "translator/bridge/instructions.h"

namespace esslc {
namespace {

using spirv_cross::ParsedIR;
using spirv_cross::SPIRBlock;
using spirv_cross::SPIRFunction;
using spirv_cross::SPIRType;

bool takes_derivatives(spv::Op opcode) {
  return opcode == spv::OpImageSampleImplicitLod || opcode == spv::OpImageSampleDrefImplicitLod ||
         opcode == spv::OpImageSampleProjImplicitLod ||
         opcode == spv::OpImageSampleProjDrefImplicitLod || opcode == spv::OpImageQueryLod ||
         (opcode >= spv::OpDPdx && opcode <= spv::OpFwidthCoarse);
}

class Repairer {
 public:
  Repairer(ParsedIR& ir, Target target) : ir_(ir), is_hlsl_(target == Target::hlsl) {}

  CrossRepairs run() && {
    visit_function(ir_.default_entry_point);
    if (is_hlsl_) drop_refused_qualifiers();
    return std::move(repairs_);
  }

 private:
  // What a run of blocks has, in itself or in its callees.
  struct Contents {
    bool has_derivatives = false;
    bool picks_sampler = false;  // by a variable

    void operator|=(Contents other) {
      has_derivatives |= other.has_derivatives;
      picks_sampler |= other.picks_sampler;
    }
  };

  struct Scope {
    SPIRBlock* loop_header = nullptr;  // null for the function itself
    Contents contents;
  };

  // Direct3D refuses a flat input with a place to sample it at, and a promise about the depth from
  // a shader that reads the position at the pixel's centre. Neither changes a value.
  void drop_refused_qualifiers() {
    spirv_cross::SPIREntryPoint& entry = ir_.entry_points.at(ir_.default_entry_point);
    for (const std::uint32_t id : entry.interface_variables) {
      if (ir_.has_decoration(id, spv::DecorationFlat)) {
        ir_.unset_decoration(id, spv::DecorationSample);
        ir_.unset_decoration(id, spv::DecorationCentroid);
      }
      if (ir_.get_decoration(id, spv::DecorationBuiltIn) == spv::BuiltInFragCoord) {
        entry.flags.clear(spv::ExecutionModeDepthGreater);
        entry.flags.clear(spv::ExecutionModeDepthLess);
      }
    }
  }

  // Both writers put a loop's blocks between its header and its merge block.
  Contents visit_function(std::uint32_t id) {
    if (const auto known = functions_.find(id); known != functions_.end()) return known->second;
    std::vector<Scope> scopes(1);
    for (const std::uint32_t label : ir_.ids[id].get<SPIRFunction>().blocks) {
      while (scopes.size() > 1 && std::uint32_t{scopes.back().loop_header->merge_block} == label) {
        const Scope loop = scopes.back();
        scopes.pop_back();
        finish_loop(*loop.loop_header, loop.contents);
        scopes.back().contents |= loop.contents;
      }
      SPIRBlock& block = block_of(label);
      if (block.merge == SPIRBlock::MergeLoop) scopes.push_back({&block});
      for (const auto& instruction : block.ops) {
        visit(opcode_of(instruction), operands_of(ir_, instruction), scopes.back().contents);
      }
    }
    return functions_[id] = scopes.front().contents;
  }

  void visit(spv::Op opcode, SpirvWords operands, Contents& contents) {
    contents.has_derivatives |= takes_derivatives(opcode);
    if (opcode == spv::OpFunctionCall) {
      contents |= visit_function(operands[2]);
      // MSL would take a returned array to be in the address space of the call's last argument.
      if (!is_hlsl_ && is_array_or_struct(operands[0])) repairs_.temporaries.push_back(operands[1]);
    } else if (opcode == spv::OpAccessChain) {
      contents.picks_sampler |= type_of(operands[0]).storage == spv::StorageClassUniformConstant &&
                                ir_.ids[operands.back()].get_type() != spirv_cross::TypeConstant;
    } else if (opcode == spv::OpExtInst && is_hlsl_) {
      // HLSL's sign() gives ints, which a declaration converts. A scalar is normalised by it too.
      if (operands[3] == GLSLstd450FSign ||
          (operands[3] == GLSLstd450Normalize && type_of(operands[0]).vecsize == 1)) {
        repairs_.temporaries.push_back(operands[1]);
      }
      repairs_.interpolates_at_centroid |= operands[3] == GLSLstd450InterpolateAtCentroid;
    }
  }

  void finish_loop(SPIRBlock& header, Contents contents) {
    SPIRBlock& step = block_of(header.continue_block);
    bool must_be_plain = std::ranges::any_of(
        step.ops, [&](const auto& instruction) { return needs_statement(instruction); });
    // Without `[loop]`, fxc must unroll a loop that takes derivatives, and fails if it cannot. But
    // only unrolling makes a sampler's index a constant.
    if (is_hlsl_ && contents.has_derivatives && !contents.picks_sampler &&
        header.hint == SPIRBlock::HintNone) {
      header.hint = SPIRBlock::HintDontUnroll;
      // SPIRV-Cross writes no attribute before `do`.
      must_be_plain |= step.terminator == SPIRBlock::Select;
    }
    // This asks for `for (;;)`, with the test and the step as statements.
    if (must_be_plain) header.disable_block_optimization = step.complex_continue = true;
  }

  // Whether the instruction must not be among the commas of a loop's step. HLSL makes an array or a
  // struct only in a declaration. And SPIRV-Cross loses track of an access chain there if it gives
  // up on the loop's header.
  bool needs_statement(const spirv_cross::Instruction& instruction) const {
    const spv::Op opcode = opcode_of(instruction);
    const SpirvWords operands = operands_of(ir_, instruction);
    if (opcode == spv::OpStore) return ir_.ids[operands[0]].get_type() != spirv_cross::TypeVariable;
    return is_hlsl_ && has_result_type(opcode) && is_array_or_struct(operands[0]);
  }

  bool is_array_or_struct(std::uint32_t id) const {
    const SPIRType& type = type_of(id);
    return !type.pointer && (!type.array.empty() || type.basetype == SPIRType::Struct);
  }

  const SPIRType& type_of(std::uint32_t id) const { return ir_.ids[id].get<SPIRType>(); }
  SPIRBlock& block_of(std::uint32_t label) { return ir_.ids[label].get<SPIRBlock>(); }

  ParsedIR& ir_;
  bool is_hlsl_;
  std::unordered_map<std::uint32_t, Contents> functions_;
  CrossRepairs repairs_;
};

}  // namespace

CrossRepairs prepare_for(Target target, ParsedIR& ir) { return Repairer(ir, target).run(); }

}  // namespace esslc
