#include "translator/front/preprocess/expander.h"

#include <ranges>
#include <utility>

#include "translator/front/preprocess/lexer.h"
#include "translator/front/preprocess/reader.h"

namespace esslc::pp {
namespace {

// Browsers put a token on the line where it ends, even if a continuation only follows it.
Location end_of(const Token& token) { return Location{index_of(token.location) + token.length}; }

std::string counted_arguments(std::size_t count) {
  return fmt::format("{} argument{}", count, count == 1 ? "" : "s");
}

}  // namespace

void Expander::clear() {
  pending_.truncate(0);
  scratch_.truncate(0);
  arguments_.clear();
  ended_.clear();
  level_ = {};
  depth_ = work_ = 0;
}

void Expander::end_expansion(const Token& marker) {
  const MacroId id{marker.value};
  level_.live_tokens -= index_of(marker.location);
  if (level_.is_collecting) {
    ended_.push_back(id);
  } else {
    macros_[id].is_disabled = false;
  }
}

inline bool Expander::has_pending() {
  while (!pending_.empty() && pending_.back().kind == TokenKind::macro_end) {
    end_expansion(pending_.pop());
  }
  return !pending_.empty();
}

inline Token Expander::take() {
  if (!has_pending()) pending_.push(reader_.next());
  const Token& token = pending_.back();
  if (level_.live_tokens == 0 && !Sources::is_expansion(token.location)) {
    line_location_ = end_of(token);
  }
  return pending_.pop();
}

void Expander::expand_in_text(Token name, TokenList& output) {
  line_location_ = end_of(name);
  for (Token token = name; token.kind != TokenKind::end; token = take()) {
    if (!expand(token)) reader_.emit(token, output);
    if (!has_pending()) break;
  }
}

const Token* Expander::expand_directive(std::span<const Token> line, Level level) {
  const Level outer = std::exchange(level_, level);
  const Location outer_line = line_location_;
  const std::size_t start = scratch_.size();
  const Token line_end = line.back();
  pending_.push({.kind = TokenKind::end, .location = line_end.location});
  push_reversed(line.first(line.size() - 1), line.front());
  expand_until_end();

  line_.truncate(0);
  line_.append(scratch_.from(start));
  line_.push(line_end);
  scratch_.truncate(start);

  level_ = outer;
  line_location_ = outer_line;
  return &line_[0];
}

// Leaves the result on `scratch_`.
void Expander::expand_until_end() {
  for (Token token = take(); token.kind != TokenKind::end; token = take()) {
    if (token.kind == TokenKind::newline && level_.is_directive) return end_directive_early();
    if (!expand(token)) scratch_.push(token);
  }
}

// At a line end out of an argument. What follows the macro's `)` is read again, as text.
void Expander::end_directive_early() {
  Token token = take();
  while (level_.live_tokens != 0) token = take();
  reader_.go_back_to(token.location);
  while (token.kind != TokenKind::end) token = take();
}

// Whether the token has made way for an expansion. If not, it may have changed.
bool Expander::expand(Token& token) {
  if (token.kind != TokenKind::name) return false;
  if (level_.is_condition && context_.word_of(token) == Word::defined) {
    // In browsers, a `defined` that comes out of a macro is a name like any other.
    if (!context_.shader.is_for_browsers() || !Sources::is_expansion(token.location)) {
      token = answer_defined();
    }
    return false;
  }
  const MacroId id = token.is_final ? MacroId::none : macros_.find(token.name());
  if (id == MacroId::none) return false;

  const Macro& macro = macros_[id];
  if (macro.is_predefined()) {
    if (level_.is_condition) macros_.note_test(token.name());
    token = made_integer(predefined_value(macro), token.location);
    return false;
  }
  if (macro.is_disabled) {
    token.is_final = true;
    return false;
  }
  if (macro.kind == MacroKind::function) return invoke(id, token);
  push_expansion(id, token, 0);
  return true;
}

// defined NAME | defined ( NAME )
Token Expander::answer_defined() {
  const auto refuse = [this](std::string_view wanted, const Token& found) {
    context_.report_expected(wanted, found);
    pending_.push(found);
    return Token{.kind = TokenKind::invalid, .location = found.location};
  };
  Token name = take();
  const bool has_parentheses = name.kind == TokenKind::left_paren;
  if (has_parentheses) name = take();
  if (name.kind != TokenKind::name) return refuse("the name of a macro", name);
  if (has_parentheses) {
    const Token closing = take();
    if (closing.kind != TokenKind::right_paren) return refuse("`)`", closing);
  }
  return made_integer(macros_.is_defined(name.name()) ? 1 : 0, name.location);
}

std::uint32_t Expander::predefined_value(const Macro& macro) const {
  switch (macro.kind) {
    case MacroKind::line: return reader_.numbering_at(line_location_).line;
    case MacroKind::file: return reader_.numbering_at(line_location_).file;
    case MacroKind::version: return static_cast<std::uint32_t>(context_.shader.version);
    default: return 1;
  }
}

bool Expander::invoke(MacroId id, const Token& name) {
  // Reading on may carry out directives, which move the macros.
  const bool was_invoked = std::exchange(macros_[id].is_invoked, true);
  const Token next = take();
  if (next.kind != TokenKind::left_paren) {
    macros_[id].is_invoked = was_invoked;
    pending_.push(next);
    return false;
  }

  const std::size_t first_token = scratch_.size();
  const std::size_t first_argument = arguments_.size();
  const std::size_t first_ended = ended_.size();
  const bool is_sound =
      collect_arguments(name) && has_right_count(macros_[id], name, first_argument);
  if (is_sound) expand_arguments(name, first_argument);
  for (; ended_.size() > first_ended; ended_.pop_back()) macros_[ended_.back()].is_disabled = false;
  macros_[id].is_invoked = was_invoked;

  if (is_sound) {
    push_expansion(id, name, first_argument);
  } else {
    pending_.push({.kind = TokenKind::invalid, .location = name.location});
  }
  scratch_.truncate(first_token);
  arguments_.resize(first_argument);
  return true;
}

// Browsers let the arguments in a directive run on over the end of the line, which becomes a token.
Token Expander::take_in_arguments() {
  const Token token = take();
  if (token.kind != TokenKind::end || !level_.is_directive) return token;
  const std::span<const Token> line = reader_.read_further_line();
  if (line.back().location == token.location) return token;
  pending_.push({.kind = TokenKind::end, .location = line.back().location});
  push_reversed(line.first(line.size() - 1), token);
  return {.kind = TokenKind::newline, .location = token.location};
}

bool Expander::collect_arguments(const Token& name) {
  level_.is_collecting = true;
  std::size_t begin = scratch_.size();
  Token token = take_in_arguments();
  for (std::size_t open = 0; token.kind != TokenKind::end; token = take_in_arguments()) {
    count_work(1, name);
    if (open == 0 && (token.kind == TokenKind::comma || token.kind == TokenKind::right_paren)) {
      arguments_.push_back({.written = slice_from(begin)});
      begin = scratch_.size();
      if (token.kind == TokenKind::right_paren) break;
      continue;
    }
    if (token.kind == TokenKind::left_paren) ++open;
    if (token.kind == TokenKind::right_paren) --open;
    scratch_.push(token);
  }
  level_.is_collecting = false;
  if (token.kind != TokenKind::end) return true;

  context_.report(rules::unterminated_macro_use, name, context_.spelling(name));
  context_.shader.is_incomplete = true;
  pending_.push(token);
  return false;
}

bool Expander::has_right_count(const Macro& macro, const Token& name, std::size_t first_argument) {
  const std::size_t count = arguments_.size() - first_argument;
  if (count == macro.parameter_count) return true;
  if (count == 1 && tokens_of(arguments_.back().written).empty() && macro.parameter_count == 0) {
    return true;
  }
  context_
      .report(rules::macro_argument_count, name, context_.spelling(name),
              counted_arguments(macro.parameter_count), count)
      .note(macro.location, "the macro is defined here");
  return false;
}

void Expander::expand_arguments(const Token& name, std::size_t first_argument) {
  if (++depth_ > max_argument_depth) {
    context_.diagnostics->abandon(rules::macros_too_deep, name.location, max_argument_depth);
  }
  const Level outer = level_;
  const Location closing_line = line_location_;
  std::size_t total = 0;
  for (std::size_t index = first_argument; index < arguments_.size(); ++index) {
    const std::size_t begin = scratch_.size();
    level_ = {.live_tokens = 0, .is_condition = outer.is_condition};
    pending_.push({.kind = TokenKind::end, .location = closing_line});
    push_reversed(tokens_of(arguments_[index].written), name);
    expand_until_end();
    arguments_[index].expanded = slice_from(begin);
    total += scratch_.size() - begin;
  }
  level_ = outer;
  line_location_ = closing_line;
  --depth_;
  if (total != 0) check_live_tokens(total, name);
}

void Expander::push_expansion(MacroId id, const Token& name, std::size_t first_argument) {
  Macro& macro = macros_[id];
  const std::size_t marker = pending_.size();
  pending_.push({.kind = TokenKind::macro_end, .value = index_of(id)});
  count_work(macro.body_size + 1, name);

  std::size_t last_part = 0;
  if (macro.has_paste) {
    push_pasted(macro, name, first_argument);
  } else {
    const std::span<const Token> body = macros_.body_of(macro);
    for (const Token& token : body | std::views::reverse) {
      if (token.kind == TokenKind::parameter) {
        push_reversed(tokens_of(arguments_[first_argument + token.value].expanded), name);
      } else {
        pending_.push(placed(token, name));
      }
      if (&token == &body.back()) last_part = pending_.size() - marker - 1;
    }
  }

  const std::size_t size = pending_.size() - marker - 1;
  // Browsers test the size before each part of the body, so the last part does not count.
  if (macro.kind == MacroKind::function && size != last_part) {
    check_live_tokens(size - last_part, name);
  }
  pending_[marker].location = static_cast<Location>(size);
  level_.live_tokens += size;
  macro.is_disabled = true;
}

// The operands of `##` are the arguments as they were written.
void Expander::push_pasted(const Macro& macro, const Token& name, std::size_t first_argument) {
  const std::span<const Token> body = macros_.body_of(macro);
  const auto is_paste = [&](std::size_t index) {
    return index > 0 && index + 1 < body.size() && body[index].kind == TokenKind::hash_hash;
  };
  const std::size_t start = scratch_.size();
  std::size_t left_operand = start;
  for (std::size_t index = 0; index < body.size(); ++index) {
    if (is_paste(index)) continue;
    const bool is_right_operand = index > 0 && is_paste(index - 1);
    if (!is_right_operand) left_operand = scratch_.size();
    bool joins = is_right_operand && scratch_.size() > left_operand;
    const auto append = [&](Token token) {
      scratch_.push(std::exchange(joins, false) ? paste(scratch_.pop(), token, name) : token);
    };

    if (body[index].kind != TokenKind::parameter) {
      append(placed(body[index], name));
      continue;
    }
    const Argument& argument = arguments_[first_argument + body[index].value];
    const Slice slice =
        is_right_operand || is_paste(index + 1) ? argument.written : argument.expanded;
    count_work(slice.end - slice.begin, name);
    for (std::size_t at = slice.begin; at < slice.end; ++at) append(scratch_[at]);
  }
  push_reversed(scratch_.from(start), name);
  scratch_.truncate(start);
}

Token Expander::paste(const Token& left, const Token& right, const Token& name) {
  const auto text_of = [this](const Token& token) {
    return token.length == 0 ? std::to_string(token.value) : std::string(context_.spelling(token));
  };
  const std::string text = text_of(left) + text_of(right);
  count_work(text.size() + 16, name);  // the text is kept
  Lexer lexer(context_, context_.sources.add_scratch(text));
  lexer.silence();
  Token token = lexer.next();
  if (token.length == text.size() && token.kind != TokenKind::hash) return placed(token, name);
  context_.report(rules::invalid_paste, name, text_of(left), text_of(right));
  return {.kind = TokenKind::invalid, .location = name.location};
}

// A token of a macro's body, as it stands in the expansion of `name`.
Token Expander::placed(Token token, const Token& name) {
  token.location = context_.sources.add_expansion(token.location, name.location);
  return token;
}

void Expander::push_reversed(std::span<const Token> tokens, const Token& name) {
  count_work(tokens.size(), name);
  pending_.set_end(std::ranges::reverse_copy(tokens, pending_.make_room(tokens.size())).out);
}

Expander::Slice Expander::slice_from(std::size_t begin) const {
  return {static_cast<std::uint32_t>(begin), static_cast<std::uint32_t>(scratch_.size())};
}

std::span<const Token> Expander::tokens_of(Slice slice) const {
  return scratch_.from(slice.begin).first(slice.end - slice.begin);
}

void Expander::count_work(std::size_t tokens, const Token& name) {
  work_ += tokens;
  if (work_ > max_expansion_work) [[unlikely]] {
    context_.diagnostics->abandon(rules::too_much_expansion, name.location, max_expansion_work);
  }
}

void Expander::check_live_tokens(std::size_t added, const Token& name) const {
  if (level_.live_tokens + added <= max_live_tokens) return;
  if (context_.shader.profile == Profile::gles) return;
  context_.report(rules::expansion_too_large, name, context_.spelling(name), max_live_tokens)
      .help("this is a limit of browsers; `--profile gles` lifts it");
  throw Abandoned{};
}

}  // namespace esslc::pp
