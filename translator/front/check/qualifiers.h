#pragma once

#include <array>
#include <optional>

#include "builtins/language/keywords.h"
#include "translator/front/check/context.h"

namespace esslc::check {

// The kinds of qualifier. A declaration has at most one of each.
enum class Qualifier : std::uint8_t {
  invariant,
  layout,
  interpolation,
  sampling,
  constant,
  storage,
  precision,
  // Inside `layout(...)`.
  location,
  index,
  view_count,
  binding,
  matrix_order,
  block_layout,
  origin,  // of gl_FragCoord, or its pixel centres
  depth,
};
using QualifierSet = EnumSet<Qualifier>;

// The qualifiers of one declaration, as they were written.
struct Qualifiers {
  QualifierSet present;
  Keyword storage = Keyword::none;
  Precision precision = Precision::none;
  ir::Interpolation interpolation = ir::Interpolation::smooth;
  ir::Sampling sampling = ir::Sampling::centre;
  ir::BlockLayout block_layout = ir::BlockLayout::std140;
  ir::DepthLayout depth = ir::DepthLayout::unspecified;
  bool is_row_major = false;
  bool repeats_location = false;
  bool has_upper_left_origin = false;
  bool has_integer_pixel_centres = false;
  std::int32_t location = -1;
  std::int32_t index = -1;
  std::int32_t view_count = 0;
  std::array<const Token*, index_of(Qualifier::depth) + 1> words;  // of those present, for messages

  bool has(Qualifier kind) const { return present.contains(kind); }
};

// Each reports a word that is out of order, repeated or unknown.
void add_qualifier(Context& context, Qualifiers& qualifiers, Keyword keyword, const Token& word);
void add_layout(Context& context, Qualifiers& qualifiers, const Token& word,
                std::optional<std::uint32_t> value);

Precision precision_of(Keyword keyword);

// Reports each qualifier that is not `allowed` on `what`.
void allow_only(Context& context, const Qualifiers& qualifiers, QualifierSet allowed,
                std::string_view what);
void report_misplaced(Context& context, const Qualifiers& qualifiers, Qualifier kind,
                      std::string_view what);

}  // namespace esslc::check
