#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <optional>
#include <string_view>
#include <vector>

#include "translator/bridge/foreign/shader.h"

namespace esslc::foreign {

// Every position is the index of a token.
struct Declaration {
  enum class Kind : std::uint8_t { variable, member, function, structure, block };

  Kind kind = Kind::variable;
  std::uint32_t number = 0;  // its place in `Declarations::all`
  std::size_t start = 0;     // the qualifiers run from here to `type`
  std::size_t type = 0;
  std::size_t name = 0;
  std::size_t end = 0;               // past the initialiser, the members or the function's body
  std::vector<std::size_t> lengths;  // the `[` of each dimension, the outermost first
  std::optional<std::size_t> initialiser;
  Declaration* structure = nullptr;  // the struct or the block that is its type
  Declaration* owner = nullptr;      // of a member
  std::vector<const Declaration*> members;
  bool is_global = false;
  bool is_used = false;  // a block is if its instance or one of its members is
};

// What a shader declares, and which declaration each name refers to, by GLSL's rules of scope.
// Expressions get no types, so a call refers to the latest overload. Faulty syntax is passed over,
// since glslang reports it. Brackets must have passed `find_excess`.
class Declarations {
 public:
  explicit Declarations(const Shader& source);
  Declarations(const Declarations&) = delete;
  Declarations& operator=(const Declarations&) = delete;

  // In the order of their names.
  const std::deque<Declaration>& all() const { return all_; }
  // Null for a token that is not a user's name. A name that is being declared refers to itself.
  const Declaration* referent(std::size_t index) const {
    return index < referents_.size() ? referents_[index] : nullptr;
  }
  const Declaration* find_global(std::string_view name) const {
    return visible(shader.find_word(name));
  }
  const Declaration* find_member(const Declaration& structure, std::string_view name) const;

  bool has_qualifier(const Declaration& declaration, std::string_view word) const;
  // The token in `layout(...)` that is this word.
  std::optional<std::size_t> find_layout(const Declaration& declaration,
                                         std::string_view word) const;
  // The value of the tokens from `first` to `end`, if they are an integer literal or the name of a
  // constant that is initialised with one.
  std::optional<std::uint32_t> plain_integer(std::size_t first, std::size_t end) const;

  const Shader& shader;

 private:
  class Parser;

  Declaration* visible(WordId word) const { return visible_[index_of(word)]; }

  std::deque<Declaration> all_;
  std::vector<Declaration*> referents_;
  std::vector<Declaration*> visible_;  // the innermost of each word
  std::map<std::pair<const Declaration*, WordId>, Declaration*> members_;
};

}  // namespace esslc::foreign
