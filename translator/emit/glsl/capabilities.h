#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "translator/base/diagnostics.h"
#include "translator/ir/module.h"
#include "translator/target/target.h"
#include "translator/target/text.h"

namespace esslc::glsl {

// What a dialect may have in its core, have by an extension, or lack.
enum class Capability : std::uint8_t {
  basic,  // every dialect has it
  derivatives,
  frag_depth,
  explicit_lod,  // a level in a fragment shader, or gradients
  draw_buffers,
  dual_source,
  multiview,
  clip_distance,
  cull_distance,
  noperspective,
  sample_variables,
  sample_mask_in,
  sample_interpolation,
  conservative_depth,
  external_sampler,
  sampler_3d,
  shadow_sampler,
  locations,
  bit_casts,
  vertex_ids,
  instance_id,
  rectangles,
  multisample_textures,
  coordinate_conventions,
  draw_id,
  base_vertex,
};

struct Support {
  bool is_core = false;
  std::string_view extension;
  bool is_in_webgl = true;

  bool exists() const { return is_core || !extension.empty(); }
};

Support support_of(Capability capability, Dialect dialect);

// Gathers the extensions that an output needs, and reports, once each, what it cannot have.
class Needs {
 public:
  Needs(const ir::Module& module, const TargetRow& target, Diagnostics& diagnostics)
      : module_(module),
        dialect_(*target.dialect),
        keeps_language_(esslc::keeps_language(target, module.version)),
        diagnostics_(diagnostics) {}

  // `construct` is what the user wrote.
  void add(Capability capability, std::string_view construct, Location location) {
    if (!met_.contains(capability)) [[unlikely]] {
      meet(capability, construct, location);
    }
  }

  void refuse(std::string_view construct, Location location);
  void refuse_for_webgl1(std::string_view construct, Location location);
  // The source's own extensions then give the output all that it needs.
  bool keeps_language() const { return keeps_language_; }
  bool has_refused() const { return !refused_.empty(); }

  // WebGL 1's own rules hold for the output, and have not been checked on the input.
  bool descends_to_webgl1() const {
    return dialect_.version == 100 && module_.version != 100 &&
           (module_.profile != Profile::gles || module_.is_desktop());
  }

  void write_directives(Text& text) const;

 private:
  void meet(Capability capability, std::string_view construct, Location location);
  void write_own_directives(Text& text) const;
  bool is_first_refusal(std::string_view construct);

  const ir::Module& module_;
  Dialect dialect_;
  bool keeps_language_;
  Diagnostics& diagnostics_;
  EnumSet<Capability> met_{Capability::basic};
  std::vector<std::string_view> extensions_;
  std::vector<std::string> refused_;
};

}  // namespace esslc::glsl
