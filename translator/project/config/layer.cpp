#include "translator/project/config/layer.h"

#include <algorithm>
#include <array>

#include "translator/base/format.h"
#include "translator/project/base/problem.h"
#include "translator/project/base/text.h"
#include "translator/project/config/config_files.h"
#include "translator/target/target.h"

namespace esslc::project {
namespace {

template <typename T>
void replace_if_set(std::optional<T>& value, const std::optional<T>& upper) {
  if (upper) value = upper;
}

template <typename Enum>
Enum parse_enum(std::string_view kind, std::string_view word, Enum last) {
  std::vector<std::string_view> names;
  for (int value = 0; value <= static_cast<int>(last); ++value) {
    names.push_back(name_of(static_cast<Enum>(value)));
  }
  return static_cast<Enum>(choose(kind, word, names));
}

void require_macro_name(std::string_view name) {
  if (!is_identifier(name)) fail_usage(fmt::format("`{}` cannot be a macro's name", name));
}

}  // namespace

void Layer::overlay(const Layer& upper) {
  if (upper.preset) preset = upper.preset;
  replace_if_set(profile, upper.profile);
  replace_if_set(api, upper.api);
  replace_if_set(extensions, upper.extensions);
  replace_if_set(limits, upper.limits);
  replace_if_set(stage, upper.stage);
  replace_if_set(warnings_as_errors, upper.warnings_as_errors);
  replace_if_set(include_once, upper.include_once);
  replace_if_set(include_root, upper.include_root);
  append(silenced_warnings, upper.silenced_warnings);
  include_folders.insert(include_folders.begin(), upper.include_folders.begin(),
                         upper.include_folders.end());
  append(include_suffixes, upper.include_suffixes);
  append(macros, upper.macros);
  append(vertex_macros, upper.vertex_macros);
  append(fragment_macros, upper.fragment_macros);
  append(preludes, upper.preludes);
  append(axes, upper.axes);
  append(attribute_locations, upper.attribute_locations);
}

std::size_t choose(std::string_view kind, std::string_view word,
                   std::span<const std::string_view> choices) {
  const auto found = std::ranges::find(choices, word);
  if (found != choices.end()) return static_cast<std::size_t>(found - choices.begin());
  fail_usage(fmt::format("unknown {} `{}`", kind, word), suggestion(word, choices));
}

Profile parse_profile(std::string_view word) { return parse_enum("profile", word, Profile::gles); }

Api parse_api(std::string_view word) { return parse_enum("API", word, Api::vulkan); }

Stage parse_stage(std::string_view word) {
  const std::string as_file_name = fmt::format("shader.{}", word);
  if (const auto named = stage_in_name(as_file_name)) return named->stage;
  return parse_enum("stage", word, Stage::callable);
}

Target parse_target(std::string_view word) { return parse_enum("target", word, last_target); }

DrawIdMode parse_draw_id_mode(std::string_view word) {
  return parse_enum("draw-ID mode", word, DrawIdMode::attribute);
}

Extensions parse_extensions(std::vector<std::string> names) {
  using Choice = Extensions::Choice;
  if (names.size() == 1 && names[0] == "named") return {Choice::named};
  if (names.size() == 1 && names[0] == "all") return {Choice::all};
  if (names.size() == 1 && names[0] == "none") return {Choice::listed};
  const std::vector<std::string_view> known = known_extensions();
  for (const std::string& name : names) choose("extension", name, known);
  return {Choice::listed, std::move(names)};
}

std::string parse_warning_code(std::string_view code) {
  // No longer given, but an esslc.toml of format 1 may name it.
  if (code == "glsl-not-flipped") return std::string(code);
  const std::vector<DiagnosticKind> kinds = diagnostic_kinds();
  std::vector<std::string_view> warnings{code_of(Problem::not_checked),
                                         code_of(Problem::unmatched_override),
                                         code_of(Problem::name_clash)};
  for (const DiagnosticKind& kind : kinds) {
    if (kind.severity == Severity::warning) warnings.emplace_back(kind.code);
  }
  if (std::ranges::count(warnings, code) == 0 &&
      std::ranges::count(kinds, code, &DiagnosticKind::code) != 0) {
    fail_usage(fmt::format("`{}` is an error, and only a warning can be silenced", code));
  }
  return std::string(warnings[choose("warning", code, warnings)]);
}

MacroOption make_macro(std::string_view name, std::optional<std::string> value) {
  require_macro_name(value && name.ends_with(')') ? name.substr(0, name.find('(')) : name);
  return {std::string(name), std::move(value)};
}

Axis make_axis(std::string_view name, std::vector<std::optional<std::string>> values) {
  require_macro_name(name);
  if (values.empty()) fail_usage(fmt::format("the axis `{}` has no values", name));
  return {std::string(name), std::move(values)};
}

AttributeLocation make_attribute_location(std::string_view name, std::int64_t location) {
  constexpr std::int64_t last_location = 65535;
  if (!is_identifier(name)) fail_usage(fmt::format("`{}` cannot be an attribute's name", name));
  if (location < 0 || location > last_location) {
    fail_usage(fmt::format("`{}` is not a number from 0 to {}", location, last_location));
  }
  return {std::string(name), static_cast<std::uint32_t>(location)};
}

LimitsChoice parse_limits(const Files& files, std::string_view word, std::string_view folder) {
  constexpr std::array<std::string_view, 2> presets{"desktop", "minimum"};
  if (std::ranges::count(presets, word) != 0) return {.is_minimum = word == "minimum"};
  const std::string path = files.join(folder, word);
  if (!files.status(path)) {
    fail_usage(fmt::format("`{}` is neither a set of limits nor a file", word),
               suggestion(word, presets));
  }
  return {.limits = read_limits_file(files, path), .file = path};
}

}  // namespace esslc::project
