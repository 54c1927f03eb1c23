#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "translator/front/preprocess/context.h"
#include "translator/front/preprocess/macros.h"
#include "translator/front/preprocess/token_list.h"

namespace esslc::pp {

class Reader;

// Replaces macros, in the way of a browser where C leaves a choice.
//
// Tokens that are still to be scanned lie on a stack, the next on top. Under each expansion lies a
// `macro_end`, which enables its macro again, and has the expansion's size in place of a location.
// Under an argument or a directive's line lies an `end`, so that a macro in it cannot take what
// follows. When the stack is empty, the file is read.
class Expander {
 public:
  Expander(Context& context, MacroTable& macros, Reader& reader)
      : context_(context), macros_(macros), reader_(reader) {}

  void clear();
  // Counts towards a limit. Between expansions, it is all the state that there is.
  std::size_t& work() { return work_; }

  // Starts with a name that was just read from the file, and goes on until the stack is empty.
  void expand_in_text(Token name, TokenList& output);

  // Each expands the rest of a directive, and the second also answers `defined`. The result ends
  // with `newline`, as the line does, and is valid until the next call.
  const Token* expand_line(std::span<const Token> line) {
    return expand_directive(line, {.is_directive = true});
  }
  const Token* expand_condition(std::span<const Token> line) {
    return expand_directive(line, {.is_condition = true, .is_directive = true});
  }

 private:
  struct Slice {
    std::uint32_t begin;
    std::uint32_t end;
  };
  struct Argument {
    Slice written;
    Slice expanded;
  };
  // What starts afresh in each argument and each directive.
  struct Level {
    std::size_t live_tokens = 0;  // in the expansions that are being read
    bool is_condition = false;
    bool is_collecting = false;  // the arguments of a macro
    bool is_directive = false;   // and not an argument in one
  };

  const Token* expand_directive(std::span<const Token> line, Level level);
  Token take();
  bool has_pending();
  void end_expansion(const Token& marker);
  bool expand(Token& token);
  void expand_until_end();
  void end_directive_early();
  Token answer_defined();
  std::uint32_t predefined_value(const Macro& macro) const;
  bool invoke(MacroId id, const Token& name);
  Token take_in_arguments();
  bool collect_arguments(const Token& name);
  bool has_right_count(const Macro& macro, const Token& name, std::size_t first_argument);
  void expand_arguments(const Token& name, std::size_t first_argument);
  void push_expansion(MacroId id, const Token& name, std::size_t first_argument);
  void push_pasted(const Macro& macro, const Token& name, std::size_t first_argument);
  Token paste(const Token& left, const Token& right, const Token& name);
  Token placed(Token token, const Token& name);
  void push_reversed(std::span<const Token> tokens, const Token& name);
  Slice slice_from(std::size_t begin) const;
  std::span<const Token> tokens_of(Slice slice) const;
  void count_work(std::size_t tokens, const Token& name);
  void check_live_tokens(std::size_t added, const Token& name) const;

  Context& context_;
  MacroTable& macros_;
  Reader& reader_;
  TokenList pending_;
  TokenList scratch_;  // the tokens of arguments and of directives, stacked as the calls are
  TokenList line_;
  std::vector<Argument> arguments_;
  std::vector<MacroId> ended_;  // expansions that ended among arguments, and are still disabled
  Level level_;
  std::size_t depth_ = 0;
  std::size_t work_ = 0;
  Location line_location_ = Location::none;  // what __LINE__ is the line of
};

}  // namespace esslc::pp
