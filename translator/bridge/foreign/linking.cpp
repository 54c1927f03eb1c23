#include "translator/bridge/foreign/linking.h"

#include <algorithm>
#include <limits>
#include <map>
#include <set>
#include <vector>

#include "translator/link/link.h"
#include "translator/rules/foreign.h"
#include "translator/rules/link.h"

namespace esslc::foreign {
namespace {

using Kind = Declaration::Kind;

bool is_classic_pair(const Shader& earlier, const Shader& later) {
  return earlier.stage == Stage::vertex && later.stage == Stage::fragment;
}

bool can_follow(Stage earlier, Stage later) {
  switch (later) {
    case Stage::fragment: return earlier != Stage::tess_control && earlier != Stage::task;
    case Stage::geometry: return earlier != Stage::tess_control;
    case Stage::tess_control:
    case Stage::tess_evaluation: return true;
    case Stage::mesh: return earlier == Stage::task;
    default: return earlier >= Stage::ray_generation;
  }
}

// A stage's own inputs or outputs. A block stands for its instance, since it is matched by its
// name.
std::vector<const Declaration*> varyings_of(const Declarations& declarations,
                                            std::string_view storage) {
  const bool has_old_storage = (declarations.shader.stage == Stage::fragment) == (storage == "in");
  std::vector<const Declaration*> varyings;
  for (const Declaration& each : declarations.all()) {
    const bool is_instance = each.structure != nullptr && each.structure->kind == Kind::block;
    if (!each.is_global || (each.kind != Kind::block && each.kind != Kind::variable) ||
        is_instance || declarations.shader[each.name].starts_with("gl_")) {
      continue;
    }
    if (declarations.has_qualifier(each, storage) ||
        (has_old_storage && declarations.has_qualifier(each, "varying"))) {
      varyings.push_back(&each);
    }
  }
  return varyings;
}

struct GivenLocation {
  bool is_given = false;
  std::optional<std::uint32_t> first;  // if it is a plain number
};

GivenLocation location_of(const Declarations& declarations, const Declaration& varying) {
  const std::optional<std::size_t> word = declarations.find_layout(varying, "location");
  if (word) {
    return {true,
            declarations.plain_integer(*word + 2, declarations.shader.end_of_expression(*word))};
  }
  return {!varying.members.empty() && declarations.find_layout(*varying.members[0], "location")};
}

// What a stage writes, by name and by location.
class Outputs {
 public:
  explicit Outputs(const Declarations& producer) {
    const Shader& shader = producer.shader;
    const bool is_by_vertex = shader.stage == Stage::tess_control || shader.stage == Stage::mesh;
    for (const Declaration* output : varyings_of(producer, "out")) {
      by_name_.emplace(shader[output->name], output);
      const GivenLocation location = location_of(producer, *output);
      if (!location.is_given) continue;
      const Spelling type = shader[output->type];
      const bool has_vertices = is_by_vertex && !producer.has_qualifier(*output, "patch");
      const bool takes_one = output->lengths.size() <= (has_vertices ? 1U : 0U) &&
                             (type.is_one_of("float", "int", "uint") || type.starts_with("vec") ||
                              type.starts_with("ivec") || type.starts_with("uvec"));
      if (takes_one && location.first) {
        locations_.insert(*location.first);
      } else {
        open_from_ = std::min(open_from_, location.first.value_or(0));
      }
    }
  }

  const Declaration* find(std::string_view name) const {
    const auto found = by_name_.find(name);
    return found == by_name_.end() ? nullptr : found->second;
  }

  bool may_have(const GivenLocation& location) const {
    if (!location.first) return location.is_given;
    return locations_.contains(*location.first) || *location.first >= open_from_;
  }

 private:
  std::map<std::string_view, const Declaration*> by_name_;
  std::set<std::uint32_t> locations_;
  // Any location from here on may belong to an output that takes several.
  std::uint32_t open_from_ = std::numeric_limits<std::uint32_t>::max();
};

// glslang's numbering of the stages puts a mesh shader after the fragment shader, so it compares
// the wrong ends of the two.
bool differs_from_mesh_output(const Declarations& mesh, const Declaration& output,
                              const Declarations& fragment, const Declaration& input) {
  if (output.members.size() != input.members.size()) return true;
  for (std::size_t i = 0; i < input.members.size(); ++i) {
    if (mesh.shader[output.members[i]->type] != fragment.shader[input.members[i]->type]) {
      return true;
    }
  }
  return mesh.shader[output.type] != fragment.shader[input.type];
}

}  // namespace

std::ptrdiff_t place_in_pipeline(Stage stage) {
  using enum Stage;
  static constexpr Stage order[] = {
      vertex,  tess_control,   tess_evaluation, geometry, task,        mesh, fragment,
      compute, ray_generation, intersection,    any_hit,  closest_hit, miss, callable};
  return std::ranges::find(order, stage) - order;
}

void check_neighbours(const Shader& earlier, const Shader& later, Diagnostics& diagnostics) {
  if (!can_follow(earlier.stage, later.stage)) {
    diagnostics.report(rules::glsl_stages_apart, Location::none, name_of(later.stage),
                       name_of(earlier.stage));
  } else if ((earlier.is_es || later.is_es) && earlier.version != later.version) {
    if (is_classic_pair(earlier, later)) {
      return link::report_versions(diagnostics, earlier.version, later.version);
    }
    diagnostics.report(rules::glsl_version_mismatch, Location::none, name_of(earlier.stage),
                       earlier.version, name_of(later.stage), later.version);
  }
}

void check_varyings(const Declarations& producer, const Declarations& consumer,
                    Diagnostics& diagnostics) {
  if (producer.shader.stage == Stage::task) return;  // its payload has no name and no location
  const Shader& shader = consumer.shader;
  const Outputs outputs(producer);
  for (const Declaration* input : varyings_of(consumer, "in")) {
    const Spelling name = shader[input->name];
    const Declaration* output = outputs.find(name);
    const GivenLocation location = location_of(consumer, *input);
    const bool is_elsewhere =
        output != nullptr && location.first &&
        location_of(producer, *output).first.value_or(*location.first) != *location.first;
    if (is_elsewhere) output = nullptr;
    if (output == nullptr && input->is_used && !outputs.may_have(location)) {
      diagnostics.report(is_classic_pair(producer.shader, shader) ? rules::link_varying_missing
                                                                  : rules::glsl_input_missing,
                         shader.location(input->name), name, name_of(shader.stage),
                         name_of(producer.shader.stage));
    } else if (output != nullptr && producer.shader.stage == Stage::mesh && !location.is_given &&
               differs_from_mesh_output(producer, *output, consumer, *input)) {
      diagnostics.report(rules::glsl_input_mismatch, shader.location(input->name), name)
          .note(producer.shader.location(output->name), "the output is declared here");
    }
  }
}

void hide_namesakes(const Declarations& producer, Rewrite& consumer) {
  const Outputs outputs(producer);
  const Declarations& declarations = consumer.declarations;
  for (const Declaration* input : varyings_of(declarations, "in")) {
    const std::string_view name = consumer.shader[input->name];
    const Declaration* output = outputs.find(name);
    if (output == nullptr || input->kind != Kind::variable) continue;
    const std::optional<std::uint32_t> written = location_of(producer, *output).first;
    const std::optional<std::uint32_t> read = location_of(declarations, *input).first;
    if (!written || !read || written == read) continue;
    for (const std::size_t token : consumer.shader.find_all(name)) {
      if (declarations.referent(token) == input) consumer.rename(token);
    }
  }
}

}  // namespace esslc::foreign
