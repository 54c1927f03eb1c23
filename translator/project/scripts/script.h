#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "translator/project/base/mapped_text.h"
#include "translator/project/scripts/scanner.h"

namespace esslc::project {

// Where a name is declared, and how far that holds.
struct Declaration {
  enum class Kind : std::uint8_t { variable, import, other };  // such as a parameter

  Kind kind = Kind::other;
  TokenId name = 0;
  TokenId scope_begin = 0;
  TokenId scope_end = 0;
  std::optional<std::size_t> outer;  // the one that it hides, among those of its name
};

// A file's tokens, and what its names mean, as far as the tokens around each can tell. That is
// worked out only for the names that are asked about. In doubt, a name is taken to be declared
// anew, which makes its value unknown rather than wrong.
class Script {
 public:
  Script(std::shared_ptr<const SourceFile> file, std::span<const ByteRange> code, Jsx jsx);

  const std::shared_ptr<const SourceFile>& file() const { return file_; }
  const Tokens& tokens() const { return tokens_; }
  FileRange range_of(TokenId first, TokenId end) const;

  std::span<const TokenId> occurrences(std::string_view name);
  // Null if the name is a global's.
  const Declaration* declaration_of(TokenId name);
  std::vector<TokenId> references_to(const Declaration& declaration);
  // The first token of a variable's value, if it never gets another.
  std::optional<TokenId> constant_value(const Declaration& declaration);
  // Whether anything like `a.name = b` stands in the file.
  bool assigns_member(std::string_view name);

  // A name, or the text of a string, that is a key in an object or a JSX tag.
  std::string_view key_text(TokenId key) const;
  // The first token of the value that an object or a JSX tag gives a key.
  std::optional<TokenId> value_of_key(TokenId object, std::string_view key);
  bool has_spread(TokenId object);

  // Bounds the work on a file of any shape. Once this gives false, nothing more is known.
  bool spend(std::size_t steps = 1);

 private:
  struct Name {
    std::vector<TokenId> occurrences;
    std::optional<std::vector<Declaration>> declarations;  // by the start of their scopes
    std::optional<bool> is_assigned_as_member;
  };

  Name& entry_for(std::string_view name);
  void index_names();
  std::vector<Declaration> find_declarations(std::span<const TokenId> occurrences);
  std::optional<Declaration> declaration_at(TokenId name);
  std::optional<Declaration> declaration_in_pattern(TokenId name);
  Declaration in_block(Declaration::Kind kind, TokenId name, TokenId declarator);
  std::optional<TokenId> body_after(TokenId parameters);
  TokenId end_of_body(TokenId body);
  TokenId skip_type(TokenId at, std::string_view until);
  bool is_assigned(TokenId name) const;

  std::shared_ptr<const SourceFile> file_;
  Tokens tokens_;
  std::unordered_map<std::string_view, Name> names_;
  std::vector<bool> is_declarator_;  // by token: it follows `const`, or a comma in such a statement
  std::size_t steps_left_;
};

}  // namespace esslc::project
