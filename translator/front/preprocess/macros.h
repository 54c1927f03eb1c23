#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "translator/front/preprocess/context.h"
#include "translator/front/preprocess/extensions.h"
#include "translator/front/preprocess/text_options.h"
#include "translator/front/preprocess/token_list.h"

namespace esslc::pp {

enum class MacroKind : std::uint8_t {
  object,
  function,
  // The predefined macros, which stay in the table from one shader to the next.
  line,
  file,
  version,
  es_only,         // 1 in ESSL, and undefined in GLSL
  high_precision,  // the same, unless the device is assumed to lack it; 1 from GLSL 1.30 too
  core_profile,
  compatibility_profile,
  extension,
};

struct Macro {
  MacroKind kind = MacroKind::object;
  Extension extension = Extension::none;
  bool is_disabled = false;  // its expansion is being read
  bool is_invoked = false;   // its arguments are being read
  bool has_paste = false;
  bool is_watched = false;         // until its name is looked up: see MacroTable::first_reads
  NameId name = NameId::none;      // unless it is predefined
  MacroId hidden = MacroId::none;  // a predefined macro of this name that does not apply here
  Location location = Location::none;
  // In the table's tokens, the parameters' names are followed by the body.
  std::uint32_t first_token = 0;
  std::uint32_t parameter_count = 0;
  std::uint32_t body_size = 0;

  bool is_predefined() const { return kind >= MacroKind::line; }
};

class MacroTable {
 public:
  // Binds the names of the predefined macros.
  static void add_names(NameTable& names);

  MacroTable(Context& context, ExtensionTracker& extensions);

  // Takes the shader's macros out of the name table.
  void clear();

  // `line` is what follows the directive's name, up to a `newline`.
  void define(const Token* line);
  void undefine(const Token* line);

  // `none` if the name is not a macro in this shader.
  MacroId find(NameId name) {
    const MacroId id = context_.names[name].macro;
    if (index_of(id) < predefined_limit_) {
      return id != MacroId::none && applies(id) ? id : MacroId::none;
    }
    if (macros_[index_of(id)].is_watched) note_first_read(id);
    return id;
  }

  // These two also know the macros that another compiler would predefine.
  bool is_defined(NameId name) {
    note_test(name);
    return find(name) != MacroId::none || foreign_value(name);
  }
  std::optional<int> foreign_value(NameId name) const {
    return foreign_macros_ != nullptr ? ask(name) : std::nullopt;
  }
  void ask_for_unknown(const ForeignMacros& macros, std::string version);

  // Tells the device that a condition has read this name, if it is the device's to define.
  void note_test(NameId name) {
    const MacroId id = context_.names[name].macro;
    if (id != MacroId::none && index_of(id) < predefined_limit_) note_predefined_test(id);
    if (id == MacroId::none && !context_.shader.is_es) note_unknown_test(name);
  }

  Macro& operator[](MacroId id) { return macros_[index_of(id)]; }
  std::span<const Token> body_of(const Macro& macro) const {
    return tokens_.from(macro.first_token + macro.parameter_count).first(macro.body_size);
  }

  // The shader's own macros in the order of their definitions, and their tokens.
  std::span<Macro> own() { return std::span(macros_).subspan(predefined_limit_); }
  // The watched ones whose names have been looked up, by their places in `own`.
  std::vector<std::uint32_t>& first_reads() { return first_reads_; }
  const TokenList& tokens() const { return tokens_; }
  // Takes more of both from an earlier run. The caller binds the names.
  void append(std::span<const Macro> macros, std::span<const Token> tokens) {
    macros_.insert(macros_.end(), macros.begin(), macros.end());
    tokens_.append(tokens);
  }

  // For suggestions.
  std::vector<std::string_view> defined_names();

 private:
  void add(const Macro& macro);
  void note_first_read(MacroId id);
  std::optional<int> ask(NameId name) const;
  void note_predefined_test(MacroId id);
  void note_unknown_test(NameId name);
  bool applies(MacroId predefined);
  bool may_define(const Token& name);
  const Token* read_parameters(const Token* next, Macro& macro);
  void read_body(const Token* next, Macro& macro);
  std::uint32_t& parameter_number(NameId name);
  bool are_alike(const Macro& a, const Macro& b) const;

  Context& context_;
  ExtensionTracker& extensions_;
  std::vector<Macro> macros_;
  std::uint32_t predefined_limit_ = 0;
  TokenList tokens_;
  std::vector<std::uint32_t> first_reads_;
  const ForeignMacros* foreign_macros_ = nullptr;
  std::string foreign_version_;
  std::vector<std::uint32_t> parameter_numbers_;  // by name, from 1, during a #define
};

}  // namespace esslc::pp
