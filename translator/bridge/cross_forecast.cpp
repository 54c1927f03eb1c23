#include "translator/bridge/cross_forecast.h"

#include <algorithm>
#include <functional>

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

class Forecaster {
 public:
  explicit Forecaster(Id bound) : facts_(bound) {}

  void visit(spv::Op opcode, SpirvWords words) {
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
    return std::move(result_);
  }

 private:
  struct Facts {
    Id root = 0;            // of an access chain, the variable or parameter that it starts at
    Id index = 0;           // of an access chain or its load, an index that each read repeats
    std::uint8_t rows = 0;  // of a vector type, or of a value that has one
    bool is_array = false;  // of a type, or of a pointer to it
    bool is_named = false;
    bool is_inlined = false;  // of a computed value, until it becomes a temporary
    bool is_read = false;
    bool is_written = false;
  };

  struct Parameter {
    Id id;
    Id function;
    std::uint32_t index;
  };

  void visit_global(spv::Op opcode, SpirvWords words) {
    switch (opcode) {
      case spv::OpName: facts_[words[1]].is_named = true; return;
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
    const bool is_own =
        words[3] == spv::StorageClassFunction || words[3] == spv::StorageClassPrivate;
    result_.has_array_value |= is_own && facts_[words[1]].is_array;
  }

  void visit_local(spv::Op opcode, SpirvWords words) {
    switch (opcode) {
      case spv::OpVariable: return note_variable(words);
      case spv::OpFunctionParameter:
        return parameters_.push_back({words[2], function_, parameter_count_++});
      case spv::OpStore: root_of(words[1]).is_written = true; return read(words[2]);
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
    value.is_inlined = read_operands(opcode, words);
    if (value.is_named) make_temporary(words[2]);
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
    if (facts.index != 0) read(facts.index);
    if (facts.is_inlined && facts.is_read) make_temporary(id);
    root_of(id).is_read = true;
  }

  void make_temporary(Id id) {
    facts_[id].is_inlined = false;
    facts_[id].index = 0;
    result_.temporaries.push_back(id);
  }

  Facts& root_of(Id id) { return facts_[facts_[id].root != 0 ? facts_[id].root : id]; }

  std::vector<Facts> facts_;  // by id
  std::vector<Parameter> parameters_;
  Id function_ = 0;
  std::uint32_t parameter_count_ = 0;
  CrossForecast result_;
};

}  // namespace

CrossForecast forecast(SpirvWords module) {
  constexpr std::size_t id_bound_word = 3;
  Forecaster forecaster(module[id_bound_word]);
  for_each_instruction(module,
                       [&](spv::Op opcode, SpirvWords words) { forecaster.visit(opcode, words); });
  return std::move(forecaster).finish();
}

}  // namespace esslc
