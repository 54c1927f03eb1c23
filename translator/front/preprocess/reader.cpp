#include "translator/front/preprocess/reader.h"

#include <algorithm>

#include "translator/base/characters.h"
#include "translator/front/preprocess/faulty_tokens.h"

namespace esslc::pp {

Reader::Reader(NameTable& names, Sources& sources) : context_{names, sources} {}

Preprocessed Reader::run(const Request& request) {
  struct MacroRemover {
    MacroTable& macros;
    ~MacroRemover() { macros.clear(); }
  } const remover{macros_};

  start(request);
  open_roots(request);
  if (is_for_text_ || !context_.shader.is_foreign) read_files(request);
  finish();
  return context_.shader;
}

void Reader::start(const Request& request) {
  context_.options = &request.options;
  context_.diagnostics = &request.diagnostics;
  context_.shader = {};
  context_.token_length_limit = max_token_length;
  includes_.clear();
  expander_.clear();
  roots_.clear();
  files_.clear();
  conditionals_.clear();
  conditionals_.reserve(16);
  output_.truncate(0);
  kept_lines_.clear();
  root_pragmas_.clear();
  version_ = {request.implied_version};
  is_stage_given_ = request.source.stage.has_value();
  if (is_stage_given_) {
    context_.shader.stage = request.source.stage;
  } else if (const auto named = stage_in_name(request.source.name)) {
    context_.shader.stage = named->stage;
  }
  invariant_all_location_ = first_token_ = Location::none;
  include_depth_ = 0;
  is_for_text_ = request.text != nullptr;
}

// The version decides how all else is read, so it is taken first, from whichever file has it.
void Reader::open_roots(const Request& request) {
  const Source& source = request.source;
  Sources& sources = context_.sources;
  // The gaps let this shader share a start with the last one, which needs the same locations.
  constexpr std::size_t room_for_options = 1024;
  constexpr std::size_t room_for_shader = std::size_t{64} * 1024;
  constexpr std::size_t room_for_expansions = 1024;
  const bool has_preludes = !request.options.preludes.empty() || !source.preludes.empty();
  if (has_preludes) {
    sources.round_text_up(room_for_shader);  // after an earlier stage
    sources.round_expansions_up(room_for_expansions);
  }

  open_macro_options(request.options.macros);
  open_macro_options(source.macros);
  context_.shader.may_recur =
      (has_preludes || !files_.empty()) && !is_for_text_ && request.implied_version == 100;
  sources.round_text_up(room_for_options);
  for (const auto preludes : {std::span(request.options.preludes), source.preludes}) {
    for (const File& prelude : preludes) {
      roots_.push_back(includes_.load_root(prelude.text, {prelude.name}));
    }
  }
  roots_.push_back(includes_.load_root(
      source.text, {source.name, Location::none, source.first_line, source.first_column}));
  if (has_preludes) sources.round_text_up(room_for_shader);  // before what the preludes include
  end_location_ = Location{roots_.back().end};

  for (const Sources::Range range : roots_) {
    files_.push_back({{context_, range}});
    read_leading_version(range);
  }
  // For a shader cut out of a larger file, __LINE__ still counts from 1.
  if (source.first_line != 1) {
    files_.back().renumberings = {{.line_shift = 1 - std::int64_t{source.first_line}}};
  }
  std::ranges::reverse(files_);
  const bool is_for_glslang = is_for_text_ && request.text->foreign_macros;
  settle_language(context_, version_, is_for_glslang);
  extensions_.start(roots_);
  if (context_.shader.is_foreign && is_for_glslang) {
    macros_.ask_for_unknown(request.text->foreign_macros, version_.text());
  }
}

// Each option is a file of its own, so that none can reach into the next.
void Reader::open_macro_options(std::span<const MacroOption> macros) {
  std::string& text = option_text_;
  for (const MacroOption& option : macros) {
    const auto append_on_one_line = [&](std::string_view part) {
      for (const char c : part) text += is_line_end(c) ? ' ' : c;
    };
    text = "#undef ";
    append_on_one_line(std::string_view(option.name).substr(0, option.name.find('(')));
    if (option.value) {
      text += " \n#define ";
      append_on_one_line(option.name);
      text += ' ';
      append_on_one_line(*option.value);
    }
    files_.push_back(
        {{context_, includes_.load(text, {.name = "<command line>", .first_line = 0})}});
  }
}

// Moves the lexer past the #version line, if the file starts with one.
void Reader::read_leading_version(Sources::Range range) {
  Lexer ahead = lexer();
  ahead.silence();
  Token token = ahead.next();
  while (token.kind == TokenKind::newline) token = ahead.next();
  if (token.kind != TokenKind::hash) return;
  const Token directive = ahead.next();
  const bool is_first = version_.location == Location::none;
  if (is_first && context_.word_of(directive) == Word::include) {
    read_included_version(ahead, directive);
  }
  if (context_.word_of(directive) != Word::version) return;

  lexer().skip_to_directive();
  lexer().next();
  const Version version = read_version(context_, read_line());
  if (is_first) {
    version_ = version;
    if (version.is_es() && version.number >= 300 &&
        !context_.sources.is_on_first_line(range, line_.back().location)) {
      context_.report(rules::version_not_on_first_line, token, version.number)
          .help("remove what comes before it; even a blank line or a comment counts");
    }
  } else {
    require_same_version(context_, version_, version);
  }
}

// For a shader that starts by including its #version.
void Reader::read_included_version(Lexer ahead, const Token& directive) {
  const std::optional<IncludeName> name = ahead.read_file_name();
  if (!name || files_.back().entry != nullptr) return;
  Includes::Entry* entry = includes_.find(*name, directive.location);
  if (entry == nullptr || entry->file.text.find("version") == std::string::npos) return;
  includes_.note_inclusion(*entry);
  read_leading_version(open_include(*entry, directive));
  files_.pop_back();
}

Sources::Range Reader::open_include(Includes::Entry& entry, const Token& directive) {
  const Sources::Range range =
      includes_.load(entry.file.text, {entry.file.name, directive.location});
  files_.push_back({{context_, range}, &entry});
  return range;
}

void Reader::read_files(const Request& request) {
  SharedStart* shared = nullptr;
  if (context_.shader.may_recur) {
    read_until(roots_.size(), nullptr);
    shared = &shared_starts_[context_.shader.stage == Stage::fragment ? 1 : 0];
    if (!shared->resume(request.source)) shared = nullptr;
  }
  read_until(0, shared);
}

// Reads until only so many files are open, or the shader has ended.
void Reader::read_until(std::size_t open_files, SharedStart* shared) {
  while (files_.size() > open_files) {
    const std::size_t start = output_.size();
    const Token token = lexer().copy_plain_tokens(output_);
    context_.check_token_count(output_.size(), token.location);
    if (first_token_ == Location::none) {
      if (token.kind == TokenKind::name) first_token_ = token.location;
      if (output_.size() > start) first_token_ = output_[start].location;
    }
    if (shared != nullptr && !shared->pass(token.location)) shared = nullptr;

    if (token.kind == TokenKind::hash) {
      read_directives();
    } else if (token.kind == TokenKind::name) {
      expand(token);
    } else if (token.kind != TokenKind::end) {
      emit(token, output_);
    } else if (!close_file()) {
      return;
    }
  }
}

void Reader::expand(const Token& name) {
  if (is_for_text_) output_.push({.kind = TokenKind::macro_start, .location = name.location});
  expander_.expand_in_text(name, output_);
  if (is_for_text_) {
    output_.push({.kind = TokenKind::macro_end, .location = Location{lexer().offset()}});
  }
}

Token Reader::next() {
  for (;;) {
    const Token token = lexer().next();
    if (token.kind == TokenKind::hash) {
      read_directives();
    } else if (token.kind == TokenKind::end ? !close_file() : token.kind != TokenKind::newline) {
      return token;
    }
  }
}

// False for the shader itself, which stays open.
bool Reader::close_file() {
  if (files_.size() == 1) return false;
  check_line_number(Location{lexer().offset()});
  if (files_.back().entry != nullptr) --include_depth_;
  files_.pop_back();
  return true;
}

// What other GLSL versions allow is for glslang to say.
Token Reader::judged(const Token& token) {
  return context_.shader.is_foreign ? token : diagnose(context_, token);
}

Reader::Numbering Reader::numbering_at(Location location) const {
  const std::vector<Renumbering>& all = files_.back().renumberings;
  const auto later = std::ranges::upper_bound(all, location, {}, &Renumbering::directive);
  const Renumbering renumbering = later == all.begin() ? Renumbering{} : later[-1];
  const std::int64_t line = context_.sources.line_of(location).number + renumbering.line_shift;
  return {static_cast<std::uint32_t>(line), renumbering.file};
}

void Reader::finish() {
  Preprocessed& shader = context_.shader;
  context_.check_token_count(output_.size(), end_location_);
  if (!conditionals_.empty()) {
    const Token& directive = conditionals_.back().directive;
    context_.report(rules::unterminated_conditional, directive, context_.spelling(directive));
    shader.is_incomplete = true;
  }

  check_line_number(end_location_);
  check_stage();
  shader.is_invariant_all = invariant_all_location_ != Location::none;
  if (shader.is_invariant_all && shader.version == 300 && shader.stage == Stage::fragment) {
    context_.diagnostics->report(rules::invariant_all_in_fragment, invariant_all_location_);
  }
  extensions_.finish();
  context_.device.work += includes_.loaded_size() + output_.size();
  output_.push({.kind = TokenKind::end, .location = end_location_});
  shader.tokens = output_.from(0);
}

void Reader::check_stage() {
  Preprocessed& shader = context_.shader;
  if (shader.is_foreign || !shader.stage || *shader.stage <= Stage::fragment) return;
  // A pragma has named the stage.
  if (!shader.is_es) {
    shader.is_foreign = true;
    return;
  }
  context_.diagnostics
      ->report(rules::stage_outside_profile, shader.version_location, name_of(shader.profile),
               name_of(*shader.stage))
      .help("this stage needs a later version, such as `#version 450`, and no `--profile`");
  throw Abandoned{};
}

}  // namespace esslc::pp
