#include "translator/preprocess/text.h"

#include "translator/base/characters.h"

namespace esslc::pp {
namespace {

constexpr std::size_t max_indent = 128;

class TextWriter {
 public:
  TextWriter(const Reader& reader, std::string& out, std::vector<Location>* lines)
      : reader_(reader), sources_(reader.context().sources), out_(out), lines_(lines) {}

  void write() {
    if (const Version& version = reader_.version(); version.location != Location::none) {
      write_line(fmt::format("#version {}", version.text()), version.location);
    }
    for (const Token* token = reader_.context().shader.tokens.data();
         token->kind != TokenKind::end;) {
      if (token->kind == TokenKind::directive) {
        write_line(reader_.kept_lines()[token->value], token->location);
        ++token;
      } else {
        separate(*token);
        token = write_run(token);
      }
    }
    end_line();
  }

 private:
  void write_line(std::string_view text, Location location) {
    end_line();
    start_line(location);
    out_ += text;
    end_line();
  }

  void start_line(Location location) {
    if (lines_ != nullptr) lines_->push_back(location);
    is_in_line_ = true;
  }

  void end_line() {
    if (is_in_line_) out_ += '\n';
    is_in_line_ = false;
  }

  // Writes what belongs between the last token and this one.
  void separate(const Token& token) {
    const Location use = sources_.use_of(token.location);
    const char* const begin = sources_.characters_at(use);
    const char* indent = begin;
    while (is_blank(indent[-1])) --indent;

    // Arguments may be repeated or change places, and only the first to reach a line starts one.
    const bool is_new_place = use > furthest_ || (use < expansion_start_ || !is_near(use));
    if (!is_in_line_ || (is_new_place && follows_line_end(indent))) {
      const bool follows_empty_line = is_in_line_ && is_after_empty_line(indent);
      end_line();
      if (follows_empty_line) write_line({}, use);
      start_line(use);
      out_.append(indent, std::min(static_cast<std::size_t>(begin - indent), max_indent));
    } else if (needs_space(token)) {
      out_ += ' ';
    }
    if (is_new_place) furthest_ = use;
    if (Sources::is_expansion(token.location)) expansion_start_ = use;
  }

  bool is_near(Location use) const { return index_of(furthest_) - index_of(use) < text_padding; }

  static bool follows_line_end(const char* at) {
    return is_line_end(at[-1]) || (at[-1] == '/' && at[-2] == '*');
  }

  bool is_after_empty_line(const char* indent) const {
    const char* at = indent - 1;
    if (!is_line_end(*at) || at - sources_.characters() < 2) return false;
    if (at[0] == '\n' && at[-1] == '\r') --at;
    while (is_blank(at[-1])) --at;
    return is_line_end(at[-1]);
  }

  // Tokens that were not neighbours in the source must not run together.
  bool needs_space(const Token& token) const {
    const auto stands_alone = [](TokenKind kind) {
      return kind >= TokenKind::left_paren && kind <= TokenKind::semicolon &&
             kind != TokenKind::dot;
    };
    const char* const spelling = sources_.characters_at(token.location);
    if (spelling == last_end_ && token.length != 0) return false;
    if (last_kind_ == TokenKind::left_paren || last_kind_ == TokenKind::left_bracket) {
      return is_blank(*last_end_);
    }
    if (stands_alone(token.kind)) return is_blank(spelling[-1]);
    if (token.kind == TokenKind::dot) {
      return last_kind_ != TokenKind::name && !stands_alone(last_kind_);
    }
    return true;
  }

  // Copies, in one piece, the tokens that follow each other with at most a space between them.
  const Token* write_run(const Token* token) {
    const char* const begin = sources_.characters_at(token->location);
    const char* end = begin + token->length;
    if (token->length == 0) {
      if (token->kind != TokenKind::invalid) write_integer(token->value);
      end = begin;
    } else if (!Sources::is_expansion(token->location)) {
      const char* const base = sources_.characters();
      while (token[1].length != 0 && index_of(token[1].location) ==
                                         static_cast<std::uint32_t>(end - base) + (*end == ' ')) {
        ++token;
        end = base + index_of(token->location) + token->length;
      }
    }
    out_.append(begin, static_cast<std::size_t>(end - begin));
    last_end_ = end;
    last_kind_ = token->kind;
    return token + 1;
  }

  void write_integer(std::uint32_t value) { out_ += std::to_string(value); }

  const Reader& reader_;
  const Sources& sources_;
  std::string& out_;
  std::vector<Location>* lines_;
  bool is_in_line_ = false;
  Location furthest_ = Location::none;
  Location expansion_start_ = Location::none;
  const char* last_end_ = nullptr;
  TokenKind last_kind_ = TokenKind::end;
};

}  // namespace

void write_text(const Reader& reader, std::string& out, std::vector<Location>* lines) {
  TextWriter(reader, out, lines).write();
}

}  // namespace esslc::pp
