#include "translator/bridge/foreign/attributes.h"

#include <algorithm>
#include <limits>
#include <string>
#include <vector>

#include "translator/base/format.h"
#include "translator/link/attribute_locations.h"
#include "translator/link/data_type.h"

namespace esslc::foreign {
namespace {

constexpr std::uint32_t unknown_location = std::numeric_limits<std::uint32_t>::max();

std::vector<const Declaration*> attributes_of(const Declarations& declarations) {
  std::vector<const Declaration*> attributes;
  if (declarations.shader.stage != Stage::vertex) return attributes;
  for (const Declaration& each : declarations.all()) {
    if (each.is_global && each.kind == Declaration::Kind::variable &&
        (declarations.has_qualifier(each, "in") || declarations.has_qualifier(each, "attribute"))) {
      attributes.push_back(&each);
    }
  }
  return attributes;
}

// A length that only glslang can work out counts as 1.
std::uint64_t locations_taken_by(const Declaration& attribute, const Declarations& declarations) {
  const DataType type = link::data_type_of(declarations.shader[attribute.type]);
  const bool is_wide =
      type.rows > 2 && (type.scalar == ScalarType::float64 || type.scalar >= ScalarType::int64);
  std::uint64_t count = std::uint64_t{type.columns} * (is_wide ? 2 : 1);
  for (const std::size_t bracket : attribute.lengths) {
    count *=
        declarations.plain_integer(bracket + 1, declarations.shader.closer_of(bracket)).value_or(1);
    count = std::min<std::uint64_t>(count, unknown_location);
  }
  return count;
}

std::optional<std::uint32_t> own_location_of(const Declaration& attribute,
                                             const Declarations& declarations) {
  const std::optional<std::size_t> word = declarations.find_layout(attribute, "location");
  if (!word) return std::nullopt;
  return declarations.plain_integer(*word + 2, declarations.shader.end_of_expression(*word))
      .value_or(unknown_location);
}

}  // namespace

bool text_has_locations(const Shader& shader, Target target) {
  return shader.is_es || row_of(target).dialect.value_or(Dialect{shader.version}).version >= 330;
}

void check_attribute_locations(const Declarations& declarations, const Options& options,
                               bool adds_draw_id, Diagnostics& diagnostics) {
  if (options.attribute_locations.empty()) return;
  const Shader& shader = declarations.shader;
  std::vector<link::DeclaredAttribute> attributes;
  for (const Declaration* each : attributes_of(declarations)) {
    const std::optional<std::uint32_t> own = own_location_of(*each, declarations);
    // Where its location is not known, it is in the way of nothing.
    const std::uint64_t count =
        own == unknown_location ? 0 : locations_taken_by(*each, declarations);
    attributes.push_back(
        {shader[each->name], shader.location(each->name), count, own, each->is_used});
  }
  if (adds_draw_id) attributes.push_back({options.draw_id_name});
  const Limits limits = options.minimum_limits ? Limits::webgl2_minimum() : options.limits;
  link::check_chosen_locations(attributes, options, limits.max_vertex_attribs, diagnostics);
}

void write_attribute_locations(Rewrite& rewrite, const Options& options) {
  if (options.attribute_locations.empty()) return;
  const Shader& shader = rewrite.shader;
  if (shader.stage == Stage::vertex && !shader.is_es && shader.version < 330) {
    rewrite.add_directives("#extension GL_ARB_explicit_attrib_location : enable\n");
  }
  std::string specifier;  // the qualifiers and the type, which the names after a comma share
  for (const Declaration* each : attributes_of(rewrite.declarations)) {
    if (rewrite.declarations.find_layout(*each, "location")) continue;
    const std::optional<std::uint32_t> chosen = link::chosen_location(options, shader[each->name]);
    const std::string layout =
        chosen && each->is_used ? fmt::format("layout(location = {}) ", *chosen) : "";
    if (shader[each->name - 1] == ",") {
      rewrite.replace(each->name - 1, fmt::format("; {}{}", layout, specifier));
      continue;
    }
    specifier.clear();
    for (std::size_t i = each->start; i < each->name; ++i) {
      if (shader[i] == "attribute") rewrite.replace(i, "in");
      specifier += rewrite.spelling(i) + ' ';
    }
    rewrite.surround(each->start, each->start, layout, "");
  }
}

}  // namespace esslc::foreign
