#include "translator/passes/separate_samplers.h"

#include <algorithm>
#include <array>
#include <optional>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

#include "translator/ir/walk.h"
#include "translator/link/footprint.h"
#include "translator/link/samplers.h"
#include "translator/passes/build.h"
#include "translator/target/output_limit.h"

namespace esslc::passes {

using namespace ir;

namespace {

// The limit of SPIR-V and of WGSL. It also keeps the new argument lists in proportion to the old.
constexpr std::size_t most_parameters = 255;

// "lights[1].maps[0]" is the variable lights_1_maps.
std::string identifier_for(std::string_view variable, std::string_view path) {
  if (path.ends_with("[0]")) path.remove_suffix(3);
  std::string name(variable);
  for (const char character : path) {
    if (character != ']') name += character == '[' || character == '.' ? '_' : character;
  }
  return name;
}

bool has_work(const Module& module, const link::StageLayout& layout) {
  for (const StructId id : module.structs.ids()) {
    if (module[id].has_sampler) return true;
  }
  const auto is_array = [&](VariableId id) {
    return module[id].type.holds_sampler() && module[id].type.is_array();
  };
  if (std::ranges::none_of(layout.samplers, is_array, &link::StageLayout::Sampler::variable)) {
    return false;
  }
  bool is_passed = false;
  for_each_reachable(module, [&](const Function& function) {
    is_passed |= std::ranges::any_of(function.parameters, is_array);
  });
  return is_passed;
}

// Types keep their old meaning until the last step, which takes the samplers out of the structs.
class Separator {
 public:
  Separator(Module& module, const TargetRow& target, Diagnostics& diagnostics)
      : module_(module), target_(target), diagnostics_(diagnostics), footprints_(module) {}

  void run(link::StageLayout& layout) {
    separate_uniforms(layout.samplers);
    for_each_reachable(module_, [&](Function& function) {
      separate_parameters(function);
      for_each_stmt(module_, function.body, [&](const Stmt& stmt) {
        for_each_root(module_, stmt, [&](ExprId root) { rewrite(root); });
      });
    });
    strip_structs();
  }

 private:
  // Where one sampler is now.
  struct NewSampler {
    VariableId variable;
    std::optional<std::uint32_t> element;
  };

  // What becomes of an expression whose value holds samplers.
  struct Separated {
    ExprId rest;        // its data; or, if it has none, its side effects; or `none`
    std::size_t first;  // its first sampler, in `samplers_`
  };

  struct NewField {
    std::uint32_t index;  // among the fields that have data
    std::uint64_t samplers_before;
  };

  bool has_data(Type type) { return footprints_.of(type).vectors != 0; }
  std::uint64_t sampler_count(Type type) { return footprints_.of(type).samplers; }

  const std::vector<link::SamplerPart>& parts_of(const Variable& variable) {
    std::vector<link::SamplerPart>& parts = parts_[variable.type.bits()];
    // Only the precisions of a struct's samplers follow from the type.
    if (parts.empty() || !variable.type.holds_struct()) {
      parts = link::samplers_in(module_, variable);
    }
    return parts;
  }

  const std::vector<NewField>& new_fields_of(StructId id) {
    std::vector<NewField>& fields = fields_[id];
    if (!fields.empty()) return fields;
    NewField next{};
    for (const Field& field : module_[id].fields) {
      fields.push_back(next);
      next.index += has_data(field.type) ? 1 : 0;
      next.samplers_before += sampler_count(field.type);
    }
    return fields;
  }

  void separate_uniforms(std::span<link::StageLayout::Sampler> entries) {
    std::vector<Declaration> declarations;
    for (auto entry = entries.begin(); entry != entries.end();) {
      const VariableId id = entry->variable;
      const Variable& uniform = module_[id];
      first_samplers_[id] = samplers_.size();
      for (const link::SamplerPart& part : parts_of(uniform)) {
        if (uniform.type.holds_struct()) {
          const std::string name = identifier_for(module_.text(uniform.name), part.path);
          entry->variable =
              make_variable(module_, name, part.type, part.precision, Storage::uniform);
          declarations.push_back(Declaration::of(entry->variable));
        }
        for (std::uint32_t i = 0; i < part.type.element_count(); ++i) {
          samplers_.push_back({entry->variable});
          if (part.type.is_array()) samplers_.back().element = i;
        }
        ++entry;
      }
    }
    std::vector<Declaration>& all = module_.declarations;
    all.insert(all.begin(), declarations.begin(), declarations.end());
  }

  void separate_parameters(Function& function) {
    std::vector<VariableId> parameters;
    for (const VariableId id : function.parameters) {
      const Variable& parameter = module_[id];
      if (has_data(parameter.type) || parameter.type.is_sampler()) parameters.push_back(id);
      if (!module_.has_sampler(parameter.type)) continue;
      first_samplers_[id] = samplers_.size();
      if (parameter.type.is_sampler()) {
        samplers_.push_back({id});
        continue;
      }
      require_room_for(parameters.size() + sampler_count(parameter.type));
      for (const link::SamplerPart& part : parts_of(parameter)) {
        const std::string name = identifier_for(module_.text(parameter.name), part.path);
        for (std::uint32_t i = 0; i < part.type.element_count(); ++i) {
          parameters.push_back(
              make_variable(module_, part.type.is_array() ? name + '_' + std::to_string(i) : name,
                            part.type.element(), part.precision, Storage::parameter_in));
          samplers_.push_back({parameters.back()});
        }
      }
    }
    function.parameters = module_.arena.copy(std::span(parameters));
  }

  void require_room_for(std::uint64_t parameter_count) const {
    if (parameter_count <= most_parameters) return;
    diagnostics_.abandon(output_limit(target_), Location::none, most_parameters,
                         "parameters in a function, with one for each sampler");
  }

  void rewrite(ExprId id) {
    Expr& expr = module_[id];
    if (module_.has_sampler(expr.type)) {
      // Only a texture function's sampler comes here with a value that is needed.
      const Separated value = separate(id);
      const ExprId result =
          expr.type.is_sampler() ? reference_to(value.first) : module_.add_scalar(bool_type, {});
      expr = module_[after(value.rest, result)];
    } else if (expr.op == Op::field && module_.has_sampler(module_[expr.operand(0)].type)) {
      expr = module_[separate_field(id).rest];
    } else if (expr.op == Op::call) {
      separate_arguments(expr);
    } else {
      for (const ExprId operand : expr.operands()) rewrite(operand);
    }
  }

  void separate_arguments(Expr& call) {
    std::vector<ExprId> arguments;
    for (const ExprId argument : call.operands()) {
      const Type type = module_[argument].type;
      if (!module_.has_sampler(type)) {
        rewrite(argument);
        arguments.push_back(argument);
        continue;
      }
      Separated value = separate(argument);
      if (has_data(type)) arguments.push_back(std::exchange(value.rest, ExprId::none));
      const std::uint64_t count = sampler_count(type);
      require_room_for(arguments.size() + count);
      for (std::size_t i = 0; i < count; ++i) {
        const ExprId effects = std::exchange(value.rest, ExprId::none);
        arguments.push_back(after(effects, reference_to(value.first + i)));
      }
    }
    set_operands(module_, call, arguments);
  }

  // Such a value can only be a variable, a part of one, or the result of a comma. The nodes that
  // this gives are new, so the caller may overwrite the old.
  Separated separate(ExprId id) {
    const Expr& expr = module_[id];
    switch (expr.op) {
      case Op::variable:
        return {has_data(expr.type) ? module_.exprs.add(expr) : ExprId::none,
                first_samplers_.at(expr.variable())};
      case Op::field: return separate_field(id);
      case Op::index: return separate_element(expr);
      default: break;
    }
    rewrite(expr.operand(0));
    const Separated right = separate(expr.operand(1));
    if (right.rest == ExprId::none) return {expr.operand(0), right.first};
    return {after(expr.operand(0), right.rest), right.first};
  }

  Separated separate_field(ExprId id) {
    const Expr& expr = module_[id];
    const NewField field =
        new_fields_of(module_[expr.operand(0)].type.structure())[expr.field_index()];
    const Separated whole = separate(expr.operand(0));
    const auto first = static_cast<std::size_t>(whole.first + field.samplers_before);
    if (!has_data(expr.type)) return {whole.rest, first};
    return {
        module_.add(Op::field, expr.type, expr.precision, expr.location, {whole.rest}, field.index),
        first};
  }

  // A variable index is left only where the element's samplers are not used.
  Separated separate_element(const Expr& expr) {
    Separated value = separate(expr.operand(0));
    const ExprId index = expr.operand(1);
    rewrite(index);
    if (module_[index].is_constant) {
      value.first +=
          static_cast<std::size_t>(module_[index].values->bits * sampler_count(expr.type));
    }
    value.rest = has_data(expr.type) ? module_.add(Op::index, expr.type, expr.precision,
                                                   expr.location, {value.rest, index})
                                     : after(value.rest, index);
    return value;
  }

  ExprId reference_to(std::size_t sampler) {
    const auto [variable, element] = samplers_[sampler];
    const ExprId whole = module_.add_reference(variable);
    return element ? make_index(module_, whole, make_int(module_, *element)) : whole;
  }

  // `effects, value`, or only the value if the first does nothing.
  ExprId after(ExprId effects, ExprId value) {
    if (effects == ExprId::none || !module_[effects].has_side_effects) return value;
    return make_sequence(module_, std::array{effects, value});
  }

  void strip_structs() {
    const auto is_left_empty = [&](Type type) { return type.holds_struct() && !has_data(type); };
    std::erase_if(module_.declarations, [&](Declaration line) {
      if (line.kind == Declaration::Kind::structure) {
        return is_left_empty(Type::of(line.structure()));
      }
      return line.kind == Declaration::Kind::variable &&
             is_left_empty(module_[line.variable()].type);
    });
    // Each struct is measured before it changes, and the footprints keep that measure.
    for (const StructId id : module_.structs.ids()) {
      Struct& structure = module_[id];
      if (!structure.has_sampler) continue;
      structure.scalar_count -= static_cast<std::uint32_t>(sampler_count(Type::of(id)));
      structure.has_sampler = false;
      const auto removed = std::ranges::remove_if(
          structure.fields, [&](const Field& field) { return !has_data(field.type); });
      structure.fields = std::span(structure.fields.begin(), removed.begin());
      structure.has_array = std::ranges::any_of(
          structure.fields, [&](const Field& field) { return module_.has_array(field.type); });
    }
  }

  Module& module_;
  const TargetRow& target_;
  Diagnostics& diagnostics_;
  link::Footprints footprints_;
  std::vector<NewSampler> samplers_;  // those of one variable follow one another, in order
  std::unordered_map<VariableId, std::size_t> first_samplers_;
  std::unordered_map<std::uint64_t, std::vector<link::SamplerPart>> parts_;  // by type
  std::unordered_map<StructId, std::vector<NewField>> fields_;
};

}  // namespace

void separate_samplers(Module& module, link::StageLayout& layout, const TargetRow& target,
                       Diagnostics& diagnostics) {
  if (has_work(module, layout)) Separator(module, target, diagnostics).run(layout);
}

}  // namespace esslc::passes
