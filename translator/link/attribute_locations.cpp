#include "translator/link/attribute_locations.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "translator/link/interface.h"
#include "translator/link/locations.h"
#include "translator/rules/link.h"
#include "translator/rules/target.h"

namespace esslc::link {
namespace {

struct AttributeClaim {
  const DeclaredAttribute* attribute;
  std::uint64_t first;
  bool is_chosen;

  std::uint64_t end() const { return first + attribute->location_count; }
};

// Two layout qualifiers that overlap are the linker's to report.
void report_overlaps(std::vector<AttributeClaim>& claims, Diagnostics& diagnostics) {
  std::ranges::stable_sort(claims, {}, &AttributeClaim::first);
  const AttributeClaim* furthest = nullptr;
  for (const AttributeClaim& claim : claims) {
    if (furthest != nullptr && claim.first < furthest->end() &&
        (claim.is_chosen || furthest->is_chosen)) {
      diagnostics
          .report(rules::attribute_location_taken, claim.attribute->declared_at,
                  claim.attribute->name, furthest->attribute->name, claim.first)
          .note(furthest->attribute->declared_at, "the other is declared here")
          .help("change `--attribute`, or `attributes` in esslc.toml");
    }
    if (furthest == nullptr || claim.end() > furthest->end()) furthest = &claim;
  }
}

// One list serves many programs, so a name that a shader lacks is no mistake in itself. Nor is one
// of a series, such as uv2 beside uv.
void report_misspelt_names(std::span<const DeclaredAttribute> attributes,
                           std::span<const std::string_view> unplaced, const Options& options,
                           Diagnostics& diagnostics) {
  const auto stem_of = [](std::string_view name) {
    return name.substr(0, name.find_last_not_of("0123456789_") + 1);
  };
  for (const AttributeLocation& chosen : options.attribute_locations) {
    if (std::ranges::count(attributes, chosen.name, &DeclaredAttribute::name) != 0) continue;
    const std::optional<std::string_view> closest = closest_spelling(chosen.name, unplaced);
    if (!closest || stem_of(*closest) == stem_of(chosen.name)) continue;
    diagnostics
        .report(rules::unknown_attribute,
                std::ranges::find(attributes, *closest, &DeclaredAttribute::name)->declared_at,
                chosen.name, *closest)
        .help(
            fmt::format("if the two are different attributes, give `{}` a location too", *closest));
  }
}

// The rest are placed later, perhaps by a driver, and a matrix needs its locations in a row.
void require_room_for_the_rest(const Interface& vertex, const Options& options,
                               Diagnostics& diagnostics) {
  const ir::Module& module = vertex.module;
  const int limit = module.limits.max_vertex_attribs;
  Locations locations;
  std::vector<ir::VariableId> rest;
  for (const ir::VariableId id : vertex.inputs) {
    const ir::Variable& attribute = module[id];
    if (attribute.layout_location >= 0) {
      locations.claim(attribute, attribute.layout_location);
      continue;
    }
    if (!attribute.is_active) continue;
    if (const auto chosen = chosen_location(options, module.text(attribute.name))) {
      locations.claim(attribute, static_cast<int>(*chosen));
    } else {
      rest.push_back(id);
    }
  }
  for (const ir::VariableId id : rest) {
    const ir::Variable& attribute = module[id];
    if (locations.claim_any(attribute) + location_count(attribute.type) <= limit) continue;
    diagnostics.report(rules::too_many_attributes, attribute.location, module.text(attribute.name),
                       limit);
    return;
  }
}

}  // namespace

std::optional<std::uint32_t> chosen_location(const Options& options, std::string_view name) {
  const std::vector<AttributeLocation>& all = options.attribute_locations;
  const auto found = std::ranges::find(all.rbegin(), all.rend(), name, &AttributeLocation::name);
  return found == all.rend() ? std::nullopt : std::optional(found->location);
}

bool check_chosen_locations(std::span<const DeclaredAttribute> attributes, const Options& options,
                            int limit, Diagnostics& diagnostics) {
  const std::uint32_t errors_before = diagnostics.error_count();
  std::vector<AttributeClaim> claims;
  std::vector<std::string_view> unplaced;
  for (const DeclaredAttribute& attribute : attributes) {
    if (attribute.own_location) claims.push_back({&attribute, *attribute.own_location, false});
    if (!attribute.is_active) continue;
    const std::optional<std::uint32_t> chosen = chosen_location(options, attribute.name);
    if (chosen == attribute.own_location) {
      if (!chosen) unplaced.push_back(attribute.name);
    } else if (chosen && attribute.own_location) {
      diagnostics
          .report(rules::attribute_location_disagrees, attribute.declared_at, attribute.name,
                  *chosen)
          .help("make the two agree, or leave one out");
    } else if (chosen) {
      const AttributeClaim& claim = claims.emplace_back(AttributeClaim{&attribute, *chosen, true});
      if (std::cmp_less_equal(claim.end(), limit)) continue;
      diagnostics.report(rules::attribute_past_last_location, attribute.declared_at, attribute.name,
                         claim.end() - 1, limit);
    }
  }
  report_overlaps(claims, diagnostics);
  report_misspelt_names(attributes, unplaced, options, diagnostics);
  return diagnostics.error_count() == errors_before;
}

void choose_attribute_locations(ir::Module& vertex, const Options& options, bool is_written,
                                Diagnostics& diagnostics) {
  if (options.attribute_locations.empty()) return;
  const Interface globals(vertex);
  std::vector<DeclaredAttribute> attributes;
  for (const ir::VariableId id : globals.inputs) {
    const ir::Variable& input = vertex[id];
    DeclaredAttribute& attribute = attributes.emplace_back(
        DeclaredAttribute{vertex.text(input.name),
                          input.location,
                          static_cast<std::uint64_t>(location_count(input.type)),
                          {},
                          input.is_active});
    if (input.layout_location >= 0) attribute.own_location = input.layout_location;
  }
  if (options.draw_id == DrawIdMode::attribute &&
      vertex.active_builtin(BuiltinVariable::draw_id) != ir::VariableId::none) {
    attributes.push_back({options.draw_id_name});
  }
  const int limit = std::min<int>(vertex.limits.max_vertex_attribs, INT16_MAX);
  if (!check_chosen_locations(attributes, options, limit, diagnostics)) return;
  require_room_for_the_rest(globals, options, diagnostics);

  if (!has_attribute_locations(row_of(options.target, vertex.version))) {
    // Of any other target, `unused_options` knows this without the source.
    if (options.target == Target::essl && is_written && !options.reflect) {
      diagnostics.report(
          rules::unused_option, Location::none, "--attribute",
          fmt::format("essl, where that is {}", name_of(dialect_of(vertex.version))));
    }
    return;
  }
  for (const ir::VariableId id : globals.inputs) {
    const std::optional<std::uint32_t> chosen =
        chosen_location(options, vertex.text(vertex[id].name));
    if (chosen && vertex[id].is_active) {
      vertex[id].layout_location = static_cast<std::int16_t>(*chosen);
    }
  }
}

}  // namespace esslc::link
