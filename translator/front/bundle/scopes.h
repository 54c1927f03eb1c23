#pragma once

#include <cstdint>
#include <vector>

#include "translator/front/bundle/certainties.h"
#include "translator/front/bundle/text.h"

// What each name of a text refers to, as far as that is the same under all definitions.
//
// A name that the text does not surely declare may be a macro of the engine's, and such a macro,
// like a chunk, may name or declare anything. So the scope that has it is *exposed*, with those
// around it, and all that they declare keeps its name.
namespace esslc::bundle {

enum class BindingId : std::uint32_t { none };
enum class ScopeId : std::uint32_t { global };

enum class BindingKind : std::uint8_t {
  own,        // a variable or function that only this text needs to know by name
  named,      // a part of the interface, or a function that may be defined elsewhere
  structure,  // keeps its name, which the other stage must match
};

// All the declarations of one name in one scope: overloads, or one in each group.
struct Binding {
  NameId name = NameId::none;
  ScopeId scope = ScopeId::global;
  BindingId hidden = BindingId::none;  // of the same name, further out
  bool is_structure = false;
  bool is_behind_guards = false;  // only a file's guard, if the engine defined it, could hide it
  bool keeps_name = false;
  bool may_be_used_unseen = false;  // by a macro or by the engine
};

struct Scope {
  ScopeId parent = ScopeId::global;
  TokenIndex begin = 0;
  bool is_exposed = false;
  std::vector<BindingId> bindings;
};

// What the options tell of the text that the engine puts first. None of it needs to be known.
struct EngineNames {
  std::vector<NameId> in_directives;
  std::vector<NameId> declared;  // so these are no macros
};
EngineNames read_engine_names(pp::Context& context, const Source& source);

class Scopes {
 public:
  Scopes(const Text& text, const EngineNames& engine);

  // ---- For reading the text, in order.

  void open(TokenIndex begin);
  void close();
  bool is_global() const { return current_ == ScopeId::global; }

  void follow_directive(TokenIndex index);
  void declare(TokenIndex index, BindingKind kind);
  void use(TokenIndex index);
  // A name after a dot could be a macro too.
  void declare_field(const Token& name) { notes_[index_of(name.name())].is_field = true; }
  bool is_field(const Token& name) const;
  void expose();

  bool is_macro(const Token& name) const { return notes_of(name.name()).macro != BindingId::none; }
  // Null if nothing in reach declares the name.
  const Binding* find(const Token& name) const;
  bool is_surely_declared(NameId name) const { return sure_.holds(notes_of(name).innermost); }

  // So far. Code that adds to neither is just what it seems to be.
  std::uint32_t exposure_count() const { return exposure_count_; }
  std::uint32_t macro_use_count() const { return macro_use_count_; }

  // ---- For afterwards.

  BindingId binding_at(TokenIndex index) const { return bindings_by_token_[index]; }
  const Binding& operator[](BindingId id) const { return bindings_[index_of(id)]; }
  std::uint32_t binding_id_limit() const { return static_cast<std::uint32_t>(bindings_.size()); }
  // The names that declare a global, in the order of their statements.
  std::span<const TokenIndex> global_declarators() const { return global_declarators_; }
  // In the order of the text. Whether the global scope is exposed is for `prune_globals` to find.
  std::span<const Scope> all() const { return scopes_; }
  void expose_globals() { scopes_[0].is_exposed = true; }
  // Some directive mentions it, so it is neither taken from a binding nor given to one.
  bool is_reserved(NameId name) const { return notes_of(name).is_reserved; }

 private:
  struct NameNotes {
    BindingId innermost = BindingId::none;
    BindingId macro = BindingId::none;  // if the text defines it somewhere
    bool is_reserved = false;
    bool is_engines = false;
    bool is_field = false;      // of some struct or block
    bool is_parameter = false;  // of the macro that is being looked at
  };

  const NameNotes& notes_of(NameId name) const;
  BindingId add(const Binding& binding);
  void survey(const Directive& directive);
  void mark_parameters(const Definition& definition, bool is_parameter);
  bool is_expression(const Definition& definition);
  bool is_known(const Token& name) const;
  bool is_supplied(NameId name) const;
  bool is_guard(TokenIndex index) const;
  std::string key_of(const Directive& condition) const;

  const Text& text_;
  std::vector<NameNotes> notes_;  // by name
  std::vector<Binding> bindings_{1};
  std::vector<BindingId> bindings_by_token_;
  std::vector<TokenIndex> global_declarators_;
  std::vector<Scope> scopes_{1};
  ScopeId current_ = ScopeId::global;
  // The bindings that are declared, and the macros that are defined as expressions.
  Certainties<BindingId> sure_;
  std::uint32_t conditional_depth_ = 0;
  std::uint32_t guard_depth_ = 0;  // how many of the outermost conditionals are guards
  std::uint32_t macro_change_count_ = 0;
  std::uint32_t exposure_count_ = 0;
  std::uint32_t macro_use_count_ = 0;
};

}  // namespace esslc::bundle
