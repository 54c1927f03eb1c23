#include "translator/front/preprocess/version.h"

#include <algorithm>

namespace esslc::pp {
namespace {

constexpr int es_versions[] = {300, 310, 320};
constexpr int desktop_versions[] = {110, 120, 130, 140, 150, 330, 400,
                                    410, 420, 430, 440, 450, 460};

bool exists(const Version& version) {
  if (version.number == 100) return version.profile.empty();
  if (version.profile == "es") return std::ranges::count(es_versions, version.number) != 0;
  const bool may_have_profile = version.number >= 150;
  return std::ranges::count(desktop_versions, version.number) != 0 &&
         (version.profile.empty() ||
          (may_have_profile && (version.profile == "core" || version.profile == "compatibility")));
}

// The version that was probably meant.
std::optional<Version> mended(Version version) {
  for (const std::string_view profile : {"", "es"}) {
    version.profile = profile;
    if (exists(version)) return version;
  }
  return {};
}

// Goes on only where that gives no false errors.
void refuse_version(const Context& context, const Version& version, Profile profile) {
  const auto report = context.diagnostics->report(rules::version_outside_profile, version.location,
                                                  name_of(profile), version.text());
  if (version.number == 300) {
    report.help("ESSL 3.00 needs WebGL 2: `--profile webgl2`");
    return;
  }
  report.help("WebGL takes `100` and `300 es`; without `--profile`, esslc takes the others too");
  throw Abandoned{};
}

}  // namespace

std::string Version::text() const {
  return fmt::format("{}{}{}", number, profile.empty() ? "" : " ", profile);
}

Version read_version(const Context& context, const Token* line) {
  const TokenKind kind = line->kind;
  // Browsers take any spelling of the integer, and here a suffix is no fault.
  const bool has_suffix = kind == TokenKind::uint_literal ||
                          (kind == TokenKind::number && (line->value == 100 || line->value == 300));
  if (kind != TokenKind::int_literal && !has_suffix) {
    context.report_expected("a version number", *line)
        .help("write `#version 100` or `#version 300 es`");
    throw Abandoned{};
  }

  Version version{static_cast<int>(line->value), {}, line->location};
  if ((++line)->kind == TokenKind::name) version.profile = context.names.text(line++->name());
  if (line->kind != TokenKind::newline) context.report_expected("the end of the line", *line);
  if (exists(version)) return version;

  const auto report =
      context.diagnostics->report(rules::unknown_version, version.location, version.text());
  const std::optional<Version> meant = mended(version);
  if (!meant) {
    report.help("WebGL takes `#version 100` and `#version 300 es`");
    throw Abandoned{};
  }
  report.help(fmt::format("write `#version {}`", meant->text()));
  return *meant;
}

void require_same_version(const Context& context, const Version& earlier, const Version& later) {
  if (later.number == earlier.number && later.is_es() == earlier.is_es()) return;
  context.diagnostics
      ->report(rules::conflicting_version, later.location, later.text(), earlier.text())
      .note(earlier.location, "the earlier one is here");
  throw Abandoned{};
}

void settle_language(Context& context, const Version& version, bool is_for_glslang) {
  Preprocessed& shader = context.shader;
  const Profile asked = context.options->profile;
  const bool is_webgl_version = version.is_es() && version.number <= 300;
  shader.version = version.number;
  shader.is_es = version.is_es();
  shader.version_location = version.location;
  const bool is_own_desktop = !version.is_es() && version.number <= 330 && !is_for_glslang &&
                              context.options->api != Api::vulkan &&
                              shader.stage.value_or(Stage::vertex) <= Stage::fragment;
  shader.is_foreign = !is_webgl_version && !is_own_desktop && asked == Profile::automatic;
  if (version.profile == "core") shader.gl_profile = GlProfile::core;
  if (version.profile == "compatibility") shader.gl_profile = GlProfile::compatibility;
  shader.profile = asked;
  if (asked == Profile::automatic) {
    shader.profile = version.number == 100 ? Profile::webgl1 : Profile::webgl2;
    if (!is_webgl_version) shader.profile = Profile::gles;
  } else if (!is_webgl_version || (asked == Profile::webgl1 && version.number != 100)) {
    refuse_version(context, version, asked);
    shader.profile = Profile::webgl2;
  }
  context.token_length_limit =
      shader.profile == Profile::webgl1 ? max_webgl1_token_length : max_token_length;
}

}  // namespace esslc::pp
