#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include <esslc/options.h>

#include "translator/base/diagnostics.h"
#include "translator/base/name_table.h"
#include "translator/base/sources.h"
#include "translator/front/preprocess/device.h"
#include "translator/front/preprocess/preprocessed.h"
#include "translator/rules/preprocess.h"

namespace esslc::pp {

// Past one of these, the shader is refused. They bound time and memory, whatever the input.
inline constexpr std::size_t max_source_mebibytes = 32;
inline constexpr std::size_t max_text_mebibytes = 128;
inline constexpr std::size_t max_tokens = std::size_t{1} << 23;
inline constexpr std::size_t max_expansion_work = std::size_t{1} << 24;
inline constexpr std::size_t max_includes = 100'000;
inline constexpr std::size_t max_include_depth = 200;
inline constexpr std::size_t max_conditional_depth = 100'000;
inline constexpr std::size_t max_condition_depth = 1000;
// These are the browser's.
inline constexpr std::size_t max_argument_depth = 1000;
inline constexpr std::size_t max_live_tokens = 10'000;
inline constexpr std::size_t max_token_length = 1024;
inline constexpr std::size_t max_webgl1_token_length = 256;

// The words that have a meaning after `#`, as Name::directive holds them.
enum class Word : std::uint8_t {
  none,
  // The conditionals come first.
  if_,
  ifdef,
  ifndef,
  elif,
  else_,
  endif,
  define,
  undef,
  include,
  extension,
  pragma,
  version,
  line,
  error,
  defined,
};
inline constexpr std::string_view word_spellings[] = {
    "if",      "ifdef",     "ifndef", "elif",    "else", "endif", "define", "undef",
    "include", "extension", "pragma", "version", "line", "error", "defined"};

// What the parts of the preprocessor share during a run.
struct Context {
  NameTable& names;
  Sources& sources;
  const Options* options = nullptr;
  Diagnostics* diagnostics = nullptr;
  Device device;
  Preprocessed shader;  // as far as it is known
  std::size_t token_length_limit = max_token_length;

  Word word_of(const Token& token) const {
    return token.kind == TokenKind::name ? Word{names[token.name()].directive} : Word::none;
  }

  std::string_view spelling(const Token& token) const {
    return {sources.characters_at(token.location), token.length};
  }

  template <class... Args>
  Diagnostics::Report report(const Rule& rule, const Token& token, const Args&... args) const {
    return diagnostics->report(rule, token.location, args...);
  }

  void check_token_count(std::size_t count, Location location) const {
    if (count > max_tokens) [[unlikely]] {
      diagnostics->abandon(rules::too_many_tokens, location, max_tokens);
    }
  }

  // For a token that has no place in a directive.
  [[gnu::cold]] Diagnostics::Report report_expected(std::string_view wanted,
                                                    const Token& found) const {
    const bool is_end = found.kind == TokenKind::newline || found.kind == TokenKind::end;
    return report(
        rules::malformed_directive, found, wanted,
        is_end ? "the end of the line" : fmt::format("`{}`", sources.spelling_at(found.location)));
  }

  void expect_line_end(const Token& token) const {
    if (token.kind == TokenKind::newline || token.kind == TokenKind::invalid) return;
    report_expected("the end of the line", token);
  }
};

// Whether nothing, not even a comment, stands between two tokens of a file.
inline bool are_adjacent(const Token& first, const Token& second) {
  return index_of(first.location) + first.length == index_of(second.location);
}

inline Token made_integer(std::uint32_t value, Location location) {
  return {.kind = TokenKind::int_literal, .location = location, .value = value};
}

}  // namespace esslc::pp
