#pragma once

// Options::attribute_locations, which does what glBindAttribLocation does.

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include <esslc/options.h>

#include "translator/base/diagnostics.h"
#include "translator/ir/module.h"
#include "translator/target/target.h"

namespace esslc::link {

std::optional<std::uint32_t> chosen_location(const Options& options, std::string_view name);

// Whether the output can say where an attribute is. If not, only reflection has the location, and
// the host binds it.
constexpr bool has_attribute_locations(const TargetRow& target) {
  if (!target.dialect) return true;
  // GLSL 1.50 has them by an extension, which a source that keeps its own version does not get.
  const int first_version = target.is_es() ? 300 : target.has_fixed_function ? 330 : 150;
  return target.dialect->version >= first_version;
}

// A vertex shader's input, in any version of GLSL.
struct DeclaredAttribute {
  std::string_view name;
  Location declared_at = Location::none;
  std::uint64_t location_count = 1;
  std::optional<std::uint32_t> own_location;  // from its layout qualifier
  bool is_active = true;
};

// Reports each chosen location that cannot be had, and each name that looks misspelt. Attributes
// that the shader does not read take no location, so names that never meet may share one.
bool check_chosen_locations(std::span<const DeclaredAttribute> attributes, const Options& options,
                            int limit, Diagnostics& diagnostics);

// Gives a vertex shader's attributes their chosen locations, as layout qualifiers would.
// `is_written` is false if the shader is only checked or reflected.
void choose_attribute_locations(ir::Module& vertex, const Options& options, bool is_written,
                                Diagnostics& diagnostics);

}  // namespace esslc::link
