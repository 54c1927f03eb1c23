#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "translator/front/preprocess/context.h"
#include "translator/front/preprocess/expander.h"
#include "translator/front/preprocess/extensions.h"
#include "translator/front/preprocess/includes.h"
#include "translator/front/preprocess/lexer.h"
#include "translator/front/preprocess/macros.h"
#include "translator/front/preprocess/shared_start.h"
#include "translator/front/preprocess/text_options.h"
#include "translator/front/preprocess/version.h"

namespace esslc::pp {

// Reads a shader's files in turn and carries out their directives. The files are in reader.cpp, the
// directives in directives.cpp.
class Reader {
 public:
  Reader(NameTable& names, Sources& sources);

  struct Request {
    const Source& source;
    const Options& options;
    Diagnostics& diagnostics;
    const TextOptions* text = nullptr;  // null if tokens are wanted
    int implied_version = 100;          // of a shader without #version
  };
  Preprocessed run(const Request& request);

  Device& device() { return context_.device; }

  // Of the last run.
  const Context& context() const { return context_; }
  const Version& version() const { return version_; }
  const std::vector<std::string>& kept_lines() const { return kept_lines_; }
  const std::vector<std::string>& included() const { return includes_.included(); }

  // The rest of these are for the expander.

  // The next token of an active group, not expanded.
  Token next();
  // Hands on a token that is fully expanded. Only now does a bad character or number count.
  void emit(const Token& token, TokenList& output) {
    output.push(token.kind < TokenKind::hash ? token : judged(token));
  }
  // For a directive whose macro has arguments on the next line too.
  std::span<const Token> read_further_line() {
    read_line();
    return line_.from(0);
  }
  void go_back_to(Location location) { lexer().go_back_to(location); }
  // What __LINE__ and __FILE__ are at a place in the open file.
  struct Numbering {
    std::uint32_t line;
    std::uint32_t file;
  };
  Numbering numbering_at(Location location) const;

 private:
  friend class SharedStart;

  void start(const Request& request);
  void open_roots(const Request& request);
  void open_macro_options(std::span<const MacroOption> macros);
  void read_leading_version(Sources::Range range);
  void read_included_version(Lexer ahead, const Token& directive);
  Sources::Range open_include(Includes::Entry& entry, const Token& directive);
  void read_files(const Request& request);
  void read_until(std::size_t open_files, SharedStart* shared);
  void expand(const Token& name);
  bool close_file();
  void finish();
  void check_stage();
  Token judged(const Token& token);
  Lexer& lexer() { return files_.back().lexer; }

  // Each is called after the lexer has given the directive's name.
  void read_directives();
  void read_directive();
  const Token* read_line();
  void open_conditional(Word word, const Token& directive);
  void continue_conditional(Word word, const Token& directive);
  bool test_condition();
  bool test_definition(Word word);
  void include(const Token& directive);
  void extension(const Token& directive);
  void report_late_extension(const Token& directive) const;
  void pragma(const Token& directive);
  void read_root_once(Location pragma);
  void stage_pragma(const Token& name, std::string_view value);
  void late_version(const Token& directive);
  void set_line(const Token& directive);
  void check_line_number(Location location) const;
  Word guess_unknown(const Token& directive);
  std::string line_text() const;
  void keep_line(const Token& directive);
  bool is_active() const { return conditionals_.empty() || conditionals_.back().is_active; }

  Context context_;
  Includes includes_{context_};
  ExtensionTracker extensions_{context_, includes_};
  MacroTable macros_{context_, extensions_};
  Expander expander_{context_, macros_, *this};

  std::vector<Sources::Range> roots_;  // the preludes, then the shader
  std::vector<OpenFile> files_;        // the one that is being read is last
  std::vector<Conditional> conditionals_;
  TokenList line_;
  TokenList output_;
  std::vector<std::string> kept_lines_;  // the directives that text output repeats
  std::string option_text_;
  Version version_;
  // For vertex and fragment shaders, which come in turns.
  std::array<SharedStart, 2> shared_starts_{SharedStart(*this), SharedStart(*this)};
  std::vector<Location> root_pragmas_;  // each `#pragma once` of a prelude or the shader itself
  Location invariant_all_location_ = Location::none;
  Location first_token_ = Location::none;  // of the text outside directives
  Location end_location_ = Location::none;
  std::size_t include_depth_ = 0;
  bool is_for_text_ = false;
  bool is_stage_given_ = false;  // by the caller, which overrules a #pragma
};

}  // namespace esslc::pp
