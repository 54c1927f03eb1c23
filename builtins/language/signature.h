#pragma once

// A built-in function's signature, read at compile time from the specification's own notation.

#include <array>
#include <span>
#include <string_view>

#include "builtins/language/keywords.h"

namespace esslc {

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

  static consteval Pattern parse(std::string_view word) {
    constexpr std::string_view generics[] = {"genBType", "genIType", "genUType", "genType"};
    constexpr std::string_view vectors[] = {"bvec", "ivec", "uvec", "vec"};
    for (unsigned i = 0; i < 4; ++i) {
      const Type scalar = Type::scalar(static_cast<Base>(static_cast<unsigned>(Base::boolean) + i));
      if (word == generics[i]) return {Form::scalar_or_vector, scalar};
      if (word == vectors[i]) return {Form::vector, scalar};
    }
    if (word == "mat") return {Form::matrix, float_type};
    if (word == "gvec4") return {Form::texel, float_type};
    const bool is_family = word.starts_with("gsampler");
    if (is_family) word.remove_prefix(1);
    const KeywordRow* row = keyword_table::rows;
    while (row->text != word) ++row;  // an unknown word runs off the end, and does not compile
    return {is_family ? Form::any_sampler : Form::exact, row->type};
  }
};

class Signature {
 public:
  // "genType mix(genType, genType, float)"
  consteval Signature(const char* notation) : text_(notation) {  // NOLINT: reads better implicit
    const std::size_t space = text_.find(' ');
    std::size_t start = text_.find('(') + 1;
    result_ = Pattern::parse(text_.substr(0, space));
    name_ = text_.substr(space + 1, start - space - 2);
    while (start < text_.size()) {
      const std::size_t end = text_.find_first_of(",)", start);
      parameters_[count_++] = Pattern::parse(text_.substr(start, end - start));
      start = end + 2;
    }
  }

  constexpr std::string_view text() const { return text_; }
  constexpr std::string_view name() const { return name_; }
  constexpr std::size_t parameter_count() const { return count_; }

  // The type of a call with these arguments, or the error type if they do not fit.
  Type result_for(std::span<const Type> arguments) const;

 private:
  static constexpr std::size_t most_parameters = 5;

  std::size_t count_ = 0;
  std::array<Pattern, most_parameters> parameters_;
  Pattern result_;
  std::string_view text_;
  std::string_view name_;
};

}  // namespace esslc
