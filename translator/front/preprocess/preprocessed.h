#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include <esslc/enums.h>

#include "builtins/language/extensions.h"
#include "translator/front/preprocess/token.h"

namespace esslc {

// What the #extension lines so far have left in force.
struct ExtensionState {
  std::uint32_t first_token = 0;
  ExtensionSet enabled;  // by `require`, `enable` or `warn`
  ExtensionSet warned;

  bool operator==(const ExtensionState&) const = default;
};

// When a shader in GLSL 1.10 to 3.30 goes to the bridge after all, if that can write the target.
enum class Referral : std::uint8_t {
  never,
  after_errors,  // it names something that only glslang knows
  always,        // it has something that only glslang keeps, such as a binding
};

// For an error that stands because the shader could not be referred.
inline constexpr std::string_view glslang_help =
    "esslc leaves this to glslang, which needs the bridge, and writes only the shader's own "
    "version, SPIR-V, HLSL and MSL";

// What the preprocessor hands on. The spans are valid until it runs again.
struct Preprocessed {
  std::span<const Token> tokens;  // the last is `end`
  std::optional<Stage> stage;
  int version = 100;
  bool is_es = true;
  // It is for the bridge, and has no tokens.
  bool is_foreign = false;
  // Text is missing, as after a failed #include, so parsing would only give false errors.
  bool is_incomplete = false;
  Location version_location = Location::none;
  Profile profile = Profile::webgl1;  // never `automatic`
  ExtensionSet available;             // what the page has enabled and this version can name
  std::span<const ExtensionState> extension_states;  // in order; none is enabled before the first
  bool is_invariant_all = false;
  bool reads_predefined_macros = false;  // so another version may give other tokens
  // It has preludes or macro options, so the next shader may well start with the same tokens.
  bool may_recur = false;

  // Of desktop GLSL.
  GlProfile gl_profile = GlProfile::unnamed;
  ExtensionSet core_extensions;  // in force without an #extension line
  Referral referral = Referral::never;

  // Whether browsers read this language, so that their quirks hold.
  bool is_for_browsers() const { return is_es && !is_foreign; }
  void refer(Referral when) { referral = std::max(referral, when); }
};

}  // namespace esslc
