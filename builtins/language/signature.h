#pragma once

// A built-in function's signature, read at compile time from the specification's own notation.

#include <array>
#include <span>
#include <string_view>

#include "builtins/language/keywords.h"

namespace esslc {

// A word of the notation. Comparing hashes keeps the table within the steps that compilers give one
// constant.
struct NotationWord {
  consteval explicit NotationWord(const char* text) {
    for (; *text >= '0'; ++text, ++size) hash = hash * 131 + static_cast<unsigned char>(*text);
  }

  std::uint64_t hash = 0;
  std::size_t size = 0;
};

// A type, or a family of types. The families of one signature vary together.
struct Pattern {
  enum class Form : std::uint8_t {
    exact,
    scalar_or_vector,  // genType, genIType, genUType, genBType
    vector,            // vec, ivec, uvec, bvec
    matrix,            // mat
    any_sampler,       // gsampler2D: float, int or uint texels
    texel,             // gvec4
  };
  Form form = Form::exact;
  Type type;
};

struct NamedPattern {
  std::uint64_t hash = 0;
  Pattern pattern;
};

// The families, and then each keyword.
inline constexpr auto named_patterns = []() consteval {
  using Form = Pattern::Form;
  constexpr const char* generics[] = {"genBType", "genIType", "genUType", "genType"};
  constexpr const char* vectors[] = {"bvec", "ivec", "uvec", "vec"};
  std::array<NamedPattern, 10 + std::size(keyword_table::rows)> all;
  NamedPattern* next = all.data();
  for (unsigned i = 0; i < 4; ++i) {
    const Type scalar = Type::scalar(static_cast<Base>(static_cast<unsigned>(Base::boolean) + i));
    *next++ = {NotationWord(generics[i]).hash, {Form::scalar_or_vector, scalar}};
    *next++ = {NotationWord(vectors[i]).hash, {Form::vector, scalar}};
  }
  *next++ = {NotationWord("mat").hash, {Form::matrix, float_type}};
  *next++ = {NotationWord("gvec4").hash, {Form::texel, float_type}};
  for (const KeywordRow& row : keyword_table::rows) {
    // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): each is a whole literal
    *next++ = {NotationWord(row.text.data()).hash, {Form::exact, row.type}};
  }
  return all;
}();

// Reads the pattern that the text starts with, and moves past it.
consteval Pattern take_pattern(const char*& text) {
  const bool is_family = text[0] == 'g' && text[1] == 's';
  if (is_family) ++text;
  const NotationWord word(text);
  text += word.size;
  const NamedPattern* named = named_patterns.data();
  while (named->hash != word.hash) {
    ++named;  // an unknown word runs off the end, and does not compile
  }
  return {is_family ? Pattern::Form::any_sampler : named->pattern.form, named->pattern.type};
}

class Signature {
 public:
  static constexpr std::size_t most_parameters = 5;

  // "genType mix(genType, genType, float)"
  consteval Signature(const char* notation) {  // NOLINT: reads better implicit
    const char* next = notation;
    result_ = take_pattern(next);
    name_ = {next + 1, NotationWord(next + 1).size};
    next += name_.size() + 1;
    while (*next != ')') {
      next += *next == '(' ? 1 : 2;
      parameters_[count_++] = take_pattern(next);
    }
    text_ = {notation, static_cast<std::size_t>(next + 1 - notation)};
  }

  constexpr std::string_view text() const { return text_; }
  constexpr std::string_view name() const { return name_; }
  constexpr std::size_t parameter_count() const { return count_; }
  constexpr Base base_of_parameter(std::size_t index) const {
    return parameters_[index].type.base();
  }

  // The type of a call with these arguments, or the error type if they do not fit.
  Type result_for(std::span<const Type> arguments) const;

 private:
  std::size_t count_ = 0;
  std::array<Pattern, most_parameters> parameters_;
  Pattern result_;
  std::string_view text_;
  std::string_view name_;
};

}  // namespace esslc
