#include "translator/front/preprocess/condition.h"
#include "translator/front/preprocess/reader.h"

namespace esslc::pp {
namespace {

// [STDGL] name [ ( value ) ]
struct Pragma {
  bool is_standard = false;
  const Token* name = nullptr;  // null if the line has another form
  std::string_view value;
};

Pragma read_pragma(const Context& context, const Token* line) {
  Pragma pragma{.is_standard = context.spelling(*line) == "STDGL"};
  if (pragma.is_standard) ++line;
  if (line[0].kind != TokenKind::name) return pragma;
  if (line[1].kind == TokenKind::newline) {
    pragma.name = line;
  } else if (line[1].kind == TokenKind::left_paren && line[2].kind == TokenKind::name &&
             line[3].kind == TokenKind::right_paren && line[4].kind == TokenKind::newline) {
    pragma.name = line;
    pragma.value = context.spelling(line[2]);
  }
  return pragma;
}

}  // namespace

// Starts after a `hash`, and ends in an active group or at the end of the shader.
void Reader::read_directives() {
  read_directive();
  while (!is_active()) {
    if (lexer().skip_to_directive().kind == TokenKind::hash) {
      read_directive();
    } else if (!close_file()) {
      return;
    }
  }
}

void Reader::read_directive() {
  const Token directive = lexer().next();
  if (directive.kind == TokenKind::newline || directive.kind == TokenKind::end) return;
  Word word = context_.word_of(directive);
  if ((word == Word::none || word == Word::defined) && is_active()) word = guess_unknown(directive);
  if (word >= Word::if_ && word <= Word::ifndef) return open_conditional(word, directive);
  if (word >= Word::elif && word <= Word::endif) return continue_conditional(word, directive);
  if (!is_active()) {
    if (word == Word::extension) extensions_.note_name(context_.spelling(lexer().next()));
    return;
  }

  switch (word) {
    case Word::define: return macros_.define(read_line());
    case Word::undef: return macros_.undefine(read_line());
    case Word::include: return include(directive);
    case Word::extension: return extension(directive);
    case Word::pragma: return pragma(directive);
    case Word::version: return late_version(directive);
    case Word::line: return set_line(directive);
    case Word::error:
      read_line();
      context_.report(rules::error_directive, directive, line_text());
      return;
    default: read_line();
  }
}

// The rest of the line, up to and with a `newline`.
const Token* Reader::read_line() {
  line_.truncate(0);
  const Token end = lexer().read_line(line_);
  line_.push({.kind = TokenKind::newline, .location = end.location});
  return &line_[0];
}

void Reader::open_conditional(Word word, const Token& directive) {
  if (conditionals_.size() == max_conditional_depth) {
    context_.diagnostics->abandon(rules::conditionals_too_deep, directive.location,
                                  max_conditional_depth);
  }
  if (!is_active()) {
    conditionals_.push_back({.directive = directive, .is_in_inactive_group = true});
    return;
  }
  const bool holds = word == Word::if_ ? test_condition() : test_definition(word);
  conditionals_.push_back({.directive = directive, .has_chosen = holds, .is_active = holds});
}

void Reader::continue_conditional(Word word, const Token& directive) {
  if (conditionals_.empty()) {
    context_.report(rules::unmatched_conditional, directive, context_.spelling(directive));
    read_line();
    return;
  }
  if (word == Word::endif) {
    conditionals_.pop_back();
    return context_.expect_line_end(*read_line());
  }

  Conditional& conditional = conditionals_.back();
  if (conditional.is_in_inactive_group) return;
  if (conditional.else_location != Location::none) {
    context_.report(rules::group_after_else, directive, context_.spelling(directive))
        .note(conditional.else_location, "the #else is here");
    conditional.is_active = false;
    return;
  }
  if (word == Word::else_) {
    conditional.else_location = directive.location;
    const Token& next = *read_line();
    if (context_.word_of(next) == Word::if_) {
      context_.report_expected("the end of the line", next).help("write `#elif`");
    } else {
      context_.expect_line_end(next);
    }
  }
  conditional.is_active = !conditional.has_chosen && (word == Word::else_ || test_condition());
  conditional.has_chosen |= conditional.is_active;
}

bool Reader::test_condition() {
  read_line();
  const Token* next = expander_.expand_condition(line_.from(0));
  const std::optional<std::int32_t> value = evaluate(context_, macros_, next);
  if (value) context_.expect_line_end(*next);
  // Whichever group was meant, the parser would miss its declarations.
  context_.shader.is_incomplete |= !value || next->kind != TokenKind::newline;
  return value.value_or(0) != 0;
}

// `word` is `ifdef` or `ifndef`.
bool Reader::test_definition(Word word) {
  const Token* line = read_line();
  if (line[0].kind != TokenKind::name) {
    context_.report_expected("the name of a macro", line[0]);
    context_.shader.is_incomplete = true;
    return false;
  }
  context_.expect_line_end(line[1]);
  return macros_.is_defined(line[0].name()) == (word == Word::ifdef);
}

void Reader::include(const Token& directive) {
  const std::optional<IncludeName> name = lexer().read_file_name();
  const Token* rest = read_line();
  if (!name) {
    context_.report_expected("\"file\" or <file>", *rest);
    context_.shader.is_incomplete = true;
    return;
  }
  includes_.finish_directive(directive, rest);

  Includes::Entry* entry = includes_.find(*name, directive.location);
  if (entry == nullptr) {
    includes_.report_missing(*name);
    context_.shader.is_incomplete = true;
    return;
  }
  includes_.note_inclusion(*entry);
  if (entry->is_once) return;
  entry->is_once = context_.options->include_once;
  includes_.check_depth(directive, ++include_depth_);
  const Sources::Range range = open_include(*entry, directive);
  // Includes often repeat the shader's version, for the sake of editors.
  if (version_.location != Location::none) read_leading_version(range);
}

void Reader::extension(const Token& directive) {
  const Token* line = read_line();
  const bool is_for_browsers = context_.shader.is_for_browsers();
  if (!is_for_browsers && is_preprocessor_extension(context_.spelling(*line))) return;
  if (first_token_ != Location::none && is_for_browsers) report_late_extension(directive);
  extensions_.apply(line, output_.size());
  keep_line(directive);
}

void Reader::report_late_extension(const Token& directive) const {
  const bool disables = line_.size() > 2 && context_.spelling(line_[2]) == "disable";
  const bool is_tolerated = context_.shader.profile == Profile::webgl1 && !disables;
  const Rule& rule = is_tolerated ? rules::late_extension_tolerated : rules::late_extension;
  const auto report =
      context_.report(rule, directive).note(first_token_, "the first declaration starts here");
  if (!is_tolerated && !disables && context_.shader.version == 100) {
    report.help("only the webgl1 profile tolerates this");
  }
}

void Reader::pragma(const Token& directive) {
  const Token* line = read_line();
  const Pragma pragma = read_pragma(context_, line);
  const std::string_view name = pragma.name != nullptr ? context_.spelling(*pragma.name) : "";
  if (name == "once" && pragma.value.empty() && !pragma.is_standard) {
    if (files_.back().entry == nullptr) return read_root_once(directive.location);
    files_.back().entry->is_once = true;
    return;
  }
  if (name != "shader_stage" || context_.shader.is_for_browsers()) keep_line(directive);

  if (pragma.is_standard) {
    if (name == "invariant" && pragma.value == "all") invariant_all_location_ = directive.location;
  } else if (name == "shader_stage") {
    stage_pragma(*pragma.name, pragma.value);
  } else if (!context_.shader.is_for_browsers() || line->kind == TokenKind::newline) {
    return;
  } else if (name != "optimize" && name != "debug") {
    context_.report(rules::unknown_pragma, *line);
  } else if (pragma.value != "on" && pragma.value != "off") {
    context_.report(rules::invalid_pragma, *pragma.name, name, "`(on)` or `(off)`");
  }
}

void Reader::read_root_once(Location pragma) {
  includes_.entry_of_root(context_.sources.file_name(pragma))->is_once = true;
  root_pragmas_.push_back(pragma);
}

void Reader::stage_pragma(const Token& name, std::string_view value) {
  for (auto stage = Stage::vertex; stage <= Stage::callable;
       stage = static_cast<Stage>(static_cast<int>(stage) + 1)) {
    if (name_of(stage) != value) continue;
    if (!is_stage_given_) context_.shader.stage = stage;
    return;
  }
  context_.report(rules::unknown_pragma, name)
      .help("write `shader_stage(vertex)` or `shader_stage(fragment)`");
}

void Reader::late_version(const Token& directive) {
  const Token* line = read_line();
  const bool is_current = line->value == static_cast<std::uint32_t>(context_.shader.version);
  context_.report(rules::late_version, directive)
      .help(is_current && version_.location != Location::none
                ? "the shader has this version already, so remove the line"
                : "move it to the first line of the shader");
  // The rest would be judged by the rules of the wrong version.
  if (!is_current) throw Abandoned{};
}

// #line line [file]
void Reader::set_line(const Token& directive) {
  check_line_number(directive.location);
  read_line();
  const Token* next = expander_.expand_line(line_.from(0));
  for (const Token* token = next; token->kind != TokenKind::newline; ++token) {
    const bool is_integer = token->kind == TokenKind::int_literal ||
                            token->kind == TokenKind::uint_literal ||
                            token->kind == TokenKind::number;
    if (is_integer && token->length != 0 && token->value > INT32_MAX) {
      context_.report_expected("a number below 2147483648", *token);
      return;
    }
  }

  const std::optional<std::int32_t> line = evaluate(context_, macros_, next);
  if (!line) return;
  std::uint32_t file = numbering_at(directive.location).file;
  if (!context_.shader.is_for_browsers() && context_.spelling(*next).starts_with('"')) ++next;
  if (next->kind != TokenKind::newline) {
    const std::optional<std::int32_t> number = evaluate(context_, macros_, next);
    if (!number) return;
    context_.expect_line_end(*next);
    file = static_cast<std::uint32_t>(*number);
  }
  // Before GLSL 3.30, the number is that of the directive's own line.
  const bool names_next_line = context_.shader.is_es || context_.shader.version >= 330;
  const Location line_end = line_.back().location;
  const std::int64_t own_line = std::int64_t{*line} - (names_next_line ? 1 : 0);
  files_.back().renumberings.push_back(
      {directive.location, own_line - context_.sources.line_of(line_end).number, file});
}

void Reader::check_line_number(Location location) const {
  const std::vector<Renumbering>& all = files_.back().renumberings;
  if (all.empty()) return;
  if (context_.sources.line_of(location).number + all.back().line_shift >= INT32_MAX) {
    context_.diagnostics->report(rules::line_number_overflow, all.back().directive);
  }
}

// Reports it, and gives the directive that was probably meant, so that no false errors follow.
Word Reader::guess_unknown(const Token& directive) {
  const std::string_view name = context_.spelling(directive);
  const auto report = context_.report(rules::unknown_directive, directive, name);
  const auto directives = std::span(word_spellings).first(std::size(word_spellings) - 1);
  const std::optional<std::string_view> meant =
      name == "elseif" ? "elif" : closest_spelling(name, directives);
  if (!meant) return Word::none;
  report.help(fmt::format("did you mean `#{}`?", *meant));
  return Word{context_.names[context_.names.find(*meant)].directive};
}

// The line that was read last, without its comments.
std::string Reader::line_text() const {
  std::string text;
  for (std::size_t index = 0; index + 1 < line_.size(); ++index) {
    if (index > 0 && !are_adjacent(line_[index - 1], line_[index])) text += ' ';
    text += context_.spelling(line_[index]);
  }
  return text;
}

void Reader::keep_line(const Token& directive) {
  if (!is_for_text_) return;
  output_.push({.kind = TokenKind::directive,
                .location = directive.location,
                .value = static_cast<std::uint32_t>(kept_lines_.size())});
  kept_lines_.push_back(fmt::format("#{} {}", context_.spelling(directive), line_text()));
}

}  // namespace esslc::pp
