#include "translator/bridge/cross_forecast.h"

#include <algorithm>
#include <functional>
#include <utility>

namespace esslc {
namespace {

using Id = std::uint32_t;

// Whether the result is an expression that SPIRV-Cross will not write twice. It repeats a load, or
// a part of one, freely.
bool computes(spv::Op opcode) {
  return (opcode >= spv::OpConvertFToU && opcode <= spv::OpFwidthCoarse) ||
         (opcode >= spv::OpImageSampleImplicitLod && opcode <= spv::OpImageDrefGather) ||
         opcode == spv::OpImageQuerySizeLod || opcode == spv::OpExtInst ||
         opcode == spv::OpFunctionCall || opcode == spv::OpCompositeConstruct ||
         opcode == spv::OpTranspose || opcode == spv::OpVectorExtractDynamic;
}

bool is_unrolled(spv::Op opcode) {
  return opcode >= spv::OpLogicalEqual && opcode <= spv::OpFUnordGreaterThanEqual &&
         opcode != spv::OpLogicalNot;
}

class Forecaster {
 public:
  Forecaster(Id bound, Target target) : facts_(bound), is_hlsl_(target == Target::hlsl) {}

  void visit(spv::Op opcode, SpirvWords words) {
    if (has_result_type(opcode)) facts_[words[2]].type = words[1];
    if (opcode == spv::OpFunction) {
      function_ = words[2];
      parameter_count_ = 0;
    } else if (function_ == 0) {
      visit_global(opcode, words);
    } else {
      visit_local(opcode, words);
    }
  }

  CrossForecast finish() && {
    for (const Parameter& parameter : parameters_) {
      const Facts& facts = facts_[parameter.id];
      if (facts.is_written) {
        result_.written_parameters.push_back({parameter.function, parameter.index, facts.is_read});
      }
    }
    spread_impurity();
    for (const auto& [callee, load] : global_arguments_) {
      if (facts_[callee].is_impure) result_.temporaries.push_back(load);
    }
    return std::move(result_);
  }

 private:
  struct Facts {
    Id type = 0;
    Id root = 0;            // of an access chain, the variable or parameter that it starts at
    Id index = 0;           // of an access chain or its load, an index that each read repeats
    Id global_load = 0;     // of a value that is written inline, a load of a mutable global in it
    std::uint8_t rows = 0;  // of a vector type, or of a value that has one
    bool is_array = false;  // of a type, or of a pointer to it
    bool is_named = false;
    bool is_builtin = false;
    bool is_mutable_global = false;
    bool is_impure = false;   // of a function: it writes a global, or discards
    bool is_inlined = false;  // of a computed value, until it becomes a temporary
    bool is_read = false;
    bool is_written = false;
  };

  struct Parameter {
    Id id;
    Id function;
    std::uint32_t index;
  };

  void spread_impurity() {
    for (bool has_spread = !global_arguments_.empty(); std::exchange(has_spread, false);) {
      for (const auto& [caller, callee] : calls_) {
        if (!facts_[callee].is_impure || facts_[caller].is_impure) continue;
        facts_[caller].is_impure = has_spread = true;
      }
    }
  }

  void visit_global(spv::Op opcode, SpirvWords words) {
    switch (opcode) {
      case spv::OpName: facts_[words[1]].is_named = true; return;
      case spv::OpDecorate:
        facts_[words[1]].is_builtin |= words[2] == spv::DecorationBuiltIn;
        return;
      case spv::OpTypeVector: facts_[words[1]].rows = static_cast<std::uint8_t>(words[3]); return;
      case spv::OpTypeArray: facts_[words[1]].is_array = true; return;
      case spv::OpTypePointer: facts_[words[1]].is_array = facts_[words[3]].is_array; return;
      case spv::OpConstantNull:
      case spv::OpConstantComposite: result_.has_array_value |= facts_[words[1]].is_array; return;
      case spv::OpVariable: return note_variable(words);
      default: return;
    }
  }

  void note_variable(SpirvWords words) {
    Facts& variable = facts_[words[2]];
    variable.is_mutable_global =
        words[3] == spv::StorageClassPrivate || words[3] == spv::StorageClassOutput;
    // MSL copies an array of inputs or outputs to a local one.
    const bool is_own = variable.is_mutable_global || words[3] == spv::StorageClassFunction ||
                        words[3] == spv::StorageClassInput;
    result_.has_array_value |= is_own && !variable.is_builtin && facts_[words[1]].is_array;
  }

  void visit_local(spv::Op opcode, SpirvWords words) {
    switch (opcode) {
      case spv::OpVariable: return note_variable(words);
      case spv::OpFunctionParameter:
        return parameters_.push_back({words[2], function_, parameter_count_++});
      case spv::OpStore:
        root_of(words[1]).is_written = true;
        facts_[function_].is_impure |= root_of(words[1]).is_mutable_global;
        return read(words[2]);
      case spv::OpKill:
      case spv::OpDemoteToHelperInvocationEXT: facts_[function_].is_impure = true; return;
      case spv::OpFunctionCall: note_call(words); break;
      case spv::OpImageQuerySizeLod:
        result_.size_queries.push_back({words[1], facts_[words[3]].type, facts_[words[4]].type});
        break;
      case spv::OpCopyMemory: return read(words[2]);
      case spv::OpReturnValue:
      case spv::OpBranchConditional:
      case spv::OpSwitch: return read(words[1]);
      case spv::OpAccessChain: return note_chain(words);
      default: break;
    }
    if (!has_result_type(opcode)) return;
    Facts& value = facts_[words[2]];
    value.rows = facts_[words[1]].rows;
    global_load_ = 0;
    value.is_inlined = read_operands(opcode, words);
    value.global_load = global_load_;
    // HLSL has these for scalars only, so they name each operand for every component.
    if (is_hlsl_ && is_unrolled(opcode) && value.rows > 1 && facts_[words[3]].rows > 1) {
      read_operands(opcode, words);
    }
    if (value.is_named) make_temporary(words[2]);
  }

  // In HLSL, a global is copied before an impure function is given it.
  void note_call(SpirvWords words) {
    if (!is_hlsl_) return;
    calls_.emplace_back(function_, words[3]);
    for (const Id argument : words.subspan(4)) {
      const Id load = facts_[argument].global_load;
      if (load != 0) global_arguments_.emplace_back(words[3], load);
    }
  }

  void note_chain(SpirvWords words) {
    const Facts& base = facts_[words[3]];
    Facts& chain = facts_[words[2]];
    chain.root = base.root != 0 ? base.root : words[3];
    chain.index = base.index;
    for (const Id index : words.subspan(4)) {
      if (facts_[index].is_inlined) chain.index = index;
    }
  }

  // Gives whether the result is computed.
  bool read_operands(spv::Op opcode, SpirvWords words) {
    SpirvWords operands = words.subspan(3);
    switch (opcode) {
      case spv::OpLoad:
        root_of(operands[0]).is_read = true;
        if (root_of(operands[0]).is_mutable_global) global_load_ = words[2];
        facts_[words[2]].index = facts_[operands[0]].index;
        return false;
      case spv::OpCompositeExtract: read(operands[0]); return facts_[operands[0]].is_inlined;
      case spv::OpVectorShuffle:
        return read_shuffled(operands[0], operands[1], operands.subspan(2));
      case spv::OpCompositeInsert: operands = operands.first(2); break;
      case spv::OpExtInst: operands = operands.subspan(2); break;
      case spv::OpCompositeConstruct:
        // One scalar for all the components is written once.
        if (facts_[words[1]].rows == operands.size() &&
            std::ranges::adjacent_find(operands, std::not_equal_to()) == operands.end()) {
          operands = operands.first(1);
        }
        break;
      default: break;
    }
    for (const Id operand : operands) read(operand);
    return computes(opcode);
  }

  // A swizzle names its vector once. A mix of two vectors names one for each component.
  bool read_shuffled(Id first, Id second, SpirvWords components) {
    if (first == second) {
      read(first);
    } else {
      const std::uint32_t rows = facts_[first].rows;
      for (const std::uint32_t component : components) read(component < rows ? first : second);
    }
    return facts_[first].is_inlined || facts_[second].is_inlined;
  }

  // An operand that is really a literal can at worst make a temporary that is not needed.
  void read(Id id) {
    if (id >= facts_.size()) return;
    Facts& facts = facts_[id];
    if (facts.global_load != 0) global_load_ = facts.global_load;
    if (facts.index != 0) read(facts.index);
    if (facts.is_inlined && facts.is_read) make_temporary(id);
    root_of(id).is_read = true;
  }

  void make_temporary(Id id) {
    facts_[id].is_inlined = false;
    facts_[id].index = facts_[id].global_load = 0;
    result_.temporaries.push_back(id);
  }

  Facts& root_of(Id id) { return facts_[facts_[id].root != 0 ? facts_[id].root : id]; }

  std::vector<Facts> facts_;  // by id
  bool is_hlsl_;
  std::vector<Parameter> parameters_;
  std::vector<std::pair<Id, Id>> calls_;             // the caller and the callee
  std::vector<std::pair<Id, Id>> global_arguments_;  // the callee and the load
  Id global_load_ = 0;                               // among the operands that were just read
  Id function_ = 0;
  std::uint32_t parameter_count_ = 0;
  CrossForecast result_;
};

}  // namespace

CrossForecast forecast(SpirvWords module, Target target) {
  Forecaster forecaster(module[spirv_id_bound_word], target);
  for_each_instruction(module,
                       [&](spv::Op opcode, SpirvWords words) { forecaster.visit(opcode, words); });
  return std::move(forecaster).finish();
}

}  // namespace esslc
