#include "translator/front/bundle/join.h"

#include <algorithm>
#include <unordered_map>

#include "translator/base/characters.h"
#include "translator/front/bundle/certainties.h"
#include "translator/front/preprocess/extensions.h"
#include "translator/front/preprocess/includes.h"
#include "translator/front/preprocess/lexer.h"
#include "translator/front/preprocess/version.h"

namespace esslc::bundle {
namespace {

using pp::Word;
using Entry = pp::Includes::Entry;

// A condition that only asks whether one macro is defined.
struct MacroTest {
  NameId macro = NameId::none;  // `none` for any other condition
  bool wants_defined = false;
};

// NAME after #ifdef or #ifndef, else [!] defined NAME, or [!] defined ( NAME )
MacroTest macro_test_in(const pp::Context& context, Word word, std::span<const Token> line) {
  const auto take = [&line](bool is_there) {
    if (is_there) line = line.subspan(1);
    return is_there;
  };
  bool wants_defined = word == Word::ifdef;
  if (word != Word::ifdef && word != Word::ifndef) {
    wants_defined = !take(line[0].kind == TokenKind::bang);
    if (!take(context.word_of(line[0]) == Word::defined)) return {};
  }
  const std::size_t size_left = take(line[0].kind == TokenKind::left_paren) ? 3 : 2;
  if (line.size() != size_left || line[0].kind != TokenKind::name) return {};
  return {line[0].name(), wants_defined};
}

// FNV-1a, which gives the same on every machine and for any line ends.
std::uint32_t digest_of_text(std::string_view text) {
  std::uint32_t digest = 2166136261U;
  for (const char c : text) {
    if (c > ' ' && c <= '~') digest = (digest ^ static_cast<std::uint32_t>(c)) * 16777619U;
  }
  return digest;
}

class Joiner {
 public:
  Joiner(pp::Context& context, Result& result)
      : context_(context), sources_(context.sources), result_(result) {}
  // After an error too, so that a caller knows which files to watch.
  ~Joiner() { result_.includes = includes_.take_included(); }

  void join(const Source& source) {
    const Sources::Range range = includes_.load(
        source.text, {source.name, Location::none, source.first_line, source.first_column});
    Entry* root = includes_.entry_of_root(source.name);
    root->file.text = source.text;
    read_file({.entry = root,
               .range = range,
               .line_shift = 1 - std::int64_t{source.first_line},
               .starts_shader = true});
    if (!conditionals_.empty()) {
      const Token& directive = conditionals_.back().directive;
      context_.report(rules::unterminated_conditional, directive, context_.spelling(directive));
    }
    write_result();
  }

 private:
  struct OpenFile {
    const Entry* entry;
    Sources::Range range;         // what has not been copied or left out yet
    std::int64_t line_shift = 0;  // these two are what its own #line has set
    std::uint32_t file_number = 0;
    std::size_t depth = 0;
    bool starts_shader = false;  // only comments come before it
    bool is_repeated = false;
    Location first_token = Location::none;
  };

  struct Conditional {
    Token directive;
    MacroTest test;  // of its #if, as long as that is its only group
    bool is_in_dead_group = false;
    bool has_sure_group = false;  // one so far has a condition that is sure to hold
    bool is_dead = false;         // the current group is never active
    // The sizes of `out_` and `patches_` before its #if, and the file that has it.
    std::size_t text_size = 0;
    std::size_t patch_count = 0;
    const OpenFile* file = nullptr;
  };

  // Stands for "this file has been read, and is not to be read again".
  struct Guard {
    NameId macro = NameId::none;
    bool is_tested = false;
  };

  // A line that goes into the text if it proves to be needed.
  struct Patch {
    std::size_t offset;
    const bool* is_needed;
    std::string line;
  };

  void read_file(OpenFile file) {
    const std::string_view text(sources_.characters() + file.range.begin,
                                file.range.end - file.range.begin);
    counts_lines_ |= text.find("__LINE__") != text.npos || text.find("__FILE__") != text.npos;
    pp::Lexer lexer(context_, file.range);
    file.first_token = first_token_of(lexer).location;
    if (file.depth != 0) renumber(file);
    if (context_.options->include_once) note_once(file);

    Token hash;
    while ((hash = lexer.skip_to_directive()).kind == TokenKind::hash) {
      read_directive(file, lexer, hash);
    }
    copy_up_to(file, index_of(hash.location));
    end_line();
  }

  static Token first_token_of(pp::Lexer ahead) {
    ahead.silence();
    Token token = ahead.next();
    while (token.kind == TokenKind::newline) token = ahead.next();
    return token;
  }

  void read_directive(OpenFile& file, pp::Lexer& lexer, const Token& hash) {
    const Token directive = lexer.next();
    if (directive.kind == TokenKind::newline || directive.kind == TokenKind::end) return;
    const Word word = context_.word_of(directive);
    const std::optional<IncludeName> name =
        word == Word::include ? lexer.read_file_name() : std::nullopt;
    line_.truncate(0);
    const Location line_end = lexer.read_line(line_).location;
    line_.push({.kind = TokenKind::newline, .location = line_end});
    const std::string_view first = context_.spelling(line_[0]);

    if (word >= Word::if_ && word <= Word::ifndef) return open_conditional(file, hash, directive);
    if (word >= Word::elif && word <= Word::endif) return continue_conditional(file, directive);
    if (word == Word::include) return include(file, hash, directive, name);
    if (is_dead()) return;
    if (word == Word::define && line_[0].kind == TokenKind::name) {
      defined_.establish(line_[0].name());
    } else if (word == Word::undef && line_[0].kind == TokenKind::name) {
      defined_.retract(line_[0].name());
    } else if (word == Word::version && hash.location == file.first_token) {
      version(file, hash);
    } else if (word == Word::line && line_[0].kind == TokenKind::int_literal) {
      file.line_shift = std::int64_t{line_[0].value} - 1 - sources_.line_of(line_end).number;
      if (line_[1].kind == TokenKind::int_literal) file.file_number = line_[1].value;
    } else if (word == Word::pragma && first == "once" && line_.size() == 2) {
      leave_out_line(file, hash);
      note_once(file);
      renumber(file);
    } else if (word == Word::extension && pp::is_preprocessor_extension(first)) {
      leave_out_line(file, hash);
      renumber(file);
    }
  }

  // ---- Conditions. Of those that are settled, only the kind that guards a file is recognised.

  bool is_dead() const { return !conditionals_.empty() && conditionals_.back().is_dead; }

  void open_conditional(OpenFile& file, const Token& hash, const Token& directive) {
    if (conditionals_.size() == pp::max_conditional_depth) {
      context_.diagnostics->abandon(rules::conditionals_too_deep, directive.location,
                                    pp::max_conditional_depth);
    }
    copy_up_to(file, start_of_line(file, hash));
    conditionals_.push_back({.directive = directive,
                             .is_in_dead_group = is_dead(),
                             .text_size = out_.size(),
                             .patch_count = patches_.size(),
                             .file = &file});
    defined_.open_conditional();
    conditionals_.back().test = enter_group(context_.word_of(directive));
  }

  MacroTest enter_group(Word word) {
    Conditional& conditional = conditionals_.back();
    const MacroTest test = macro_test_in(context_, word, line_.from(0));
    const bool is_settled = test.macro != NameId::none && defined_.holds(test.macro);
    const bool is_zero = (word == Word::if_ || word == Word::elif) && line_.size() == 2 &&
                         context_.spelling(line_[0]) == "0";
    conditional.is_dead = conditional.is_in_dead_group || conditional.has_sure_group || is_zero ||
                          (is_settled && !test.wants_defined);
    conditional.has_sure_group |= is_settled && test.wants_defined;
    if (test.wants_defined) defined_.establish(test.macro);
    return test;
  }

  void continue_conditional(OpenFile& file, const Token& directive) {
    if (conditionals_.empty()) {
      context_.report(rules::unmatched_conditional, directive, context_.spelling(directive));
      return;
    }
    copy_up_to(file, end_of_line());
    const bool has_moved_lines = patches_.size() != conditionals_.back().patch_count;
    const Word word = context_.word_of(directive);
    if (word == Word::endif) {
      close_conditional(file);
    } else {
      word == Word::elif ? defined_.open_elif() : defined_.open_else();
      enter_group(word);
      conditionals_.back().test = {};
    }
    // The #line directives in a group count only if it is active.
    if (has_moved_lines) renumber(file);
  }

  void close_conditional(const OpenFile& file) {
    const Conditional closed = conditionals_.back();
    conditionals_.pop_back();
    const bool is_guard = closed.test.macro != NameId::none && !closed.test.wants_defined &&
                          defined_.holds(closed.test.macro);
    defined_.close_conditional();
    if (!is_guard) return;
    defined_.establish(closed.test.macro);
    if (!closed.is_dead || !file.is_repeated || closed.file != &file) return;
    out_.resize(closed.text_size);
    patches_.resize(closed.patch_count);
    end_line();
    renumber(file);
  }

  // ---- Files

  void include(OpenFile& file, const Token& hash, const Token& directive,
               const std::optional<IncludeName>& name) {
    if (name && name->is_angled() && std::ranges::all_of(name->name, is_name_character)) return;
    if (is_dead()) {
      if (name && name->is_angled()) return;
      leave_out_line(file, hash);
      return renumber(file);
    }
    if (!name) {
      context_.report_expected("\"file\" or <file>", line_[0]);
      return;
    }
    Entry* entry = includes_.find(*name, directive.location);
    if (entry == nullptr) {
      if (name->is_angled()) return;
      const Diagnostics::Report report = includes_.report_missing(*name);
      if (conditionals_.empty()) return;
      report.note(conditionals_.back().directive.location,
                  "a bundle has the files of every group, whichever way this goes");
      return;
    }
    includes_.finish_directive(directive, &line_[0]);
    leave_out_line(file, hash);
    include_file(file, *entry, hash, directive);
    renumber(file);
  }

  void include_file(const OpenFile& includer, Entry& entry, const Token& hash,
                    const Token& directive) {
    const bool is_repeated = entry.is_included;
    includes_.note_inclusion(entry);
    const auto guard = guards_.find(&entry);
    const bool is_guarded = guard != guards_.end();
    if (is_guarded) {
      if (defined_.holds(guard->second.macro)) return;
      guard->second.is_tested = true;
      // For `defined_` this is no group: after it the file has been read, here or earlier.
      out_ += fmt::format("#ifndef {}\n", context_.names.text(guard->second.macro));
    }
    includes_.check_depth(directive, includer.depth + 1);
    read_file({.entry = &entry,
               .range = includes_.load(entry.file.text, {entry.file.name, directive.location}),
               .depth = includer.depth + 1,
               .starts_shader = includer.starts_shader && hash.location == includer.first_token,
               .is_repeated = is_repeated});
    if (is_guarded) out_ += "#endif\n";
  }

  // The guard is named after the file's text, so that it cannot be taken for that of another file
  // in another bundle, which the engine may join to this one.
  void note_once(const OpenFile& file) {
    Guard& guard = guards_[file.entry];
    if (guard.macro == NameId::none) {
      std::string name = fmt::format("ESSLC_ONCE_{:08X}", digest_of_text(file.entry->file.text));
      if (context_.names.find(name) != NameId::none) name += fmt::format("_{}", guards_.size());
      guard.macro = context_.names.intern(name);
    }
    defined_.establish(guard.macro);
    patches_.push_back({out_.size(), &guard.is_tested,
                        fmt::format("#define {}\n", context_.names.text(guard.macro))});
    renumber(file);
  }

  // The shader's own goes to the first line. Includes often repeat it, for the sake of editors.
  void version(OpenFile& file, const Token& hash) {
    const pp::Version found = pp::read_version(context_, &line_[0]);
    leave_out_line(file, hash);
    if (file.depth != 0) renumber(file);
    if (version_) {
      pp::require_same_version(context_, *version_, found);
    } else if (file.starts_shader) {
      version_ = found;
    }
  }

  // ---- Text

  // With the blanks before the `#`.
  std::uint32_t start_of_line(const OpenFile& file, const Token& hash) const {
    std::uint32_t start = index_of(hash.location);
    while (start > file.range.begin && is_blank(sources_.characters()[start - 1])) --start;
    return start;
  }

  // Past the line end of the directive that was read last.
  std::uint32_t end_of_line() const {
    const char* at = sources_.characters_at(line_.back().location);
    const std::uint32_t length = at[0] == '\r' && at[1] == '\n' ? 2 : is_line_end(at[0]) ? 1 : 0;
    return index_of(line_.back().location) + length;
  }

  void leave_out_line(OpenFile& file, const Token& hash) {
    copy_up_to(file, start_of_line(file, hash));
    end_line();
    file.range.begin = end_of_line();
  }

  // Puts back the line continuations that Sources has taken out.
  void copy_up_to(OpenFile& file, std::uint32_t end) {
    for (const std::uint32_t splice : sources_.splices_in({file.range.begin, end})) {
      append_with_line_feeds(file.range.begin, splice);
      out_ += "\\\n";
      file.range.begin = splice;
    }
    append_with_line_feeds(file.range.begin, end);
    file.range.begin = end;
  }

  void append_with_line_feeds(std::uint32_t begin, std::uint32_t end) {
    std::string_view text(sources_.characters() + begin, end - begin);
    for (std::size_t at = 0; (at = text.find('\r')) != text.npos;) {
      out_.append(text.substr(0, at)).push_back('\n');
      text.remove_prefix(at + (text.substr(at).starts_with("\r\n") ? 2 : 1));
    }
    out_ += text;
  }

  void end_line() {
    if (out_.ends_with('\\')) out_ += ' ';
    if (!out_.empty() && !out_.ends_with('\n')) out_ += '\n';
  }

  // Keeps __LINE__ and __FILE__ what they are in the file, for a shader that uses them.
  void renumber(const OpenFile& file) {
    end_line();
    const std::int64_t line = sources_.line_of(Location{file.range.begin}).number + file.line_shift;
    patches_.push_back(
        {out_.size(), &counts_lines_, fmt::format("#line {} {}\n", line, file.file_number)});
  }

  void write_result() {
    std::string& text = result_.output;
    if (version_) {
      text = fmt::format("#version {}\n", version_->text());
      result_.version = version_->number;
    }
    std::size_t copied = 0;
    for (const Patch& patch : patches_) {
      if (!*patch.is_needed) continue;
      text.append(out_, copied, patch.offset - copied).append(patch.line);
      copied = patch.offset;
    }
    text.append(out_, copied);
  }

  pp::Context& context_;
  const Sources& sources_;
  Result& result_;
  pp::Includes includes_{context_};
  pp::TokenList line_;  // what follows the name of the last directive, with a `newline`

  std::vector<Conditional> conditionals_;
  Certainties<NameId> defined_;  // macros
  std::unordered_map<const Entry*, Guard> guards_;
  std::optional<pp::Version> version_;
  bool counts_lines_ = false;

  std::string out_;
  std::vector<Patch> patches_;
};

}  // namespace

void join_files(pp::Context& context, const Source& source, Result& result) {
  Joiner(context, result).join(source);
}

}  // namespace esslc::bundle
