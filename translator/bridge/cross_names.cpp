#include "translator/bridge/cross_names.h"

#include <algorithm>
#include <string>
#include <unordered_map>

#include "translator/bridge/instructions.h"
#include "translator/target/native_words.h"

namespace esslc {
namespace {

using spirv_cross::ParsedIR;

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

// Whether it is an input or an output that is a matrix or an array.
bool is_passed_in_parts(const ParsedIR& ir, std::uint32_t id) {
  if (ir.ids[id].get_type() != spirv_cross::TypeVariable) return false;
  const auto& variable = ir.ids[id].get<spirv_cross::SPIRVariable>();
  const auto& type = ir.ids[variable.basetype].get<spirv_cross::SPIRType>();
  return (variable.storage == spv::StorageClassInput ||
          variable.storage == spv::StorageClassOutput) &&
         (type.columns > 1 || !type.array.empty());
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

void settle_names(ParsedIR& ir, Target target) {
  for (auto& [id, meta] : ir.meta) {
    std::string& name = meta.decoration.alias;
    if (ir.ids[id].get_type() != spirv_cross::TypeFunction) {
      rename_if_reserved(name, target);
      // The parts of `a_` would be `a__0`, which SPIRV-Cross shortens in some places only.
      if (target == Target::msl && name.ends_with('_') && is_passed_in_parts(ir, id)) {
        name += "parts";
      }
    } else if (std::uint32_t{id} != ir.default_entry_point) {
      // glslang ends a function's name with its parameters: `lerp(f1;f1;f1;`.
      name.resize(std::min(name.find('('), name.size()));
      rename_function_if_reserved(name, target);
    }
    for (auto& member : meta.members) rename_if_reserved(member.alias, target);
  }
  NameScope functions(ir);
  ir.for_each_typed_id<spirv_cross::SPIRFunction>(
      [&](std::uint32_t id, const spirv_cross::SPIRFunction& function) {
        functions.claim(id);
        number_locals(ir, function);
      });
}

}  // namespace esslc
