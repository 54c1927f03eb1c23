#include "translator/bridge/cross.h"

#include <spirv_hlsl.hpp>
#include <spirv_msl.hpp>
#include <spirv_parser.hpp>

#include <algorithm>
#include <tuple>
#include <vector>

#include "translator/bridge/reserved.h"

namespace esslc {
namespace {

using spirv_cross::CompilerHLSL;
using spirv_cross::CompilerMSL;
using spirv_cross::ParsedIR;
using spirv_cross::Resource;

ParsedIR parse(std::span<const std::uint32_t> spirv) {
  spirv_cross::Parser parser(spirv.data(), spirv.size());
  parser.parse();
  return std::move(parser.get_parsed_ir());
}

void rename_reserved(ParsedIR& ir, Target target) {
  for (auto& [id, meta] : ir.meta) {
    if (std::uint32_t{id} != ir.default_entry_point)
      rename_if_reserved(meta.decoration.alias, target);
    for (auto& member : meta.members) rename_if_reserved(member.alias, target);
  }
}

// Gives the resources consecutive slots from 0, and returns the first that is free.
std::uint32_t renumber(spirv_cross::Compiler& compiler,
                       std::initializer_list<const spirv_cross::SmallVector<Resource>*> lists) {
  std::vector<std::tuple<std::uint32_t, std::uint32_t, const Resource*>> in_order;
  for (const auto* list : lists) {
    for (const Resource& resource : *list) {
      in_order.emplace_back(compiler.get_decoration(resource.id, spv::DecorationDescriptorSet),
                            compiler.get_decoration(resource.id, spv::DecorationBinding),
                            &resource);
    }
  }
  std::ranges::sort(in_order);
  std::uint32_t slot = 0;
  for (const auto& [set, binding, resource] : in_order) {
    compiler.set_decoration(resource->id, spv::DecorationDescriptorSet, 0);
    compiler.set_decoration(resource->id, spv::DecorationBinding, slot);
    const auto& lengths = compiler.get_type(resource->type_id).array;
    slot += lengths.empty() ? 1 : std::max(lengths.front(), 1U);
  }
  return slot;
}

void renumber_slots(spirv_cross::Compiler& compiler, const CrossOptions& options) {
  const spirv_cross::ShaderResources all = compiler.get_shader_resources();
  std::uint32_t free_buffer = 0;
  // Direct3D counts storage buffers with textures; Metal counts them with buffers.
  if (options.target == Target::hlsl) {
    free_buffer = renumber(compiler, {&all.uniform_buffers});
    renumber(compiler, {&all.sampled_images, &all.separate_images, &all.separate_samplers,
                        &all.subpass_inputs, &all.storage_images, &all.storage_buffers});
  } else {
    free_buffer = renumber(compiler, {&all.uniform_buffers, &all.storage_buffers});
    renumber(compiler, {&all.sampled_images, &all.separate_images, &all.separate_samplers,
                        &all.subpass_inputs, &all.storage_images});
  }
  for (const Resource& constants : all.push_constant_buffers) {
    compiler.set_decoration(constants.id, spv::DecorationBinding,
                            options.push_constant_slot.value_or(free_buffer));
  }
}

std::string compile(spirv_cross::CompilerGLSL& compiler, const CrossOptions& options) {
  if (options.renumbers_slots) renumber_slots(compiler, options);
  auto common = compiler.get_common_options();
  common.vertex.fixup_clipspace = options.converts_depth;
  common.vertex.flip_vert_y = options.negates_y;
  compiler.set_common_options(common);
  return compiler.compile();
}

std::string to_hlsl(ParsedIR ir, const CrossOptions& options) {
  CompilerHLSL compiler(std::move(ir));
  CompilerHLSL::Options hlsl;
  hlsl.shader_model = 50;
  hlsl.point_size_compat = true;
  hlsl.flatten_matrix_vertex_input_semantics = true;
  compiler.set_hlsl_options(hlsl);
  return compile(compiler, options);
}

std::string to_msl(ParsedIR ir, const CrossOptions& options) {
  CompilerMSL compiler(std::move(ir));
  CompilerMSL::Options msl;
  msl.set_msl_version(2, 3);  // the first that has interpolateAtCentroid and its kin
  msl.enable_decoration_binding = true;
  compiler.set_msl_options(msl);
  return compile(compiler, options);
}

}  // namespace

CrossCompiled cross_compile(std::span<const std::uint32_t> spirv, const CrossOptions& options) {
  try {
    ParsedIR ir = parse(spirv);
    rename_reserved(ir, options.target);
    return {.text = options.target == Target::hlsl ? to_hlsl(std::move(ir), options)
                                                   : to_msl(std::move(ir), options)};
  } catch (const spirv_cross::CompilerError& refusal) {
    return {.error = refusal.what()};
  }
}

}  // namespace esslc
