#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "translator/bridge/foreign/declarations.h"

namespace esslc::foreign {

// Text with each token on a line of its own. glslang tells only the line of an error, and this way
// the line tells the token.
struct Listing {
  std::string text;
  std::vector<std::size_t> tokens;  // by line
};

inline constexpr std::string_view renaming_prefix = "esslc_";

// Changes to a shader's tokens. What is added is blamed on the token that it is added to.
class Rewrite {
 public:
  explicit Rewrite(const Declarations& source) : shader(source.shader), declarations(source) {}

  void replace(std::size_t index, std::string text) { edits_[index].replacement = std::move(text); }
  void replace_all(std::string_view token, const std::string& text);
  // Gives a user's name the `renaming_prefix`.
  void rename(std::size_t index);
  // Does nothing if `last` is past the end, as the closer of an unclosed bracket is.
  void surround(std::size_t first, std::size_t last, std::string_view before,
                std::string_view after);
  // These add whole lines, the first two only once: after #version, before the global declaration
  // that holds a token, and at the end.
  void add_directives(std::string_view lines);
  void declare_before(std::size_t index, std::string_view lines);
  void append(std::string_view lines) { tail_ += lines; }

  // What a token has become, the lines that come before it, and those that follow the last.
  std::string spelling(std::size_t index) const;
  std::string_view lines_before(std::size_t index) const;
  std::string_view tail() const { return tail_; }
  Listing listing() const;
  // The same with no space that can be spared, which glslang reads faster.
  std::string tight_text() const;
  // The first token that has become this name, or `shader.size()`.
  std::size_t place_of(std::string_view name) const;

  const Shader& shader;
  const Declarations& declarations;
  std::set<std::string_view> renamed;

 private:
  struct Edit {
    std::string lines_before;
    std::string before;
    std::optional<std::string> replacement;
    std::string after;
  };

  std::map<std::size_t, Edit> edits_;
  std::string tail_;
};

}  // namespace esslc::foreign
