#include "translator/link/reflection_builder.h"

#include <algorithm>
#include <unordered_set>

#include "translator/link/attribute_locations.h"
#include "translator/link/budget.h"
#include "translator/link/data_type.h"
#include "translator/link/descriptors.h"
#include "translator/link/device_features.h"
#include "translator/link/duties.h"
#include "translator/link/generated_names.h"
#include "translator/rules/link.h"
#include "translator/target/native_words.h"

namespace esslc::link {
namespace {

using Kind = Global::Kind;
using Source = DrawParameter::Source;

// A name as the source has it and as the output has it: "lights[1].colour".
struct Path {
  std::string name;
  std::string output_name;

  void append(std::string_view text) {
    name += text;
    output_name += text;
  }
  void append_index(std::uint32_t index) { append('[' + std::to_string(index) + ']'); }
};

class Builder {
 public:
  Builder(const Description& description, Reflection& reflection)
      : description_(description), reflection_(reflection) {}

  // False if the reflection has grown too large.
  bool add(const Global& global) {
    global_ = &global;
    location_ = global.placement.location;
    bindings_taken_ = 0;
    default_left_ = global.default_value;
    path_.name.clear();
    path_.output_name.clear();
    append_name(global);
    if (global.kind == Kind::block) {
      add_block();
    } else {
      add_value(global, global.dimensions, global.placement.loose_offset.value_or(0));
    }
    return !budget_.is_spent();
  }

 private:
  void append_name(const Declarator& declarator) {
    const bool is_renamed = !declarator.output_name.empty();
    path_.name += declarator.name;
    path_.output_name += is_renamed ? declarator.output_name : declarator.name;
    if (is_renamed && !global_->is_supplied && renamed_.insert(declarator.name).second) {
      reflection_.renamed.push_back({declarator.name, declarator.output_name});
    }
  }

  // Runs `visit`, and then takes back what it appended to the path.
  template <class Visit>
  void within_path(const Visit& visit) {
    if (budget_.is_spent()) return;
    const std::size_t length = path_.name.size();
    const std::size_t output_length = path_.output_name.size();
    visit();
    path_.name.resize(length);
    path_.output_name.resize(output_length);
  }

  void add_block() {
    const Global& block = *global_;
    const std::size_t first = reflection_.blocks.size();
    add_block_elements(block.dimensions);
    if (!block.structure || budget_.is_spent()) return;
    // WebGL counts the members of an array of blocks to its first element.
    block_name_ = reflection_.blocks[first].name;
    if (block.has_instance_name) {
      path_.append(".");
    } else {
      path_ = {};
    }
    add_members(*block.structure, 0);
  }

  void add_block_elements(std::span<const Dimension> dimensions) {
    if (!dimensions.empty()) {
      return for_each_element(dimensions.front(),
                              [&](std::uint32_t) { add_block_elements(dimensions.subspan(1)); });
    }
    const Global& block = *global_;
    budget_.spend_on(path_.name);
    reflection_.blocks.push_back({.name = path_.name,
                                  .output_name = path_.output_name,
                                  .size = block.size,
                                  .padded_size = (block.size + row_size - 1) / row_size * row_size,
                                  .layout = std::string(block.layout),
                                  .stages = block.stages,
                                  .binding = take_binding(),
                                  .holds_loose_uniforms = path_.output_name == loose_block_name,
                                  .is_storage = block.is_storage});
  }

  // An unsized array is listed as its first element.
  template <class Visit>
  void for_each_element(Dimension dimension, const Visit& visit) {
    for (std::uint32_t i = 0; i < std::max(dimension.length, 1U) && !budget_.is_spent(); ++i) {
      within_path([&] {
        path_.append_index(i);
        visit(i);
      });
    }
  }

  // OpenGL lists anything but a struct as one entry, and the innermost array of such things too.
  void add_value(const Declarator& value, std::span<const Dimension> dimensions,
                 std::uint32_t offset) {
    if (dimensions.size() > (value.structure ? 0U : 1U)) {
      for_each_element(dimensions.front(), [&](std::uint32_t i) {
        add_value(value, dimensions.subspan(1), offset + i * dimensions.front().stride);
      });
    } else if (value.structure) {
      path_.append(".");
      add_members(*value.structure, offset);
    } else if (dimensions.empty()) {
      add_leaf(value, {.length = 1}, offset);
    } else {
      path_.append("[0]");
      add_leaf(value, dimensions.front(), offset);
    }
  }

  void add_members(std::size_t structure, std::uint32_t offset) {
    for (const Declarator& member : description_.structs[structure]) {
      within_path([&] {
        append_name(member);
        add_value(member, member.dimensions, offset + member.offset);
      });
    }
  }

  void add_leaf(const Declarator& leaf, Dimension array, std::uint32_t offset) {
    const Global& global = *global_;
    budget_.spend_on(path_.name);
    ReflectedVariable variable{path_.name,   path_.output_name,
                               leaf.type,    std::string(leaf.precision),
                               array.length, data_type_of(leaf.type)};
    switch (global.kind) {
      case Kind::attribute:
        reflection_.attributes.push_back({std::move(variable), location_});
        break;
      case Kind::varying:
        reflection_.varyings.push_back({std::move(variable), location_, global.placement.component,
                                        std::string(global.interpolation), global.is_invariant});
        break;
      case Kind::output:
        reflection_.outputs.push_back({std::move(variable), location_.value_or(0), global.index});
        break;
      case Kind::uniform:
      case Kind::block:
        reflection_.uniforms.push_back({std::move(variable),
                                        global.stages,
                                        member_of(leaf, array, offset),
                                        leaf.is_opaque ? take_binding() : std::nullopt,
                                        {},
                                        take_default(leaf, array)});
        if (global.is_supplied || path_.name == height_name) {
          assign_duty(reflection_.uniforms.back());
        }
        break;
    }
    if (location_) *location_ += leaf.locations * array.length;
  }

  std::optional<BlockMember> member_of(const Declarator& leaf, Dimension array,
                                       std::uint32_t offset) const {
    const bool is_in_block = global_->kind == Kind::block;
    if (!is_in_block && (leaf.is_opaque || !global_->placement.loose_offset)) return std::nullopt;
    return BlockMember{is_in_block ? block_name_ : std::string(loose_block_name), offset,
                       array.stride, leaf.matrix_stride, leaf.is_row_major};
  }

  std::vector<double> take_default(const Declarator& leaf, Dimension array) {
    if (default_left_.empty()) return {};
    const std::span<const double> taken =
        default_left_.first(std::size_t{leaf.components} * array.length);
    default_left_ = default_left_.subspan(taken.size());
    return {taken.begin(), taken.end()};
  }

  std::optional<Binding> take_binding() {
    const std::vector<Binding>& bindings = global_->placement.bindings;
    if (bindings.empty()) return std::nullopt;
    return bindings[std::min(bindings_taken_++, bindings.size() - 1)];
  }

  const Description& description_;
  Reflection& reflection_;
  ReflectionBudget budget_;
  std::unordered_set<std::string_view> renamed_;

  // Of the global that is being listed.
  const Global* global_ = nullptr;
  Path path_;
  std::string block_name_;
  std::optional<std::uint32_t> location_;  // of its next part
  std::size_t bindings_taken_ = 0;
  std::span<const double> default_left_;
};

DrawParameter completed(DrawParameter parameter, Api api, const TargetRow& target) {
  if (parameter.offset) {
    parameter.source =
        target.has_push_constants() ? Source::push_constant : Source::constant_buffer;
  }
  assign_duty(parameter, api, target);
  return parameter;
}

PipelineState pipeline_of(const Description& description, const Reflection& reflection,
                          const Options& options) {
  const TargetRow& target = row_of(options.target);
  const bool is_opengl = description.api == Api::opengl;
  PipelineState state{.entry_point = std::string(target.entry_point), .target = options.target};
  // These APIs judge a triangle as it is shown with the first row on top, and OpenGL does not.
  if (is_opengl != options.flip_y) state.front_face = PipelineState::FrontFace::clockwise;
  state.needs_last_provoking_vertex = is_opengl && description.has_flat_varying;
  if (target.family != Family::spirv) return state;

  state.push_constant_size = description.push_constant_size;
  if (description.writes_point_size) add_device_feature(state, DeviceFeature::large_points);
  if (description.view_count != 0) add_device_feature(state, DeviceFeature::multiview);
  if (description.has_second_source ||
      std::ranges::count(reflection.outputs, 1U, &FragmentOutput::index) != 0) {
    add_device_feature(state, DeviceFeature::dual_src_blend);
  }
  return state;
}

// Where the output cannot hold a chosen location, the host binds it.
void add_chosen_locations(Reflection& reflection, const Options& options) {
  for (Attribute& attribute : reflection.attributes) {
    if (attribute.location) continue;
    attribute.location = chosen_location(
        options, std::string_view(attribute.name).substr(0, attribute.name.find('[')));
  }
  for (DrawParameter& parameter : reflection.draw_parameters) {
    if (parameter.source != Source::attribute || parameter.location) continue;
    parameter.location = chosen_location(options, parameter.name);
  }
}

// SPIRV-Cross is given a new name for each part of "half.frac" that HLSL or MSL reserves.
void avoid_native_words(Target target, Reflection& reflection) {
  std::unordered_set<std::string> listed;
  const auto rename_all = [&](auto& entries) {
    for (auto& entry : entries) {
      std::string& path = entry.output_name;
      for (std::size_t start = 0; start < path.size();) {
        const std::string part = path.substr(start, path.find_first_of(".[", start) - start);
        std::string renamed = part;
        rename_if_reserved(renamed, target);
        if (renamed != part && listed.insert(part).second) {
          reflection.renamed.push_back({part, renamed});
        }
        path.replace(start, part.size(), renamed);
        start = std::min(path.find('.', start), path.size()) + 1;
      }
    }
  };
  rename_all(reflection.attributes);
  rename_all(reflection.uniforms);
  rename_all(reflection.blocks);
  rename_all(reflection.varyings);
  rename_all(reflection.outputs);
  for (DrawParameter& parameter : reflection.draw_parameters) {
    rename_if_reserved(parameter.name, target);
  }
}

}  // namespace

Reflection build_reflection(const Description& description, const Options& options,
                            Diagnostics& diagnostics) {
  const TargetRow& target = row_of(options.target);
  Reflection reflection{.view_count = description.view_count};
  const auto count_of = [&](Kind kind) {
    return static_cast<std::size_t>(std::ranges::count(description.globals, kind, &Global::kind));
  };
  reflection.attributes.reserve(count_of(Kind::attribute));
  reflection.varyings.reserve(count_of(Kind::varying));
  // One for each, unless a struct is used more than once.
  std::size_t uniform_count = count_of(Kind::uniform) + description.added_uniforms.size();
  for (const std::vector<Declarator>& members : description.structs) {
    uniform_count += members.size();
  }
  reflection.uniforms.reserve(uniform_count);
  Builder builder(description, reflection);
  for (const Global& global : description.globals) {
    if (builder.add(global)) continue;
    diagnostics.report(rules::reflection_too_large, global.declared_at,
                       ReflectionBudget::mebibytes);
    return {};
  }
  for (const Uniform& added : description.added_uniforms) {
    Uniform& uniform = reflection.uniforms.emplace_back(added);
    uniform.data_type = data_type_of(uniform.type);
    assign_duty(uniform);
  }
  for (const DrawParameter& parameter : description.draw_parameters) {
    reflection.draw_parameters.push_back(completed(parameter, description.api, target));
  }
  if (target.is_glsl()) {
    add_chosen_locations(reflection, options);
  } else {
    reflection.pipeline = pipeline_of(description, reflection, options);
    reflection.descriptors = descriptors_of(reflection, description, target);
  }
  if (target.is_cross_compiled()) avoid_native_words(options.target, reflection);
  return reflection;
}

}  // namespace esslc::link
