#include "translator/bridge/foreign/common_subset.h"

#include <algorithm>
#include <vector>

#include "translator/bridge/foreign/minify.h"
#include "translator/bridge/foreign/vulkan.h"

namespace esslc::foreign {
namespace {

bool is_common_builtin(Spelling name) {
  return name.is_one_of("gl_Position", "gl_PointSize", "gl_ClipDistance", "gl_VertexID",
                        "gl_InstanceID", "gl_FragCoord", "gl_FrontFacing", "gl_PointCoord",
                        "gl_FragDepth", "gl_NumWorkGroups", "gl_WorkGroupSize", "gl_WorkGroupID",
                        "gl_LocalInvocationID", "gl_GlobalInvocationID", "gl_LocalInvocationIndex");
}

// Old look-ups such as texture2D and shadow1D, and Vulkan's types such as utextureCube.
bool names_texture_shape(std::string_view name) {
  for (const std::string_view stem : {"texture", "itexture", "utexture", "shadow"}) {
    if (!name.starts_with(stem) || name.size() == stem.size()) continue;
    const std::string_view shape = name.substr(stem.size());
    return (is_digit(shape.front()) && shape.substr(1).starts_with('D')) ||
           shape.starts_with("Cube") || shape.starts_with("Buffer");
  }
  return false;
}

// Whether only one API has the name, or the port rewrites it in a way that may hide an error.
bool depends_on_api(Spelling name) {
  if (name.starts_with("gl_")) return !is_common_builtin(name);
  return name.is_one_of("attribute", "varying", "atomic_uint", "ftransform", "noise1", "noise2",
                        "noise3", "noise4", "interpolateAtOffset") ||
         name.starts_with("atomicCounter") || name.starts_with("spirv_") ||
         name.find("subpass") <= 1 || names_texture_shape(name);
}

// Only OpenGL bounds a sampler's binding. Every device has this many units.
bool is_low_binding(const Declarations& declarations, std::size_t qualifier) {
  constexpr std::uint32_t units = 32;
  const std::size_t end = declarations.shader.end_of_expression(qualifier);
  return declarations.plain_integer(qualifier + 2, end).value_or(units) < units;
}

bool has_common_layouts(const Declarations& declarations) {
  const Shader& shader = declarations.shader;
  for (const std::size_t layout : shader.find_all("layout")) {
    for (std::size_t i = layout + 2; i < shader.closer_of(layout + 1);
         i = shader.end_of_expression(i) + 1) {
      const bool is_common =
          shader[i] == "binding"
              ? is_low_binding(declarations, i)
              : shader[i].is_one_of("location", "std140", "std430", "row_major", "column_major",
                                    "local_size_x", "local_size_y", "local_size_z", "rgba8",
                                    "rgba16f", "rgba32f", "r32f", "r32i", "r32ui");
      if (!is_common) return false;
    }
  }
  return true;
}

// The port calls `main` from a new one, which would let any signature pass.
bool has_plain_main(const Shader& shader) {
  const std::vector<std::size_t> uses = shader.find_all("main");
  if (uses.size() != 1 || shader.start_of_declaration(uses[0]) + 1 != uses[0]) return false;
  return shader[uses[0] - 1] == "void" && shader[uses[0] + 1] == "(" &&
         shader[uses[0] + (shader[uses[0] + 2] == "void" ? 3 : 2)] == ")";
}

// A loose uniform becomes a member of a block, which glslang holds to fewer rules than a variable.
bool is_plain_uniform(const Declarations& declarations, const Declaration& uniform) {
  const Shader& shader = declarations.shader;
  const bool is_opaque =
      shader[uniform.type].find("sampler") <= 1 || shader[uniform.type].find("image") <= 1;
  if (declarations.has_qualifier(uniform, "layout") && !(is_opaque && uniform.lengths.empty())) {
    return false;
  }
  const auto is_unsized = [&](std::size_t opener) { return shader[opener + 1] == "]"; };
  return !uniform.initialiser && std::ranges::none_of(uniform.lengths, is_unsized) &&
         !(shader.is_es && may_be_builtin_function(shader[uniform.name]));
}

bool is_loose_uniform(const Declarations& declarations, const Declaration& declared) {
  return declared.kind == Declaration::Kind::variable && declared.is_global &&
         (declared.structure == nullptr || declared.structure->kind != Declaration::Kind::block) &&
         declarations.has_qualifier(declared, "uniform");
}

// Whether its name is in the global scope, as those of a block's members may be.
bool may_be_global(const Declaration& declared) {
  return declared.is_global ||
         (declared.owner != nullptr && declared.owner->kind == Declaration::Kind::block);
}

bool has_common_declarations(const Declarations& declarations) {
  const Shader& shader = declarations.shader;
  std::vector<int> global_counts(shader.word_limit());
  for (const Declaration& declared : declarations.all()) {
    const Spelling name = shader[declared.name];
    if (name.starts_with("gl_") || is_modern_lookup(name)) return false;
    if (may_be_global(declared)) ++global_counts[index_of(shader.word(declared.name))];
  }
  return std::ranges::all_of(declarations.all(), [&](const Declaration& declared) {
    return !is_loose_uniform(declarations, declared) ||
           (global_counts[index_of(shader.word(declared.name))] == 1 &&
            is_plain_uniform(declarations, declared));
  });
}

// Each loose uniform of `first` is unknown to `second`, or a loose uniform of the same type there.
bool shares_uniforms_plainly(const Declarations& first, const Declarations& second) {
  return std::ranges::all_of(first.all(), [&](const Declaration& own) {
    if (!is_loose_uniform(first, own) || !second.shader.has(first.shader[own.name])) return true;
    const Declaration* other = second.find_global(first.shader[own.name]);
    // In ESSL the precisions must match too, which glslang does not ask of a block's members.
    return other != nullptr && !first.shader.is_es && own.structure == nullptr &&
           is_loose_uniform(second, *other) &&
           first.shader.text_of(own.start, own.end - 1) ==
               second.shader.text_of(other->start, other->end - 1);
  });
}

}  // namespace

bool is_in_common_subset(const Declarations& stage) {
  const Shader& shader = stage.shader;
  const bool is_rasterised = shader.stage <= Stage::fragment;
  const bool is_recent = shader.version >= (shader.is_es ? 310 : 330);
  return (is_rasterised || shader.stage == Stage::compute) && is_recent &&
         !shader.version_line().ends_with("compatibility") && shader.directives().empty() &&
         has_plain_main(shader) && std::ranges::none_of(shader.words(), depends_on_api) &&
         has_common_layouts(stage) && has_common_declarations(stage);
}

bool link_alike(const Declarations& first, const Declarations& second) {
  return shares_uniforms_plainly(first, second) && shares_uniforms_plainly(second, first);
}

}  // namespace esslc::foreign
