#include "translator/bridge/glslang/limits.h"

#include <glslang/Public/ResourceLimits.h>

#include <algorithm>
#include <string>
#include <utility>

#include "translator/rules/language.h"
#include "translator/rules/link.h"

namespace esslc::foreign {
namespace {

using Kind = Resource::Kind;
using spirv_cross::SPIRType;
using std::to_string;

// A sum that remembers its largest term, which is the best place to start saving.
struct Tally {
  std::uint64_t sum = 0;
  std::uint64_t largest = 0;
  std::string subject;

  void add(std::uint64_t amount, const std::string& name) {
    sum += amount;
    if (amount > largest) subject = name;
    largest = std::max(largest, amount);
  }
};

// The stages that WebGL lacks have only the limits that are not about one stage.
class StageCount {
 public:
  StageCount(const SpirvModule& module, std::size_t index, const Limits& limits,
             std::vector<Finding>& findings)
      : module_(module), index_(index), limits_(limits), findings_(findings) {}

  // Gives the number of samplers.
  std::uint64_t run() {
    for (const Resource& resource : module_.resources) {
      if (resource.is_active) count(resource);
    }
    const bool is_vertex = module_.stage == Stage::vertex;
    if (!is_vertex && module_.stage != Stage::fragment) return samplers_.sum;
    const std::string stage = is_vertex ? "vertex" : "fragment";
    check(rules::too_many_uniforms, stage, vectors_,
          is_vertex ? limits_.max_vertex_uniform_vectors : limits_.max_fragment_uniform_vectors);
    check(rules::too_many_uniform_blocks, stage, blocks_,
          is_vertex ? limits_.max_vertex_uniform_blocks : limits_.max_fragment_uniform_blocks);
    const bool fits =
        check(rules::too_many_samplers, stage + " shader", samplers_,
              is_vertex ? limits_.max_vertex_texture_image_units : limits_.max_texture_image_units);
    return fits ? samplers_.sum : 0;
  }

 private:
  void count(const Resource& resource) {
    const SPIRType& type = module_.type_of(resource);
    if (resource.is_in_or_out()) {
      count_in_or_out(resource);
    } else if (resource.name == loose_block_name) {
      count_loose_uniforms(resource);
    } else if (resource.kind == Kind::uniform_block) {
      blocks_.add(module_.element_count(type), resource.name);
      const std::size_t size = module_.compiler.get_declared_struct_size(type);
      if (std::cmp_greater(size, limits_.max_uniform_block_size)) {
        add(rules::uniform_block_too_large, resource.name,
            {resource.name, to_string(size), to_string(limits_.max_uniform_block_size)});
      }
    } else if (type.basetype == SPIRType::SampledImage ||
               (type.basetype == SPIRType::Image && !module_.is_storage_image(resource))) {
      samplers_.add(module_.element_count(type), resource.name);
    }
  }

  // The block holds those of every stage.
  void count_loose_uniforms(const Resource& block) {
    const spirv_cross::Compiler& compiler = module_.compiler;
    const SPIRType& type = compiler.get_type(block.ids.base_type_id);
    for (const spirv_cross::BufferRange& used : compiler.get_active_buffer_ranges(block.ids.id)) {
      vectors_.add(module_.location_count(compiler.get_type(type.member_types[used.index])),
                   compiler.get_member_name(type.self, used.index));
    }
  }

  void count_in_or_out(const Resource& resource) {
    const bool is_input = resource.kind == Kind::input;
    const std::string& name = resource.name;
    if (module_.stage == Stage::vertex && is_input) {
      if (overflows(resource, attributes_, limits_.max_vertex_attribs)) {
        add(rules::too_many_attributes, name, {name, to_string(limits_.max_vertex_attribs)});
      }
    } else if (module_.stage == Stage::fragment && !is_input) {
      const bool is_second_source =
          module_.compiler.get_decoration(resource.ids.id, spv::DecorationIndex) != 0;
      const int limit =
          is_second_source ? limits_.max_dual_source_draw_buffers : limits_.max_draw_buffers;
      if (overflows(resource, is_second_source ? second_colours_ : colours_, limit)) {
        add(rules::location_limit, name, {name, to_string(limit), "draw buffers"});
      }
    } else if (module_.stage == Stage::vertex || module_.stage == Stage::fragment) {
      const int limit =
          is_input ? std::min(limits_.max_fragment_input_vectors, limits_.max_varying_vectors)
                   : limits_.max_vertex_output_vectors;
      if (overflows(resource, varyings_, limit, true)) {
        add(rules::too_many_varyings, name, {name, to_string(limit)});
      }
    }
  }

  // Whether this is the first variable not to fit. A driver packs the varyings that have no
  // location, so `components` counts in quarters of one.
  bool overflows(const Resource& resource, std::uint64_t& components, int limit,
                 bool is_packed = false) const {
    const SPIRType& type = module_.type_of(resource);
    const std::uint64_t locations = module_.location_count(resource);
    const std::uint64_t room = static_cast<std::uint64_t>(std::max(limit, 0)) * 4;
    if (components > room) return false;
    if (resource.location) {
      components = std::max(components, (*resource.location + locations) * 4);
    } else {
      const bool is_narrow = is_packed && type.basetype != SPIRType::Struct && type.width <= 32;
      components += locations * (is_narrow ? type.vecsize : 4);
    }
    return components > room;
  }

  bool check(const Rule& rule, const std::string& whose, const Tally& tally, int limit) {
    if (tally.sum == 0 || std::cmp_less_equal(tally.sum, limit)) return true;
    add(rule, tally.subject, {whose, to_string(tally.sum), to_string(limit)});
    return false;
  }

  void add(const Rule& rule, const std::string& subject, std::array<std::string, 4> arguments) {
    findings_.push_back({&rule, index_, subject, std::move(arguments)});
  }

  const SpirvModule& module_;
  std::size_t index_;
  const Limits& limits_;
  std::vector<Finding>& findings_;
  Tally vectors_;
  Tally samplers_;
  Tally blocks_;
  std::uint64_t attributes_ = 0;
  std::uint64_t varyings_ = 0;
  std::uint64_t colours_ = 0;
  std::uint64_t second_colours_ = 0;
};

}  // namespace

TBuiltInResource glslang_limits(const std::optional<Limits>& limits) {
  TBuiltInResource own = *GetDefaultResources();
  if (!limits) return own;
  const auto components = [](int vectors) { return std::min(vectors, 1 << 28) * 4; };
  own.maxVertexAttribs = limits->max_vertex_attribs;
  own.maxVertexUniformVectors = limits->max_vertex_uniform_vectors;
  own.maxVertexUniformComponents = components(limits->max_vertex_uniform_vectors);
  own.maxFragmentUniformVectors = limits->max_fragment_uniform_vectors;
  own.maxFragmentUniformComponents = components(limits->max_fragment_uniform_vectors);
  own.maxVaryingVectors = limits->max_varying_vectors;
  own.maxVaryingFloats = own.maxVaryingComponents = components(limits->max_varying_vectors);
  own.maxVertexOutputVectors = limits->max_vertex_output_vectors;
  own.maxVertexOutputComponents = components(limits->max_vertex_output_vectors);
  own.maxFragmentInputVectors = limits->max_fragment_input_vectors;
  own.maxFragmentInputComponents = components(limits->max_fragment_input_vectors);
  own.maxVertexTextureImageUnits = limits->max_vertex_texture_image_units;
  own.maxTextureImageUnits = limits->max_texture_image_units;
  own.maxCombinedTextureImageUnits = limits->max_combined_texture_image_units;
  own.maxDrawBuffers = limits->max_draw_buffers;
  own.maxDualSourceDrawBuffersEXT = limits->max_dual_source_draw_buffers;
  own.minProgramTexelOffset = limits->min_program_texel_offset;
  own.maxProgramTexelOffset = limits->max_program_texel_offset;
  own.maxClipDistances = limits->max_clip_distances;
  own.maxCullDistances = limits->max_cull_distances;
  own.maxCombinedClipAndCullDistances = limits->max_combined_clip_and_cull_distances;
  own.maxSamples = limits->max_samples;
  return own;
}

void count_resources(const std::deque<SpirvModule>& modules, const Limits& limits,
                     std::vector<Finding>& findings) {
  std::uint64_t samplers = 0;
  for (std::size_t i = 0; i < modules.size(); ++i) {
    samplers += StageCount(modules[i], i, limits, findings).run();
  }
  if (samplers != 0 && std::cmp_greater(samplers, limits.max_combined_texture_image_units)) {
    findings.push_back({.rule = &rules::too_many_samplers,
                        .stage = modules.size() - 1,
                        .arguments = {"program", to_string(samplers),
                                      to_string(limits.max_combined_texture_image_units)}});
  }
}

}  // namespace esslc::foreign
