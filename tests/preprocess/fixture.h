#pragma once

#include <doctest/doctest.h>

#include <map>
#include <ostream>
#include <string>
#include <string_view>
#include <vector>

#include <esslc/options.h>

#include "tests/support/repeated.h"
#include "translator/base/diagnostics.h"
#include "translator/base/name_table.h"
#include "translator/base/sources.h"
#include "translator/front/preprocess/preprocessor.h"

namespace esslc::test {

// One preprocessor, used again for each call as a compiler uses it.
struct Preprocessing {
  Preprocessing();

  // The tokens with a space between them or, if there are errors, "error: " and their codes.
  std::string tokens(std::string_view text);
  // What `esslc preprocess` writes.
  std::string text(std::string_view text, const TextOptions& text_options = {});
  // The same without the #version line and with single spaces.
  std::string flat_text(std::string_view text);
  // Whether `#if condition` is taken.
  bool holds(const std::string& condition);

  Options options;
  Source source{.name = "main.vert"};
  std::map<std::string, std::string, std::less<>> files;  // what can be included

  Sources sources;
  NameTable names;
  Preprocessor preprocessor{names, sources};

  // Of the last call.
  Preprocessed shader;
  std::vector<Diagnostic> diagnostics;

 private:
  std::string run(std::string_view text, std::string* out, const TextOptions& text_options);
};

}  // namespace esslc::test
