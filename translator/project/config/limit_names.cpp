#include "translator/project/config/limit_names.h"

#include <algorithm>
#include <array>

#include "translator/base/format.h"
#include "translator/project/base/problem.h"
#include "translator/project/config/layer.h"

namespace esslc::project {
namespace {

constexpr std::int64_t largest_limit = 1 << 30;

struct NamedLimit {
  std::string_view name;
  int Limits::* member;
};

constexpr auto named_limits = std::to_array<NamedLimit>({
    {"MAX_VERTEX_ATTRIBS", &Limits::max_vertex_attribs},
    {"MAX_VERTEX_UNIFORM_VECTORS", &Limits::max_vertex_uniform_vectors},
    {"MAX_FRAGMENT_UNIFORM_VECTORS", &Limits::max_fragment_uniform_vectors},
    {"MAX_VARYING_VECTORS", &Limits::max_varying_vectors},
    {"MAX_VERTEX_OUTPUT_VECTORS", &Limits::max_vertex_output_vectors},
    {"MAX_FRAGMENT_INPUT_VECTORS", &Limits::max_fragment_input_vectors},
    {"MAX_VERTEX_TEXTURE_IMAGE_UNITS", &Limits::max_vertex_texture_image_units},
    {"MAX_TEXTURE_IMAGE_UNITS", &Limits::max_texture_image_units},
    {"MAX_COMBINED_TEXTURE_IMAGE_UNITS", &Limits::max_combined_texture_image_units},
    {"MAX_DRAW_BUFFERS", &Limits::max_draw_buffers},
    {"MAX_DUAL_SOURCE_DRAW_BUFFERS", &Limits::max_dual_source_draw_buffers},
    {"MAX_VERTEX_UNIFORM_BLOCKS", &Limits::max_vertex_uniform_blocks},
    {"MAX_FRAGMENT_UNIFORM_BLOCKS", &Limits::max_fragment_uniform_blocks},
    {"MAX_UNIFORM_BLOCK_SIZE", &Limits::max_uniform_block_size},
    {"MIN_PROGRAM_TEXEL_OFFSET", &Limits::min_program_texel_offset},
    {"MAX_PROGRAM_TEXEL_OFFSET", &Limits::max_program_texel_offset},
    {"MAX_CLIP_DISTANCES", &Limits::max_clip_distances},
    {"MAX_CULL_DISTANCES", &Limits::max_cull_distances},
    {"MAX_COMBINED_CLIP_AND_CULL_DISTANCES", &Limits::max_combined_clip_and_cull_distances},
    {"MAX_VIEWS", &Limits::max_views},
    {"MAX_SAMPLES", &Limits::max_samples},
});

}  // namespace

std::vector<std::string_view> limit_names() {
  std::vector<std::string_view> names(named_limits.size());
  std::ranges::transform(named_limits, names.begin(), &NamedLimit::name);
  return names;
}

Limits parse_base_limits(std::string_view word) {
  constexpr std::array<std::string_view, 3> names{"desktop", "webgl1", "webgl2"};
  constexpr std::array bases{Limits(), Limits::webgl1_minimum(), Limits::webgl2_minimum()};
  return bases[choose("base", word, names)];
}

void set_limit(Limits& limits, std::string_view name, std::int64_t value) {
  const NamedLimit& limit = named_limits[choose("limit", name, limit_names())];
  const std::int64_t least = name.starts_with("MIN") ? -largest_limit : 0;
  if (value < least || value > least + largest_limit) {
    fail_usage(fmt::format("{} must be from {} to {}", name, least, least + largest_limit));
  }
  limits.*limit.member = static_cast<int>(value);
}

}  // namespace esslc::project
