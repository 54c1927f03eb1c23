#include "translator/link/matching.h"

#include "translator/link/activity.h"
#include "translator/link/comparison.h"
#include "translator/link/desktop_rules.h"
#include "translator/link/footprint.h"
#include "translator/rules/link.h"

namespace esslc::link {
namespace {

using ir::Storage;
using ir::Variable;

// Each of these functions puts a property of a declaration into words. Two stages agree if the
// words are the same.

// `centroid` need not match.
std::string_view interpolation_of(const Variable& varying) {
  if (varying.interpolation == ir::Interpolation::flat) return "flat";
  const bool is_per_sample = varying.sampling == ir::Sampling::sample;
  if (varying.interpolation == ir::Interpolation::smooth) {
    return is_per_sample ? "sample" : "smooth";
  }
  return is_per_sample ? "noperspective sample" : "noperspective";
}

std::string instances_of(const Variable& block) {
  if (block.type.is_array()) return fmt::format("an array of {}", block.type.length());
  return block.name == NameId::none ? "no instance name" : "an instance name";
}

template <class Declared>
std::string_view matrix_layout_of(const Declared& declared) {
  return declared.is_row_major ? "row_major" : "column_major";
}

std::string_view block_layout_of(const ir::Struct& block) { return layout_keyword(block.layout); }

template <class Declared, class Describe>
std::optional<Mismatch> difference(const Rule& rule, const Declared& vertex,
                                   const Declared& fragment, Describe describe) {
  if (describe(vertex) == describe(fragment)) return std::nullopt;
  return Mismatch{&rule,
                  {vertex.location, std::string(describe(vertex))},
                  {fragment.location, std::string(describe(fragment))}};
}

class Matcher {
 public:
  Matcher(const Interface& vertex, const Interface& fragment, Diagnostics& diagnostics)
      : vertex_(vertex),
        fragment_(fragment),
        diagnostics_(diagnostics),
        comparison_(vertex.module, fragment.module),
        footprints_(vertex.module) {}

  void run() {
    const ir::Module& fragment = fragment_.module;
    for (const ir::VariableId id : fragment_.inputs) match_varying(fragment[id]);
    for (const ir::VariableId id : fragment_.uniforms) match_uniform(fragment[id]);
    for (const ir::VariableId id : fragment_.blocks) match_block(fragment[id]);
    if (fragment.is_desktop()) return;
    match_invariance(BuiltinVariable::position, BuiltinVariable::frag_coord);
    match_invariance(BuiltinVariable::point_size, BuiltinVariable::point_coord);
    match_length(BuiltinVariable::clip_distance);
    match_length(BuiltinVariable::cull_distance);
  }

 private:
  // An input that the shader never uses need not match.
  void match_varying(const Variable& input) {
    if (!input.is_used) return;
    const Variable* output = find_by_location(vertex_, input);
    if (output == nullptr) {
      output = vertex_.find(input.name, Storage::output);
      const bool is_elsewhere =
          output != nullptr && input.layout_location >= 0 && output->layout_location >= 0;
      if (output == nullptr || is_elsewhere) return report_missing(input);
    }
    auto mismatch = comparison_.of(*output, input, Precisions::ignored);
    if (!mismatch) {
      mismatch = difference(rules::link_interpolation_mismatch, *output, input, interpolation_of);
    }
    if (!mismatch && vertex_.module.version == 100) mismatch = compare_invariance(*output, input);
    report(input.name, mismatch);
  }

  std::optional<Mismatch> compare_invariance(const Variable& output, const Variable& input) const {
    const bool is_output_invariant = is_invariant(vertex_.module, output);
    if (is_output_invariant == input.is_invariant) return std::nullopt;
    const auto worded = [](bool holds) { return holds ? "invariant" : "not invariant"; };
    return Mismatch{&rules::link_invariance_mismatch,
                    {output.location, worded(is_output_invariant)},
                    {input.location, worded(input.is_invariant)}};
  }

  void report_missing(const Variable& input) {
    const auto report =
        diagnostics_.report(rules::link_varying_missing, input.location, text(input.name));
    if (const Variable* namesake = vertex_.find(input.name, Storage::input)) {
      report.note(namesake->location, "this is an attribute, which only the vertex shader sees");
      return;
    }
    std::vector<std::string_view> unread;
    for (const ir::VariableId id : vertex_.outputs) {
      if (fragment_.find(vertex_.module[id].name) == nullptr) {
        unread.push_back(text(vertex_.module[id].name));
      }
    }
    if (const auto spelling = closest_spelling(text(input.name), unread)) {
      report
          .note(vertex_.find(vertex_.module.names().find(*spelling))->location,
                "the vertex shader has this one")
          .help(fmt::format("did you mean `{}`?", *spelling));
    }
  }

  void match_uniform(const Variable& uniform) {
    const Variable* other = vertex_.find(uniform.name, Storage::uniform);
    if (other == nullptr) return;
    if (vertex_.module.is_block(other->type)) {
      return report_clash(uniform.name, *other, {uniform.location, "a uniform"});
    }
    const bool both_use_it = uniform.is_used && other->is_used;
    report(uniform.name, comparison_.of(*other, uniform,
                                        both_use_it ? Precisions::compared : Precisions::ignored));
  }

  void match_block(const Variable& block) {
    const ir::Struct& members = fragment_.struct_of(block);
    const Variable* namesake = vertex_.find_block(members.name);
    if (namesake != nullptr) report(members.name, compare_blocks(*namesake, block));
    if (block.name != NameId::none) return;
    for (const ir::Field& member : members.fields) {
      const Variable* other = vertex_.find(member.name, Storage::uniform);
      if (other != nullptr && other != namesake) {
        report_clash(member.name, *other, as_member(members, member));
      }
    }
  }

  std::optional<Mismatch> compare_blocks(const Variable& vertex, const Variable& fragment) {
    const ir::Struct& ours = vertex_.struct_of(vertex);
    const ir::Struct& theirs = fragment_.struct_of(fragment);
    const bool is_webgl = vertex_.module.profile != Profile::gles;
    auto mismatch = comparison_.of_members(vertex.type.structure(), fragment.type.structure(),
                                           is_webgl ? Precisions::compared : Precisions::ignored);
    // In desktop GLSL, one stage may do without the instance name.
    if (!mismatch &&
        (!vertex_.module.is_desktop() || vertex.type.length() != fragment.type.length())) {
      mismatch = difference(rules::link_instance_mismatch, vertex, fragment, instances_of);
    }
    if (!mismatch) {
      mismatch = difference(rules::link_layout_mismatch, ours, theirs, block_layout_of);
    }
    if (!mismatch) {
      mismatch =
          difference(rules::link_layout_mismatch, ours, theirs, matrix_layout_of<ir::Struct>);
    }
    for (std::size_t i = 0; !mismatch && i < ours.fields.size(); ++i) {
      if (!footprints_.of(ours.fields[i].type).has_matrix) continue;
      mismatch = difference(rules::link_layout_mismatch, ours.fields[i], theirs.fields[i],
                            matrix_layout_of<ir::Field>);
      if (mismatch) mismatch->path = fmt::format(".{}", text(ours.fields[i].name));
    }
    return mismatch;
  }

  // `other` is the vertex shader's uniform of this name, or its block that has such a member.
  void report_clash(NameId name, const Variable& other, Mismatch::Side fragment) {
    Mismatch::Side vertex{other.location, "a uniform"};
    if (vertex_.module.is_block(other.type)) {
      const ir::Struct& block = vertex_.struct_of(other);
      vertex = as_member(block, *std::ranges::find(block.fields, name, &ir::Field::name));
    }
    report(name, Mismatch{&rules::link_name_clash, std::move(vertex), std::move(fragment)});
  }

  Mismatch::Side as_member(const ir::Struct& block, const ir::Field& member) const {
    return {member.location, fmt::format("a member of block `{}`", text(block.name))};
  }

  void match_invariance(BuiltinVariable output, BuiltinVariable input) {
    if (!is_live_and_invariant(fragment_, input) || is_live_and_invariant(vertex_, output)) return;
    const std::string_view output_name =
        output == BuiltinVariable::position ? "gl_Position" : "gl_PointSize";
    const Variable& invariant = *fragment_.find(input);
    diagnostics_
        .report(rules::link_builtin_invariance, invariant.location, text(invariant.name),
                output_name)
        .help(fmt::format("give the vertex shader `invariant {};`, and write to it", output_name));
  }

  static bool is_live_and_invariant(const Interface& stage, BuiltinVariable which) {
    const Variable* variable = stage.find(which);
    if (variable == nullptr || !is_invariant(stage.module, *variable)) return false;
    Activity activity(stage.module);
    activity.leave_out_dead_code();
    return activity.contains(stage.module.builtin(which));
  }

  void match_length(BuiltinVariable distances) {
    const Variable* input = fragment_.find(distances);
    const Variable* output = vertex_.find(distances);
    if (input == nullptr || (output != nullptr && output->type == input->type)) return;
    report(input->name,
           Mismatch{&rules::link_distance_count_mismatch,
                    output != nullptr
                        ? Mismatch::Side{output->location, std::to_string(output->type.length())}
                        : Mismatch::Side{Location::none, "0"},
                    {input->location, std::to_string(input->type.length())}});
  }

  void report(NameId name, const std::optional<Mismatch>& mismatch) {
    if (!mismatch) return;
    const auto report = diagnostics_.report(*mismatch->rule, mismatch->fragment.location,
                                            std::string(text(name)) + mismatch->path,
                                            mismatch->fragment.text, mismatch->vertex.text);
    if (mismatch->vertex.location != Location::none) {
      report.note(mismatch->vertex.location, "the vertex shader's declaration");
    }
    if (mismatch->rule == &rules::link_precision_mismatch) {
      report.help("write the same precision in both declarations; each stage has its own defaults");
    }
  }

  std::string_view text(NameId name) const { return vertex_.module.text(name); }

  const Interface& vertex_;
  const Interface& fragment_;
  Diagnostics& diagnostics_;
  Comparison comparison_;
  Footprints footprints_;  // of the vertex shader's types
};

}  // namespace

void match_interfaces(const Interface& vertex, const Interface& fragment,
                      Diagnostics& diagnostics) {
  Matcher(vertex, fragment, diagnostics).run();
}

}  // namespace esslc::link
