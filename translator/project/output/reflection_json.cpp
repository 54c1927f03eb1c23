#include "translator/project/output/reflection_json.h"

#include <cmath>
#include <cstdint>
#include <utility>

#include "translator/project/config/settings.h"
#include "translator/project/output/json.h"

namespace esslc::project {
namespace {

template <typename T>
void set_if_known(Json& json, const char* key, const std::optional<T>& value) {
  if (value) json[key] = *value;
}

// An ordered object copies all its values each time that it grows.
Json roomy_object() {
  constexpr std::size_t most_keys = 16;
  Json json = Json::object();
  json.get_ref<Json::object_t&>().reserve(most_keys);
  return json;
}

Json variable_json(const ReflectedVariable& variable) {
  Json json = roomy_object();
  json["name"] = variable.name;
  json["type"] = variable.type;
  json["size"] = variable.size;
  json["outputName"] = variable.output_name;
  if (!variable.precision.empty()) json["precision"] = variable.precision;
  return json;
}

Json stages_json(StageUse use) {
  Json stages = Json::array();
  for (int i = 0; i <= static_cast<int>(Stage::callable); ++i) {
    if (const auto stage = static_cast<Stage>(i); use.has(stage)) stages.push_back(name_of(stage));
  }
  return stages;
}

void add_use(Json& json, StageUse use, const std::optional<Binding>& binding) {
  json["stages"] = stages_json(use);
  if (!binding) return;
  json["set"] = binding->set;
  json["binding"] = binding->binding;
  set_if_known(json, "samplerBinding", binding->sampler_binding);
  json["bindingCount"] = binding->count;
  set_if_known(json, "slot", binding->slot);
}

Json attribute_json(const Attribute& attribute) {
  Json json = variable_json(attribute);
  set_if_known(json, "location", attribute.location);
  return json;
}

// A whole number goes without a point, so that it can be read as an integer.
Json number_json(double value) {
  const bool is_whole = std::abs(value) <= UINT32_MAX && value == std::trunc(value);
  return is_whole ? Json(static_cast<std::int64_t>(value)) : Json(value);
}

Json uniform_json(const Uniform& uniform) {
  Json json = variable_json(uniform);
  if (const auto& member = uniform.member) {
    json["block"] = member->block;
    json["offset"] = member->offset;
    json["arrayStride"] = member->array_stride;
    json["matrixStride"] = member->matrix_stride;
    json["rowMajor"] = member->is_row_major;
  }
  add_use(json, uniform.stages, uniform.binding);
  if (uniform.duty_kind != Duty::none) {
    json["duty"] = uniform.duty;
    json["dutyKind"] = name_of(uniform.duty_kind);
  }
  if (!uniform.default_value.empty()) json["default"] = list_of(uniform.default_value, number_json);
  return json;
}

Json block_json(const UniformBlock& block) {
  Json json = roomy_object();
  json["name"] = block.name;
  json["size"] = block.size;
  json["outputName"] = block.output_name;
  json["paddedSize"] = block.padded_size;
  json["layout"] = block.layout;
  if (block.is_storage) json["storage"] = true;
  add_use(json, block.stages, block.binding);
  if (block.holds_loose_uniforms) json["holdsLooseUniforms"] = true;
  return json;
}

Json varying_json(const Varying& varying) {
  Json json = variable_json(varying);
  set_if_known(json, "location", varying.location);
  if (varying.location) json["component"] = varying.component;
  json["interpolation"] = varying.interpolation;
  json["invariant"] = varying.is_invariant;
  return json;
}

Json output_json(const FragmentOutput& output) {
  Json json = variable_json(output);
  json["location"] = output.location;
  json["index"] = output.index;
  return json;
}

Json draw_parameter_json(const DrawParameter& parameter) {
  Json json = roomy_object();
  json["builtin"] = parameter.builtin;
  json["source"] = name_of(parameter.source);
  json["name"] = parameter.name;
  set_if_known(json, "location", parameter.location);
  set_if_known(json, "offset", parameter.offset);
  set_if_known(json, "slot", parameter.slot);
  json["duty"] = parameter.duty;
  json["dutyKind"] = name_of(parameter.duty_kind);
  return json;
}

Json descriptor_json(const Descriptor& descriptor) {
  Json json = roomy_object();
  json["name"] = descriptor.name;
  json["kind"] = name_of(descriptor.kind);
  json["set"] = descriptor.set;
  json["binding"] = descriptor.binding;
  json["count"] = descriptor.count;
  json["stages"] = stages_json(descriptor.stages);
  if (descriptor.size != 0) json["size"] = descriptor.size;
  return json;
}

// A GPUBindGroupLayoutEntry, with a name.
Json entry_json(const LayoutEntry& entry) {
  Json json = roomy_object();
  json["name"] = entry.name;
  json["binding"] = entry.binding;
  json["visibility"] = (entry.stages.vertex ? 1 : 0) | (entry.stages.fragment ? 2 : 0);
  Json& resource = json[std::string(name_of(entry.kind))];
  if (entry.kind == LayoutEntry::Kind::texture) {
    resource["sampleType"] = entry.type;
    resource["viewDimension"] = entry.view_dimension;
  } else {
    resource["type"] = entry.type;
  }
  if (entry.kind == LayoutEntry::Kind::buffer) {
    resource["hasDynamicOffset"] = entry.has_dynamic_offset;
    resource["minBindingSize"] = entry.min_binding_size;
  }
  return json;
}

void add_webgpu_state(Json& json, const PipelineState& state) {
  Json& limits = json["deviceLimits"] = Json::object();
  for (const DeviceLimit& limit : state.device_limits) limits[limit.name] = limit.value;

  Json& groups = json["bindGroupLayouts"] = Json::array();
  std::optional<std::uint32_t> set;
  for (const LayoutEntry& entry : state.layout_entries) {
    if (std::exchange(set, entry.set) != entry.set) groups.push_back({{"set", entry.set}});
    groups.back()["entries"].push_back(entry_json(entry));
  }
  json["vertexAttributes"] = list_of(state.vertex_attributes, [](const VertexAttribute& each) {
    return Json{
        {"name", each.name}, {"shaderLocation", each.shader_location}, {"format", each.format}};
  });
  json["colorTargets"] = list_of(state.color_targets, [](const ColorTarget& each) {
    return Json{{"location", each.location}, {"sampleType", each.sample_type}};
  });
}

// Programs go under "programs", and stages that are in none under "files".
class ReflectionJson final : public Product {
 public:
  ReflectionJson(const Order& order, Ledger& ledger, FileSystem& system, const Sink& print)
      : path_(order.to.file),
        ledger_(ledger),
        lists_(path_ ? Sink([this](std::string_view text) { text_ += text; }) : print, system,
               "programs", "files") {}

  void take(const Verdict& verdict) override {
    const Variants& variants = verdict.job->settings->variants;
    Items& list = verdict.job->is_program() ? lists_.first : lists_.second;
    if (!verdict.ok) return list.add(dump(heading(verdict)));
    for (std::size_t variant = 0; variant < variants.count(); ++variant) {
      Json json = heading(verdict);
      if (variants.has_axes()) json["defines"] = defines_json(variants, variant);
      add_reflection(json, verdict.reflections[variant]);
      list.add(dump(json));
    }
  }

  void finish() override {
    lists_.close();
    if (path_) ledger_.write(*path_, text_);
  }

  void abandon() override { lists_.close(); }

 private:
  static Json heading(const Verdict& verdict) {
    const std::vector<Shader>& shaders = verdict.job->shaders;
    Json json = roomy_object();
    if (verdict.job->is_program()) {
      for (auto& [key, title] : stage_titles(*verdict.job)) json[key] = std::move(title);
    } else {
      json["path"] = shaders[0].title();
      if (const auto stage = verdict.stages[0].stage) json["stage"] = name_of(*stage);
    }
    json["ok"] = verdict.ok;
    return json;
  }

  std::optional<std::string> path_;
  Ledger& ledger_;
  std::string text_;
  TwoLists lists_;
};

}  // namespace

Json defines_json(const Variants& variants, std::size_t variant) {
  Json defines = Json::object();
  for (const MacroOption& macro : variants.macros(variant)) {
    if (macro.value) defines[macro.name] = *macro.value;
  }
  return defines;
}

void add_reflection(Json& json, const Reflection& reflection) {
  json["attributes"] = list_of(reflection.attributes, attribute_json);
  json["uniforms"] = list_of(reflection.uniforms, uniform_json);
  json["blocks"] = list_of(reflection.blocks, block_json);
  json["varyings"] = list_of(reflection.varyings, varying_json);
  json["outputs"] = list_of(reflection.outputs, output_json);
  json["drawParameters"] = list_of(reflection.draw_parameters, draw_parameter_json);
  json["renamed"] = list_of(reflection.renamed, [](const RenamedName& renamed) {
    return Json{{"name", renamed.name}, {"outputName", renamed.output_name}};
  });
  if (reflection.view_count != 0) json["viewCount"] = reflection.view_count;
  if (const auto& pipeline = reflection.pipeline) {
    json["descriptors"] = list_of(reflection.descriptors, descriptor_json);
    json["pipeline"] = {{"entryPoint", pipeline->entry_point},
                        {"frontFace", name_of(pipeline->front_face)},
                        {"needsLastProvokingVertex", pipeline->needs_last_provoking_vertex},
                        {"pushConstantSize", pipeline->push_constant_size},
                        {"deviceFeatures", pipeline->device_features}};
    if (pipeline->target == Target::wgsl) add_webgpu_state(json["pipeline"], *pipeline);
  }
}

std::unique_ptr<Product> make_reflection_json(const Order& order, Ledger& ledger,
                                              FileSystem& system, const Sink& print) {
  return std::make_unique<ReflectionJson>(order, ledger, system, print);
}

std::string variant_index(const Variants& variants, std::span<const std::string> file_names) {
  std::string text = R"({"version": 1, "variants": [)";
  Items items([&](std::string_view part) { text += part; });
  for (std::size_t variant = 0; variant < variants.count(); ++variant) {
    items.add(
        dump({{"defines", defines_json(variants, variant)}, {"output", file_names[variant]}}));
  }
  return text + "]}\n";
}

}  // namespace esslc::project
