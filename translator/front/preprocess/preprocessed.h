#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include <esslc/enums.h>

#include "builtins/language/extensions.h"
#include "translator/front/preprocess/token.h"

namespace esslc {

// What the #extension lines so far have left in force.
struct ExtensionState {
  std::uint32_t first_token = 0;
  ExtensionSet enabled;  // by `require`, `enable` or `warn`
  ExtensionSet warned;
};

// What the preprocessor hands on. The spans are valid until it runs again.
struct Preprocessed {
  std::span<const Token> tokens;  // the last is `end`
  std::optional<Stage> stage;
  int version = 100;
  bool is_es = true;
  // Not ESSL 1.00 or 3.00 under one of our profiles: it is for the bridge, and has no tokens.
  bool is_foreign = false;
  // Text is missing, as after a failed #include, so parsing would only give false errors.
  bool is_incomplete = false;
  Location version_location = Location::none;
  Profile profile = Profile::webgl1;  // never `automatic`
  ExtensionSet available;             // what the page has enabled and this version can name
  std::span<const ExtensionState> extension_states;  // in order; none is enabled before the first
  bool is_invariant_all = false;
};

}  // namespace esslc
