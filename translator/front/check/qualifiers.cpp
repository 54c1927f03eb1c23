#include "translator/front/check/qualifiers.h"

#include "translator/base/characters.h"
#include "translator/front/check/advice.h"

namespace esslc::check {
namespace {

using enum Qualifier;

Qualifier kind_of(Keyword keyword) {
  switch (keyword) {
    case Keyword::invariant: return invariant;
    case Keyword::layout: return layout;
    case Keyword::smooth:
    case Keyword::flat:
    case Keyword::noperspective: return interpolation;
    case Keyword::centroid:
    case Keyword::sample: return sampling;
    case Keyword::const_: return constant;
    default: return keyword >= Keyword::lowp ? precision : storage;
  }
}

// The order is that of the enum, but the browser also takes `layout` before `invariant` and after
// an interpolation.
bool may_follow(Qualifier later, Qualifier earlier) {
  if (earlier == invariant && later == layout) return false;
  return earlier < later || (earlier == layout && later == invariant) ||
         (earlier == interpolation && later == layout);
}

struct LayoutWord {
  std::string_view text;
  Qualifier kind;
  std::uint8_t choice = 0;  // for a word without a value
  Extension extension = Extension::none;
  Versions versions = Versions::both;
};

template <class Enum>
constexpr std::uint8_t choice(Enum value) {
  return static_cast<std::uint8_t>(value);
}

constexpr LayoutWord layout_words[] = {
    {"location", location, 0, Extension::none, Versions::all},
    {"index", index, 0, Extension::blend_func_extended},
    {"num_views", view_count, 0, Extension::multiview2},
    {"index", index, 0, Extension::none, Versions::desktop},
    {"binding", binding, 0, Extension::language_420pack, Versions::desktop},
    {"origin_upper_left", origin, 0, Extension::fragment_coord_conventions, Versions::desktop},
    {"pixel_center_integer", origin, 1, Extension::fragment_coord_conventions, Versions::desktop},
    {"column_major", matrix_order, 0, Extension::none, Versions::all},
    {"row_major", matrix_order, 1, Extension::none, Versions::all},
    {"std140", block_layout, choice(ir::BlockLayout::std140), Extension::none, Versions::all},
    {"shared", block_layout, choice(ir::BlockLayout::shared), Extension::none, Versions::all},
    {"packed", block_layout, choice(ir::BlockLayout::packed), Extension::none, Versions::all},
    {"depth_any", depth, choice(ir::DepthLayout::any), Extension::conservative_depth},
    {"depth_greater", depth, choice(ir::DepthLayout::greater), Extension::conservative_depth},
    {"depth_less", depth, choice(ir::DepthLayout::less), Extension::conservative_depth},
    {"depth_unchanged", depth, choice(ir::DepthLayout::unchanged), Extension::conservative_depth},
};

// Desktop GLSL takes these words in any case. Null if there is no such word.
const LayoutWord* find_layout_word(const Context& context, std::string_view text) {
  for (const LayoutWord& row : layout_words) {
    if (!includes(row.versions, context.module.version)) continue;
    if (context.is_desktop() ? std::ranges::equal(text, row.text, {}, lower_case)
                             : text == row.text) {
      return &row;
    }
  }
  return nullptr;
}

[[gnu::cold]] void report_unknown_layout(Context& context, const Token& word) {
  const std::string_view text = context.text(word.name());
  const bool is_vulkans = text == "set" || text == "push_constant" || text == "constant_id" ||
                          text == "input_attachment_index";
  if (context.is_desktop() && is_vulkans) {
    return context.leave_to_glslang(word.location, fmt::format("`{}`", text));
  }
  std::vector<std::string_view> known;
  for (const LayoutWord& each : layout_words) {
    if (includes(each.versions, context.module.version)) known.push_back(each.text);
  }
  advise_spelling(context.report(rules::unknown_layout, word.location, text), text, known);
}

bool may_follow_in_glsl(const Context& context, Qualifier later, Qualifier earlier) {
  if (!context.is_desktop()) return false;
  if (context.is_enabled(Extension::language_420pack)) return later != earlier || later == layout;
  return earlier == invariant && later == layout;
}

void note_word(Qualifiers& qualifiers, Qualifier kind, const Token& word) {
  qualifiers.present.insert(kind);
  qualifiers.words[index_of(kind)] = &word;
}

void report_order(Context& context, const Token& later, const Token& earlier) {
  context
      .report(rules::qualifier_order, later.location, context.text(later.name()),
              context.text(earlier.name()))
      .help(
          "the order is `layout` or `invariant`, interpolation, `centroid` or `const`, storage, "
          "precision, with one of each at most");
}

// Sets `slot` if the value lies from `low` to `high`.
void set_number(Context& context, std::int32_t& slot, const Token& word,
                std::optional<std::uint32_t> value, std::uint32_t low, std::uint32_t high) {
  if (value && *value >= low && *value <= high) {
    slot = static_cast<std::int32_t>(*value);
  } else {
    context.report(rules::layout_value, word.location, context.text(word.name()),
                   fmt::format("a value from {} to {}", low, high));
  }
}

}  // namespace

Precision precision_of(Keyword keyword) {
  return static_cast<Precision>(index_of(keyword) - index_of(Keyword::lowp) +
                                index_of(Precision::low));
}

void add_qualifier(Context& context, Qualifiers& qualifiers, Keyword keyword, const Token& word) {
  const Qualifier kind = kind_of(keyword);
  for (unsigned i = 0; i <= index_of(precision) && !qualifiers.present.empty(); ++i) {
    const auto earlier = static_cast<Qualifier>(i);
    if (qualifiers.has(earlier) && !may_follow(kind, earlier) &&
        !may_follow_in_glsl(context, kind, earlier)) {
      report_order(context, word, *qualifiers.words[i]);
      break;
    }
  }
  note_word(qualifiers, kind, word);

  if (kind == storage) qualifiers.storage = keyword;
  if (kind == precision) qualifiers.precision = precision_of(keyword);
  if (keyword == Keyword::flat) qualifiers.interpolation = ir::Interpolation::flat;
  if (keyword == Keyword::noperspective) {
    qualifiers.interpolation = ir::Interpolation::noperspective;
  }
  if (keyword == Keyword::centroid) qualifiers.sampling = ir::Sampling::centroid;
  if (keyword == Keyword::sample) qualifiers.sampling = ir::Sampling::sample;
}

void add_layout(Context& context, Qualifiers& qualifiers, const Token& word,
                std::optional<std::uint32_t> value) {
  const std::string_view text = context.text(word.name());
  const LayoutWord* row = find_layout_word(context, text);
  if (row == nullptr) return report_unknown_layout(context, word);
  context.require(row->extension, word.location, text);
  if (row->kind == depth && qualifiers.has(depth)) {
    report_order(context, word, *qualifiers.words[index_of(depth)]);
  }
  qualifiers.repeats_location |= row->kind == location && qualifiers.has(location);
  note_word(qualifiers, row->kind, word);
  if (value && row->kind >= matrix_order) {
    context.report(rules::layout_value, word.location, text, "no value");
  }

  constexpr std::uint32_t largest = 0x7FFFFFFF;
  switch (row->kind) {
    case location: set_number(context, qualifiers.location, word, value, 0, largest); break;
    case Qualifier::index: set_number(context, qualifiers.index, word, value, 0, 1); break;
    case view_count:
      if (!context.is_vertex()) {
        report_misplaced(context, qualifiers, view_count, "a fragment shader");
      }
      set_number(context, qualifiers.view_count, word, value, 1, largest);
      break;
    case binding: {
      std::int32_t number = 0;
      set_number(context, number, word, value, 0, largest);
      context.prefer_glslang(word.location, text);
      break;
    }
    case origin:
      (row->choice == 0 ? qualifiers.has_upper_left_origin : qualifiers.has_integer_pixel_centres) =
          true;
      break;
    case matrix_order: qualifiers.is_row_major = row->choice != 0; break;
    case depth:
      qualifiers.depth = static_cast<ir::DepthLayout>(row->choice);
      if (context.is_webgl() && qualifiers.depth == ir::DepthLayout::unchanged) {
        context.report_webgl(rules::unknown_layout, word.location, text);
      }
      break;
    default:
      qualifiers.block_layout = static_cast<ir::BlockLayout>(row->choice);
      if (context.is_webgl() && qualifiers.block_layout != ir::BlockLayout::std140) {
        context.report_webgl(rules::std140_only, word.location);
      }
  }
}

void allow_only(Context& context, const Qualifiers& qualifiers, QualifierSet allowed,
                std::string_view what) {
  if (allowed.includes(qualifiers.present)) return;
  for (unsigned i = 0; i <= index_of(depth); ++i) {
    const auto kind = static_cast<Qualifier>(i);
    if (!qualifiers.has(kind) || allowed.contains(kind)) continue;
    report_misplaced(context, qualifiers, kind, what);
    if (kind == layout) return;
  }
}

void report_misplaced(Context& context, const Qualifiers& qualifiers, Qualifier kind,
                      std::string_view what) {
  const Token& word = *qualifiers.words[index_of(kind)];
  context.report(rules::misplaced_qualifier, word.location, context.text(word.name()), what);
}

}  // namespace esslc::check
