#include "translator/bridge/glslang/module.h"

#include <algorithm>
#include <string_view>
#include <unordered_set>
#include <utility>

#include "translator/base/format.h"
#include "translator/bridge/cross_bounds.h"

namespace esslc::foreign {
namespace {

using spirv_cross::SPIRType;
using Kind = Resource::Kind;

void check_at_most(std::uint32_t amount, std::uint32_t limit, std::string_view what) {
  if (amount > limit) {
    throw spirv_cross::CompilerError(fmt::format("it has more than {} {}", limit, what));
  }
}

void decorate(const Resource& resource, std::vector<std::uint32_t>& words) {
  const auto add = [&](spv::Decoration decoration, std::uint32_t value) {
    words.insert(words.end(), {4U << spv::WordCountShift | spv::OpDecorate, resource.ids.id,
                               static_cast<std::uint32_t>(decoration), value});
  };
  if (resource.location) add(spv::DecorationLocation, *resource.location);
  if (!resource.binding) return;
  add(spv::DecorationDescriptorSet, resource.binding->slot ? 0 : resource.binding->set);
  add(spv::DecorationBinding, resource.binding->slot.value_or(resource.binding->binding));
}

bool is_shadow_look_up(spv::Op op) {
  return op == spv::OpImageSampleDrefImplicitLod || op == spv::OpImageSampleDrefExplicitLod ||
         op == spv::OpImageSampleProjDrefImplicitLod || op == spv::OpImageSampleProjDrefExplicitLod;
}

bool is_constant_zero(const Inspector& compiler, std::uint32_t id) {
  const auto* constant = compiler.maybe_get<spirv_cross::SPIRConstant>(id);
  return constant != nullptr && constant->constant_is_null();
}

bool is_placement(std::uint32_t decoration) {
  return decoration == spv::DecorationLocation || decoration == spv::DecorationDescriptorSet ||
         decoration == spv::DecorationBinding;
}

}  // namespace

SpirvModule::SpirvModule(const GlslangStage& source, std::vector<std::uint32_t> words)
    : stage(source.stage), compiler(words), words_(std::move(words)) {
  if (const std::string excess = measure_effort(words_).excess; !excess.empty()) {
    throw spirv_cross::CompilerError(excess);
  }
  const spirv_cross::ShaderResources all = compiler.get_shader_resources();
  const auto add_all = [&](Kind kind, const auto&... lists) {
    (std::ranges::for_each(lists, [&](const spirv_cross::Resource& ids) { add(kind, ids); }), ...);
  };
  add_all(Kind::input, all.stage_inputs);
  add_all(Kind::output, all.stage_outputs);
  add_all(Kind::uniform_block, all.uniform_buffers);
  add_all(Kind::storage_block, all.storage_buffers);
  add_all(Kind::push_constants, all.push_constant_buffers);
  add_all(Kind::opaque, all.sampled_images, all.separate_images, all.separate_samplers,
          all.storage_images, all.subpass_inputs, all.acceleration_structures);

  const auto active = compiler.get_active_interface_variables();
  // Push constants take their room even if nothing reads them.
  for (Resource& resource : resources) {
    resource.is_active = active.contains(resource.ids.id) || resource.kind == Kind::push_constants;
  }
  std::ranges::sort(resources, {}, [&](const Resource& resource) {
    return std::pair(source.place_of(resource.name), std::uint32_t{resource.ids.id});
  });
}

void SpirvModule::add(Kind kind, const spirv_cross::Resource& ids) {
  const bool is_block = compiler.has_decoration(ids.base_type_id, spv::DecorationBlock);
  Resource& resource = resources.emplace_back(
      Resource{kind, ids, is_block ? compiler.get_name(ids.base_type_id) : ids.name});
  if (compiler.has_decoration(ids.id, spv::DecorationLocation)) {
    resource.location = compiler.get_decoration(ids.id, spv::DecorationLocation);
  }
  if (resource.is_in_or_out()) {
    check_at_most(location_count(resource), 1024, "locations in one variable");
  } else {
    check_at_most(element_count(type_of(resource)), 1U << 20U, "descriptors in one array");
  }
  const std::uint32_t binding = compiler.get_decoration(ids.id, spv::DecorationBinding);
  resource.has_given_binding = binding >= given_binding_shift;
  if (resource.has_given_binding) {
    resource.binding = Binding{compiler.get_decoration(ids.id, spv::DecorationDescriptorSet),
                               binding - given_binding_shift};
  }
}

std::vector<std::uint32_t> SpirvModule::redecorated() const {
  std::unordered_set<std::uint32_t> ids;
  std::vector<std::uint32_t> decorations;
  for (const Resource& resource : resources) {
    ids.insert(resource.ids.id);
    decorate(resource, decorations);
  }

  std::vector<std::uint32_t> words(words_.begin(), words_.begin() + spirv_header_size);
  for_each_instruction(words_, [&](spv::Op op, SpirvWords instruction) {
    // Decorations end where the types begin.
    if (op >= spv::OpTypeVoid && op <= spv::OpTypeForwardPointer) {
      words.insert(words.end(), decorations.begin(), decorations.end());
      decorations.clear();
    }
    if (op != spv::OpDecorate || !ids.contains(instruction[1]) || !is_placement(instruction[2])) {
      words.insert(words.end(), instruction.begin(), instruction.end());
    }
  });
  return words;
}

bool SpirvModule::chooses_shadow_level() const {
  const auto is_zero = [this](std::uint32_t id) { return is_constant_zero(compiler, id); };
  bool chooses = false;
  for_each_instruction(words_, [&](spv::Op op, SpirvWords instruction) {
    constexpr std::size_t mask_word = 6;
    if (!is_shadow_look_up(op) || instruction.size() <= mask_word) return;
    // These three come before any other operand, and exclude each other.
    const std::uint32_t mask = instruction[mask_word];
    std::size_t count =
        (mask & (spv::ImageOperandsBiasMask | spv::ImageOperandsLodMask)) != 0 ? 1 : 0;
    if ((mask & spv::ImageOperandsGradMask) != 0) count = 2;
    chooses |= !std::ranges::all_of(instruction.subspan(mask_word + 1, count), is_zero);
  });
  return chooses;
}

bool SpirvModule::has_builtin(spv::BuiltIn builtin) const {
  bool has = false;
  for_each_instruction(words_, [&](spv::Op op, SpirvWords instruction) {
    has |= op == spv::OpDecorate && instruction[2] == spv::DecorationBuiltIn &&
           instruction[3] == static_cast<std::uint32_t>(builtin);
  });
  return has;
}

std::uint32_t SpirvModule::length_of(const SPIRType& type, std::size_t dimension) const {
  return type.array_size_literal[dimension] ? type.array[dimension]
                                            : compiler.evaluate_constant_u32(type.array[dimension]);
}

std::uint32_t SpirvModule::element_count(const SPIRType& type) const {
  std::uint32_t count = 1;
  for (std::size_t i = 0; i < type.array.size(); ++i) count *= std::max(length_of(type, i), 1U);
  return count;
}

bool SpirvModule::is_storage_image(const Resource& resource) const {
  const SPIRType& type = type_of(resource);
  return type.basetype == SPIRType::Image && type.image.sampled == 2 &&
         type.image.dim != spv::DimSubpassData;
}

std::uint32_t SpirvModule::location_count(const SPIRType& type) const {
  std::uint32_t each = 0;
  if (type.basetype == SPIRType::Struct && !is_reference(type)) {
    for (const spirv_cross::TypeID id : type.member_types) {
      each += location_count(compiler.get_type(id));
    }
  } else {
    each = type.columns * (type.width * type.vecsize > 128 ? 2 : 1);
  }
  return each * element_count(type);
}

std::uint32_t SpirvModule::location_count(const Resource& resource) const {
  const SPIRType& type = type_of(resource);
  const auto has = [&](spv::Decoration decoration) {
    return compiler.has_decoration(resource.ids.id, decoration) ||
           compiler.has_member_decoration(type.self, 0, decoration);
  };
  const bool has_several_vertices =
      stage == Stage::tess_control || has(spv::DecorationPerVertexKHR) ||
      (resource.kind == Kind::input ? stage == Stage::tess_evaluation || stage == Stage::geometry
                                    : stage == Stage::mesh);
  const bool is_by_vertex =
      has_several_vertices && !type.array.empty() && !has(spv::DecorationPatch);
  return location_count(type) /
         (is_by_vertex ? std::max(length_of(type, type.array.size() - 1), 1U) : 1);
}

void gather(std::deque<SpirvModule>& modules, std::size_t stage, Kind kind,
            std::vector<Member>& members) {
  for (Resource& resource : modules[stage].resources) {
    if (resource.kind == kind) members.push_back({stage, &modules[stage], &resource});
  }
}

}  // namespace esslc::foreign
