#include "translator/front/preprocess/text.h"

#include "translator/base/characters.h"

namespace esslc::pp {
namespace {

bool stands_alone(TokenKind kind) {
  return kind >= TokenKind::left_paren && kind <= TokenKind::semicolon && kind != TokenKind::dot;
}

class TextWriter {
 public:
  TextWriter(const Reader& reader, std::string& out, std::vector<TextToken>* places)
      : reader_(reader),
        sources_(reader.context().sources),
        base_(sources_.characters()),
        out_(out),
        places_(places) {}

  void write() {
    if (const Version& version = reader_.version(); version.location != Location::none) {
      write_directive("#version " + version.text(), version.location);
    }
    const Token* token = reader_.context().shader.tokens.data();
    while (token->kind != TokenKind::end) {
      if (token->kind == TokenKind::directive) {
        write_directive(reader_.kept_lines()[token->value], token->location);
        ++token;
      } else if (token->kind == TokenKind::macro_start || token->kind == TokenKind::macro_end) {
        pass_macro_mark(*token++);
      } else if (is_in_macro_) {
        write_expanded(*token++);
      } else {
        token = write_run(token);
      }
    }
    end_line();
    out_.resize(size_);
  }

 private:
  // An expansion stays on one line, which is that of the macro's name.
  void pass_macro_mark(const Token& mark) {
    const char* const place = base_ + index_of(mark.location);
    is_in_macro_ = mark.kind == TokenKind::macro_start;
    if (is_in_macro_) take_layout(place);
    source_end_ = place;
    is_next_to_source_ = false;
  }

  // Notes the line break or the space that comes before a place in a file.
  void take_layout(const char* place) {
    const char* at = place;
    while (at != source_end_ && !is_line_end(at[-1])) --at;
    if (at != source_end_) {
      line_start_ = at;
    } else if (at != place) {
      has_space_ = true;
    }
  }

  // Copies, in one piece, the tokens that follow each other with at most a space between them.
  const Token* write_run(const Token* first) {
    const char* const begin = base_ + index_of(first->location);
    take_layout(begin);
    separate(*first, is_next_to_source_);

    const Token* last = first;
    std::uint32_t end = index_of(first->location) + first->length;
    while (last[1].length != 0 && index_of(last[1].location) == end + (base_[end] == ' ' ? 1 : 0)) {
      ++last;
      end = index_of(last->location) + last->length;
    }
    if (places_ != nullptr) {
      for (const Token* token = first; token <= last; ++token) {
        note_place(index_of(token->location) - index_of(first->location), token->length,
                   token->location);
      }
    }
    source_end_ = spelling_end_ = base_ + end;
    is_next_to_source_ = true;
    last_kind_ = last->kind;
    append({begin, source_end_});
    return last + 1;
  }

  void write_expanded(const Token& token) {
    const char* const spelling = sources_.characters_at(token.location);
    const std::string number = token.length == 0 ? std::to_string(token.value) : "";
    const std::string_view text = token.length == 0 ? number : reader_.context().spelling(token);
    if (!is_first_of_macro(token) && is_blank(spelling[-1])) has_space_ = true;
    separate(token, token.length != 0 && spelling == spelling_end_);
    note_place(0, text.size(), token.location);
    append(text);
    spelling_end_ = token.length == 0 ? nullptr : spelling + token.length;
    last_kind_ = token.kind;
  }

  bool is_first_of_macro(const Token& token) const {
    return (&token)[-1].kind == TokenKind::macro_start || last_kind_ == TokenKind::left_paren;
  }

  // Tokens that were not neighbours in the source must not run together.
  void separate(const Token& token, bool were_neighbours) {
    if (line_start_ != nullptr) {
      break_line();
    } else if (is_in_line_ && (has_space_ || (!were_neighbours && could_join(token)))) {
      append(" ");
    }
    has_space_ = false;
    is_in_line_ = true;
  }

  bool could_join(const Token& token) const {
    const bool is_member = (last_kind_ == TokenKind::name && token.kind == TokenKind::dot) ||
                           (last_kind_ == TokenKind::dot && token.kind == TokenKind::name);
    return !is_member && !stands_alone(last_kind_) && !stands_alone(token.kind);
  }

  void break_line() {
    const bool is_paragraph = size_ != start_ && follows_empty_line(line_start_);
    end_line();
    if (is_paragraph) append("\n");
    const char* indent_end = line_start_;
    while (is_blank(*indent_end)) ++indent_end;
    append({line_start_, indent_end});
    line_start_ = nullptr;
  }

  bool follows_empty_line(const char* line) const {
    const char* at = line - 1;
    if (at - base_ < 2) return false;
    if (at[0] == '\n' && at[-1] == '\r') --at;
    while (is_blank(at[-1])) --at;
    return is_line_end(at[-1]) && at - 1 != base_ && at[-2] != '\0';
  }

  void write_directive(std::string_view text, Location location) {
    end_line();
    note_place(0, text.size(), location);
    append(text);
    append("\n");
  }

  void end_line() {
    if (is_in_line_) append("\n");
    is_in_line_ = false;
  }

  void note_place(std::size_t ahead, std::size_t length, Location location) {
    if (places_ == nullptr) return;
    places_->push_back(
        {static_cast<std::uint32_t>(size_ + ahead), static_cast<std::uint32_t>(length), location});
  }

  [[gnu::always_inline]] void append(std::string_view text) {
    if (out_.size() - size_ < text.size()) [[unlikely]] {
      grow(text.size());
    }
    std::memcpy(out_.data() + size_, text.data(), text.size());
    size_ += text.size();
  }

  void grow(std::size_t needed) {
    if (size_ - start_ + needed > max_text_mebibytes << 20) {
      out_.resize(start_);
      reader_.context().diagnostics->abandon(rules::text_too_large, Location::none,
                                             max_text_mebibytes);
    }
    const std::size_t guess = reader_.context().shader.tokens.size() * 5;
    out_.resize(size_ + needed + std::min<std::size_t>(guess, 1 << 20));
  }

  const Reader& reader_;
  const Sources& sources_;
  const char* const base_;
  std::string& out_;
  std::vector<TextToken>* places_;
  const std::size_t start_ = out_.size();
  std::size_t size_ = start_;  // of what is written; `out_` is longer

  const char* source_end_ = nullptr;    // how far the files have been written
  const char* spelling_end_ = nullptr;  // of the last token
  TokenKind last_kind_ = TokenKind::end;
  const char* line_start_ = nullptr;  // in the file, if the next token starts a line
  bool has_space_ = false;
  bool is_in_line_ = false;
  bool is_in_macro_ = false;
  bool is_next_to_source_ = false;  // the last token was in a file, and no macro has come since
};

}  // namespace

void write_text(const Reader& reader, std::string& out, std::vector<TextToken>* places) {
  TextWriter(reader, out, places).write();
}

}  // namespace esslc::pp
