#pragma once

#include <string>
#include <string_view>

#include "translator/front/preprocess/context.h"

namespace esslc::pp {

struct Version {
  int number = 100;
  std::string_view profile;  // "es", "core", "compatibility" or empty
  Location location = Location::none;

  bool is_es() const { return number == 100 || profile == "es"; }
  // What follows `#version`.
  std::string text() const;
};

// `line` is what follows `#version`, up to a `newline`. After an error, gives the likely intent.
Version read_version(const Context& context, const Token* line);

// For a #version that another file repeats.
void require_same_version(const Context& context, const Version& earlier, const Version& later);

// Sets the version, the profile and what follows from them.
// `is_for_glslang` says that the text goes on to it, unless a browser would take it.
void settle_language(Context& context, const Version& version, bool is_for_glslang);

}  // namespace esslc::pp
