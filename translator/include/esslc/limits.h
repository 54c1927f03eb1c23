#pragma once

namespace esslc {

// What the GPU offers. The defaults are those of a desktop browser.
struct Limits {
  int max_vertex_attribs = 16;
  int max_vertex_uniform_vectors = 4096;
  int max_fragment_uniform_vectors = 4096;
  int max_varying_vectors = 31;
  int max_vertex_output_vectors = 32;
  int max_fragment_input_vectors = 32;
  int max_vertex_texture_image_units = 32;
  int max_texture_image_units = 32;
  int max_combined_texture_image_units = 64;
  int max_draw_buffers = 8;
  int max_dual_source_draw_buffers = 1;
  int max_vertex_uniform_blocks = 14;
  int max_fragment_uniform_blocks = 14;
  int max_uniform_block_size = 65536;
  int min_program_texel_offset = -8;
  int max_program_texel_offset = 7;
  int max_clip_distances = 8;
  int max_cull_distances = 8;
  int max_combined_clip_and_cull_distances = 16;
  int max_views = 4;
  int max_samples = 4;

  bool operator==(const Limits&) const = default;

  // The least that WebGL 1 promises. What it lacks is as in webgl2_minimum.
  static constexpr Limits webgl1_minimum() {
    Limits limits = webgl2_minimum();
    limits.max_vertex_attribs = 8;
    limits.max_vertex_uniform_vectors = 128;
    limits.max_fragment_uniform_vectors = 16;
    limits.max_varying_vectors = 8;
    limits.max_vertex_texture_image_units = 0;
    limits.max_texture_image_units = 8;
    limits.max_combined_texture_image_units = 8;
    return limits;
  }

  // The least that WebGL 2 and its extensions promise.
  static constexpr Limits webgl2_minimum() {
    Limits limits;
    limits.max_vertex_uniform_vectors = 256;
    limits.max_fragment_uniform_vectors = 224;
    limits.max_varying_vectors = 15;
    limits.max_vertex_output_vectors = 16;
    limits.max_fragment_input_vectors = 15;
    limits.max_vertex_texture_image_units = 16;
    limits.max_texture_image_units = 16;
    limits.max_combined_texture_image_units = 32;
    limits.max_draw_buffers = 4;
    limits.max_vertex_uniform_blocks = 12;
    limits.max_fragment_uniform_blocks = 12;
    limits.max_uniform_block_size = 16384;
    limits.max_combined_clip_and_cull_distances = 8;
    limits.max_views = 2;
    return limits;
  }
};

}  // namespace esslc
