#include "translator/bridge/cross_names.h"

#include <algorithm>
#include <string>
#include <unordered_map>

#include "translator/bridge/instructions.h"
#include "translator/target/native_words.h"

namespace esslc {
namespace {

using spirv_cross::ParsedIR;

constexpr std::uint32_t no_operation = (1U << spv::WordCountShift) | spv::OpNop;

// Numbers the repeats of a name: `a`, `a_1`, `a_2`.
class NameScope {
 public:
  explicit NameScope(ParsedIR& ir) : ir_(ir) {}

  void claim(std::uint32_t id) {
    spirv_cross::Meta* meta = ir_.find_meta(id);
    if (meta == nullptr || meta->decoration.alias.empty()) return;
    std::string& name = meta->decoration.alias;
    const auto [found, is_new] = repeats_.try_emplace(name);
    if (is_new) return;
    std::uint32_t& number = found->second;
    const std::string stem = name.ends_with('_') ? name : name + '_';
    do {
      name = stem + std::to_string(++number);
    } while (!repeats_.try_emplace(name).second);
  }

 private:
  ParsedIR& ir_;
  std::unordered_map<std::string, std::uint32_t> repeats_;
};

// An input or an output `m` that is a matrix or an array may be passed as `m_0`, `m_1` and so on.
// Those names may be taken, and SPIRV-Cross shortens `m__0` in some places only.
void make_room_for_parts(ParsedIR& ir) {
  const auto& interface_ids = ir.entry_points.at(ir.default_entry_point).interface_variables;
  for (const std::uint32_t id : interface_ids) {
    const auto& variable = ir.ids[id].get<spirv_cross::SPIRVariable>();
    const auto& type = ir.ids[variable.basetype].get<spirv_cross::SPIRType>();
    const bool is_passed =
        variable.storage == spv::StorageClassInput || variable.storage == spv::StorageClassOutput;
    if (!is_passed || (type.columns == 1 && type.array.empty())) continue;
    std::string& name = ir.meta[id].decoration.alias;
    if (name.ends_with('_')) name += "parts";
    const std::string stem = name + '_';
    const auto is_like_a_part = [&](std::uint32_t other) {
      const std::string& text = ir.get_name(other);
      return text.starts_with(stem) &&
             text.find_first_not_of("0123456789", stem.size()) == text.npos;
    };
    if (std::ranges::any_of(interface_ids, is_like_a_part)) name.insert(0, "esslc_Columns_");
  }
}

void number_locals(ParsedIR& ir, const spirv_cross::SPIRFunction& function) {
  NameScope locals(ir);
  for (const auto& parameter : function.arguments) locals.claim(parameter.id);
  for (const std::uint32_t id : function.local_variables) locals.claim(id);
  for (const std::uint32_t label : function.blocks) {
    for (const auto& instruction : ir.ids[label].get<spirv_cross::SPIRBlock>().ops) {
      if (has_result_type(opcode_of(instruction))) locals.claim(operands_of(ir, instruction)[1]);
    }
  }
}

}  // namespace

std::vector<std::uint32_t> with_unique_struct_names_last(SpirvWords module) {
  std::vector<SpirvWords> namings(module[spirv_id_bound_word]);  // each id's OpName
  std::vector<SpirvWords> of_structs;
  for_each_instruction(module, [&](spv::Op opcode, SpirvWords words) {
    if (opcode == spv::OpName) namings[words[1]] = words;
    if (opcode == spv::OpTypeStruct && !namings[words[1]].empty()) {
      of_structs.push_back(namings[words[1]]);
    }
  });
  const auto by_name = [](SpirvWords left, SpirvWords right) {
    return std::ranges::lexicographical_compare(left.subspan(2), right.subspan(2));
  };
  std::ranges::sort(of_structs, by_name);

  std::vector<std::uint32_t> result(module.begin(), module.end());
  for (const SpirvWords naming : of_structs) {
    if (std::ranges::equal_range(of_structs, naming, by_name).size() > 1) continue;
    result.insert(result.end(), naming.begin(), naming.end());
    std::fill_n(result.begin() + (naming.data() - module.data()), naming.size(), no_operation);
  }
  return result;
}

void settle_names(ParsedIR& ir, Target target) {
  for (auto& [id, meta] : ir.meta) {
    std::string& name = meta.decoration.alias;
    if (ir.ids[id].get_type() != spirv_cross::TypeFunction) {
      rename_if_reserved(name, target);
    } else if (std::uint32_t{id} != ir.default_entry_point) {
      // glslang ends a function's name with its parameters: `lerp(f1;f1;f1;`.
      name.resize(std::min(name.find('('), name.size()));
      rename_function_if_reserved(name, target);
    }
    for (auto& member : meta.members) rename_if_reserved(member.alias, target);
  }
  make_room_for_parts(ir);
  NameScope functions(ir);
  ir.for_each_typed_id<spirv_cross::SPIRFunction>(
      [&](std::uint32_t id, const spirv_cross::SPIRFunction& function) {
        functions.claim(id);
        number_locals(ir, function);
      });
}

}  // namespace esslc
