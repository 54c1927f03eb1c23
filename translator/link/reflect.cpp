#include "translator/link/reflect.h"

#include <unordered_set>

#include "translator/link/budget.h"
#include "translator/link/interface.h"
#include "translator/link/leaves.h"
#include "translator/passes/rename.h"
#include "translator/rules/link.h"

namespace esslc {

std::string_view name_of(DrawParameter::Source source) {
  static constexpr std::string_view names[] = {
      "native",        "uniform",         "native_plus_uniform", "attribute",
      "push_constant", "constant_buffer", "native_or_uniform",
  };
  return names[index_of(source)];
}

std::string_view name_of(PipelineState::FrontFace face) {
  return face == PipelineState::FrontFace::clockwise ? "clockwise" : "counter_clockwise";
}

namespace link {
namespace {

using ir::Storage;
using ir::Variable;
using passes::NameKind;

std::optional<std::uint32_t> location_of(const Variable& variable) {
  if (variable.layout_location < 0) return std::nullopt;
  return variable.layout_location;
}

bool is_active(const Variable* variable) { return variable != nullptr && variable->is_active; }

class Reflector {
 public:
  Reflector(const ir::Module* vertex, const ir::Module* fragment, const Options& options,
            Diagnostics& diagnostics)
      : options_(options), diagnostics_(diagnostics) {
    if (vertex != nullptr) vertex_.emplace(*vertex);
    if (fragment != nullptr) fragment_.emplace(*fragment);
  }

  Reflection run() && {
    if (vertex_) add_stage(*vertex_);
    if (fragment_) add_stage(*fragment_);
    if (budget_.is_spent()) return {};
    return std::move(reflection_);
  }

 private:
  void add_stage(const Interface& stage) {
    module_ = &stage.module;
    layout_.emplace(stage.module);
    if (module_->stage == Stage::vertex) {
      for (const ir::VariableId id : stage.inputs) add_attribute(stage.module[id]);
      for (const ir::VariableId id : stage.outputs) add_varying(stage.module[id]);
      add_draw_parameters();
      reflection_.view_count = static_cast<std::uint32_t>(module_->view_count);
    } else {
      if (!vertex_) {
        for (const ir::VariableId id : stage.inputs) add_varying(stage.module[id]);
      }
      for (const ir::VariableId id : stage.outputs) add_output(stage.module[id]);
    }
    for (const ir::VariableId id : stage.uniforms) add_uniform(stage.module[id]);
    for (const ir::VariableId id : stage.blocks) add_block(stage.module[id]);
  }

  void add_attribute(const Variable& attribute) {
    if (!attribute.is_active) return;
    list(attribute, [&](ReflectedVariable leaf, const Leaf&) {
      reflection_.attributes.push_back({std::move(leaf), location_of(attribute)});
    });
  }

  void add_varying(const Variable& varying) {
    static constexpr const char* interpolations[] = {"smooth", "flat", "noperspective"};
    if (!varying.is_active &&
        !(fragment_ && is_active(fragment_->find(varying.name, Storage::input)))) {
      return;
    }
    list(varying, [&](ReflectedVariable leaf, const Leaf&) {
      Varying& added = reflection_.varyings.emplace_back(Varying{std::move(leaf)});
      added.interpolation = interpolations[index_of(varying.interpolation)];
      added.is_invariant = is_invariant(*module_, varying);
    });
  }

  void add_output(const Variable& output) {
    if (!output.is_active) return;
    list(output, [&](ReflectedVariable leaf, const Leaf&) {
      reflection_.outputs.push_back(
          {std::move(leaf), location_of(output).value_or(0), output.layout_index == 1 ? 1U : 0U});
    });
  }

  void add_uniform(const Variable& uniform) {
    const StageUse stages{vertex_ && is_active(vertex_->find(uniform.name, Storage::uniform)),
                          fragment_ && is_active(fragment_->find(uniform.name, Storage::uniform))};
    if (!uniform.is_active || (module_->stage == Stage::fragment && stages.vertex)) return;
    list(uniform, [&](ReflectedVariable leaf, const Leaf&) {
      reflection_.uniforms.push_back({std::move(leaf), stages});
    });
  }

  void add_block(const Variable& block) {
    const ir::Struct& members = (*module_)[block.type.structure()];
    if (!is_active_block(*module_, block) || !listed_blocks_.insert(members.name).second) return;
    const StageUse stages{vertex_ && is_active(vertex_->find_block(members.name)),
                          fragment_ && is_active(fragment_->find_block(members.name))};
    const std::string name(module_->text(members.name));
    const Placer placed = layout_->place_fields(block.type.structure());
    for (std::uint32_t i = 0; i < block.type.element_count() && afford(block, name); ++i) {
      UniformBlock& added = reflection_.blocks.emplace_back();
      added.name = block.type.is_array() ? fmt::format("{}[{}]", name, i) : name;
      added.output_name = output_name(added.name);
      added.size = static_cast<std::uint32_t>(placed.end());
      added.padded_size = static_cast<std::uint32_t>(placed.size());
      added.layout = layout_keyword(members.layout);
      added.stages = stages;
    }
    // WebGL counts the members of an array of blocks to its first element.
    const std::string owner = block.type.is_array() ? name + "[0]" : name;
    list(block, [&](ReflectedVariable variable, const Leaf& leaf) {
      reflection_.uniforms.push_back(
          {std::move(variable), stages,
           BlockMember{owner, static_cast<std::uint32_t>(leaf.offset),
                       static_cast<std::uint32_t>(leaf.extent.array_stride),
                       leaf.extent.matrix_stride, leaf.is_row_major}});
    });
  }

  void add_draw_parameters() {
    const passes::Dialect dialect = passes::dialect_of(options_.target, module_->version);
    for (const passes::DrawParameter& row : passes::draw_parameters) {
      if (is_active(vertex_->find(row.builtin))) {
        reflection_.draw_parameters.push_back(describe(row, dialect, options_));
      }
    }
  }

  template <class Add>
  void list(const Variable& variable, Add add) {
    for_each_leaf(*module_, *layout_, variable, [&](const Leaf& leaf) {
      if (!afford(variable, leaf.name)) return false;
      add({std::string(leaf.name), output_name(leaf.name), std::string(keyword_of(leaf.type)),
           std::string(keyword_of(leaf.precision)), leaf.type.element_count()},
          leaf);
      return true;
    });
  }

  bool afford(const Variable& variable, std::string_view name) {
    if (budget_.is_spent()) return false;
    budget_.spend_on(name);
    if (budget_.is_spent()) {
      diagnostics_.report(rules::reflection_too_large, variable.location,
                          ReflectionBudget::mebibytes);
    }
    return !budget_.is_spent();
  }

  // Renames each part of "lights[0].colour".
  std::string output_name(std::string_view path) {
    std::string output;
    for (NameKind kind = NameKind::global; !path.empty(); kind = NameKind::member) {
      const std::string_view part = path.substr(0, path.find_first_of(".["));
      const NameId name = module_->names.find(part);
      const std::string renamed = passes::target_name(*module_, name, kind, options_);
      if (renamed != part && listed_renames_.insert(name).second) {
        reflection_.renamed.push_back({std::string(part), renamed});
      }
      const std::size_t next = std::min(path.find('.'), path.size() - 1) + 1;
      output.append(renamed).append(path.substr(part.size(), next - part.size()));
      path.remove_prefix(next);
    }
    return output;
  }

  const Options& options_;
  Diagnostics& diagnostics_;
  std::optional<Interface> vertex_;
  std::optional<Interface> fragment_;
  const ir::Module* module_ = nullptr;  // the one that is being listed, which `layout_` is for
  std::optional<Std140> layout_;
  std::unordered_set<NameId> listed_blocks_;
  std::unordered_set<NameId> listed_renames_;
  ReflectionBudget budget_;
  Reflection reflection_;
};

}  // namespace

DrawParameter describe(const passes::DrawParameter& row, passes::Dialect dialect,
                       const Options& options) {
  using Source = DrawParameter::Source;
  const auto described = [&](Source source, std::string_view duty) {
    const std::string name(source == Source::native ? "" : row.stand_in(options));
    return DrawParameter{.builtin = std::string(row.name),
                         .source = source,
                         .name = name,
                         .duty = std::string(duty)};
  };
  switch (passes::source_of(row, options.draw_id, dialect)) {
    case passes::DrawSource::native:
      return described(Source::native, "None: the driver supplies the value.");
    case passes::DrawSource::uniform:
      return described(Source::uniform, "Set the uniform before each draw.");
    case passes::DrawSource::attribute:
      return described(Source::attribute,
                       "Give the attribute the draw's index, for every vertex of the draw.");
    case passes::DrawSource::native_or_uniform:
      return described(Source::native_or_uniform,
                       "If the program has the uniform, set it before each draw.");
    case passes::DrawSource::native_plus_uniform: break;
  }
  return described(Source::native_plus_uniform,
                   "Set the uniform to the draw's index before each single draw, and to the first "
                   "index before a multi-draw. Where the driver has no gl_DrawID, make only single "
                   "draws.");
}

Reflection reflect(const ir::Module* vertex, const ir::Module* fragment, const Options& options,
                   Diagnostics& diagnostics) {
  return Reflector(vertex, fragment, options, diagnostics).run();
}

}  // namespace link
}  // namespace esslc
