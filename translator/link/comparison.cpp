#include "translator/link/comparison.h"

#include "translator/rules/link.h"

namespace esslc::link {
namespace {

std::string in_backticks(std::string_view text) { return fmt::format("`{}`", text); }

bool is_same_outline(const ir::Module& vertex, Type vertex_type, const ir::Module& fragment,
                     Type fragment_type) {
  if (!vertex_type.holds_struct() || !fragment_type.holds_struct()) {
    return vertex_type == fragment_type;
  }
  return vertex_type.length() == fragment_type.length() &&
         vertex[vertex_type.structure()].name == fragment[fragment_type.structure()].name;
}

// A browser moves a struct's samplers behind its other fields before it compares.
std::vector<ir::Field> samplers_last(std::span<const ir::Field> fields) {
  std::vector<ir::Field> ordered;
  ordered.reserve(fields.size());
  for (const bool is_sampler : {false, true}) {
    for (const ir::Field& field : fields) {
      if (field.type.holds_sampler() == is_sampler) ordered.push_back(field);
    }
  }
  return ordered;
}

Mismatch::Side member_at(const ir::Module& module, StructId owner,
                         std::span<const ir::Field> fields, std::size_t index) {
  if (index == fields.size()) return {module[owner].location, "no more members"};
  return {fields[index].location, "the member " + in_backticks(module.text(fields[index].name))};
}

}  // namespace

std::optional<Mismatch> Comparison::of(const ir::Variable& vertex, const ir::Variable& fragment,
                                       Precisions precisions) {
  return of(ir::Field{vertex.name, vertex.location, vertex.type, vertex.precision},
            ir::Field{fragment.name, fragment.location, fragment.type, fragment.precision},
            precisions);
}

std::optional<Mismatch> Comparison::of(const ir::Field& vertex, const ir::Field& fragment,
                                       Precisions precisions) {
  if (!is_same_outline(vertex_, vertex.type, fragment_, fragment.type)) {
    return Mismatch{&rules::link_type_mismatch,
                    {vertex.location, in_backticks(vertex_.spell(vertex.type))},
                    {fragment.location, in_backticks(fragment_.spell(fragment.type))}};
  }
  if (vertex.type.holds_struct()) {
    return of_members(vertex.type.structure(), fragment.type.structure(), precisions);
  }
  if (precisions == Precisions::compared && !vertex.type.holds_sampler() &&
      vertex.precision != fragment.precision) {
    return Mismatch{&rules::link_precision_mismatch,
                    {vertex.location, std::string(keyword_of(vertex.precision))},
                    {fragment.location, std::string(keyword_of(fragment.precision))}};
  }
  return std::nullopt;
}

std::optional<Mismatch> Comparison::of_members(StructId vertex, StructId fragment,
                                               Precisions precisions) {
  equal_structs_.resize(vertex_.structs.id_limit());
  StructId& known_equal = equal_structs_[index_of(vertex)][index_of(precisions)];
  if (known_equal == fragment) return std::nullopt;

  const std::vector<ir::Field> ours = samplers_last(vertex_[vertex].fields);
  const std::vector<ir::Field> theirs = samplers_last(fragment_[fragment].fields);
  for (std::size_t i = 0; i < std::max(ours.size(), theirs.size()); ++i) {
    if (i == ours.size() || i == theirs.size() || ours[i].name != theirs[i].name) {
      return Mismatch{&rules::link_member_mismatch, member_at(vertex_, vertex, ours, i),
                      member_at(fragment_, fragment, theirs, i)};
    }
    if (std::optional<Mismatch> mismatch = of(ours[i], theirs[i], precisions)) {
      mismatch->path = fmt::format(".{}{}", vertex_.text(ours[i].name), mismatch->path);
      return mismatch;
    }
  }
  known_equal = fragment;
  return std::nullopt;
}

}  // namespace esslc::link
