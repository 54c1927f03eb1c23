#pragma once

#include <cstdint>
#include <optional>

#include "translator/base/include_search.h"
#include "translator/front/preprocess/context.h"
#include "translator/front/preprocess/token_list.h"

namespace esslc::pp {

// Makes tokens of one file. A `#` that starts a line is `hash`, and any other is `other`.
class Lexer {
 public:
  Lexer(Context& context, Sources::Range range)
      : context_(&context), next_(range.begin), end_(range.end) {}

  // Gives `newline` at the end of each line.
  Token next();

  // Appends tokens for as long as they need no more work, and gives the first that does: a macro's
  // name, `hash`, `number`, `other` or `end`.
  Token copy_plain_tokens(TokenList& output);

  // Appends the rest of the line, and gives the `newline` or `end` that follows it.
  Token read_line(TokenList& line);

  // Moves past the next `hash` and gives it, or gives `end`. Makes no tokens on the way.
  Token skip_to_directive();

  // Reads what follows `#include`. Nothing if no name of a file comes next.
  std::optional<IncludeName> read_file_name();

  std::uint32_t offset() const { return next_; }

  void go_back_to(Location location) { next_ = index_of(location); }

  // From now on nothing is reported: for looking ahead at text that will be read again.
  void silence() { is_silent_ = true; }

 private:
  enum class Mode : std::uint8_t { one_token, line, plain_tokens };

  struct Reading {
    TokenKind kind;
    std::uint32_t value = 0;
  };

  template <Mode mode>
  Token scan(TokenList* output);

  Token take_hash(const char* at);
  bool starts_line(const char* at) const;
  const char* skip_comment(const char* at);
  const char* read_uncommon(const char* begin, Reading& token);
  Reading read_any_number(const char* begin, const char* end);
  const char* end_of_other(const char* at);
  void end_at(const char* zero);
  std::size_t checked_length(const char* begin, const char* end);
  void check_skipped_lengths(std::uint32_t begin, std::uint32_t end);

  const char* characters() const { return context_->sources.characters(); }
  std::uint32_t offset_of(const char* at) const {
    return static_cast<std::uint32_t>(at - characters());
  }

  Context* context_;
  std::uint32_t next_;
  std::uint32_t end_;
  std::uint32_t leading_comment_end_ = 0;  // of the last comment that had no token before it
  bool is_silent_ = false;
};

}  // namespace esslc::pp
