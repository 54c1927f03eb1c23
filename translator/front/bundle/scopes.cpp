#include "translator/front/bundle/scopes.h"

#include "translator/front/preprocess/includes.h"

namespace esslc::bundle {
namespace {

void add_names_of_prelude(const Text& prelude, EngineNames& engine) {
  int depth = 0;
  for (TokenIndex index = 0; index < prelude.size(); ++index) {
    const Token& token = prelude[index];
    depth += nesting_change_of(token);
    if (token.kind == TokenKind::directive) {
      for (const Token& part : prelude.directive_at(index).rest) {
        if (part.kind == TokenKind::name) engine.in_directives.push_back(part.name());
      }
    } else if (depth == 0 && prelude.keyword_of(token) == Keyword::type &&
               prelude[index + 1].kind == TokenKind::name) {
      engine.declared.push_back(prelude[index + 1].name());
    }
  }
}

}  // namespace

EngineNames read_engine_names(pp::Context& context, const Source& source) {
  const Options& options = *context.options;
  EngineNames engine;
  const auto read = [&, includes = pp::Includes(context)](std::string_view text) {
    if (includes.can_load(text)) add_names_of_prelude(Text(context, source.name, text), engine);
  };
  for (const auto macros : {std::span(options.macros), source.macros}) {
    for (const MacroOption& macro : macros) {
      if (macro.value) read(fmt::format("#define {} {}", macro.name, *macro.value));
    }
  }
  for (const auto preludes : {std::span(options.preludes), source.preludes}) {
    for (const File& prelude : preludes) read(prelude.text);
  }
  return engine;
}

Scopes::Scopes(const Text& text, const EngineNames& engine)
    : text_(text), notes_(text.names().id_limit()), bindings_by_token_(text.size()) {
  for (const NameId name : engine.declared) notes_[index_of(name)].is_engines = true;
  for (const NameId name : engine.in_directives) notes_[index_of(name)] = {.is_reserved = true};
  for (TokenIndex index = 0; index < text.size(); ++index) {
    if (text[index].kind == TokenKind::directive) survey(text.directive_at(index));
  }
}

const Scopes::NameNotes& Scopes::notes_of(NameId name) const {
  static constexpr NameNotes of_a_new_name;
  return index_of(name) < notes_.size() ? notes_[index_of(name)] : of_a_new_name;
}

BindingId Scopes::add(const Binding& binding) {
  bindings_.push_back(binding);
  return BindingId{binding_id_limit() - 1};
}

// ---- Directives

// A macro's body names whatever is in reach where the macro is used, so its names stay everywhere.
void Scopes::survey(const Directive& directive) {
  const Definition definition = definition_in(directive);
  mark_parameters(definition, true);
  for (const Token& token : directive.rest) {
    if (token.kind != TokenKind::name || (&token)[-1].kind == TokenKind::dot) continue;
    NameNotes& notes = notes_[index_of(token.name())];
    notes.is_reserved |= !notes.is_parameter || token.name() == definition.name;
  }
  mark_parameters(definition, false);

  const bool undefines = directive.word == pp::Word::undef && !directive.rest.empty() &&
                         directive.rest[0].kind == TokenKind::name;
  if (definition.name == NameId::none && !undefines) return;
  BindingId& macro = notes_[index_of(directive.rest[0].name())].macro;
  if (macro == BindingId::none) macro = add({});
  if (undefines) sure_.retract(macro);
}

void Scopes::mark_parameters(const Definition& definition, bool is_parameter) {
  for (const Token& token : definition.parameters) {
    if (token.kind == TokenKind::name) notes_[index_of(token.name())].is_parameter = is_parameter;
  }
}

// Whether the body is an expression of things that are known, which leaves its arguments as they
// are. The use of such a macro exposes nothing.
bool Scopes::is_expression(const Definition& definition) {
  const std::span<const Token> body = definition.body;
  mark_parameters(definition, true);
  int depth = 0;
  const bool is_sound = std::ranges::all_of(body, [&](const Token& token) {
    const Token next = &token == &body.back() ? Token{} : (&token)[1];
    depth += nesting_change_of(token);
    switch (token.kind) {
      case TokenKind::name:
        return (&token)[-1].kind == TokenKind::dot || notes_of(token.name()).is_parameter ||
               (text_.keyword_of(token) == Keyword::type ? next.kind == TokenKind::left_paren
                                                         : is_known(token));
      case TokenKind::dot: return is_field(next) && !notes_of(next.name()).is_parameter;
      case TokenKind::comma: return depth > 0;
      case TokenKind::semicolon:
      case TokenKind::left_brace:
      case TokenKind::right_brace:
      case TokenKind::other: return false;
      default: return depth >= 0;
    }
  });
  mark_parameters(definition, false);
  return is_sound && depth == 0;
}

// Two conditions with the same tokens go the same way, if no macro has changed between them.
std::string Scopes::key_of(const Directive& condition) const {
  if (text_.counts_lines()) return {};
  std::string key = fmt::format("{} {}", macro_change_count_, condition.spelling);
  for (const Token& token : condition.rest) key.append(" ").append(text_.spelling(token));
  return key;
}

// #ifndef NAME, and right after it #define NAME with no body
bool Scopes::is_guard(TokenIndex index) const {
  const Directive test = text_.directive_at(index);
  if (test.word != pp::Word::ifndef || text_[index + 1].kind != TokenKind::directive) return false;
  const Directive next = text_.directive_at(index + 1);
  return next.word == pp::Word::define && test.rest.size() == 1 && next.rest.size() == 1 &&
         text_.spelling(test.rest[0]) == text_.spelling(next.rest[0]);
}

void Scopes::follow_directive(TokenIndex index) {
  const Directive directive = text_.directive_at(index);
  if (directive.opens_conditional()) {
    if (guard_depth_ == conditional_depth_++ && is_guard(index)) ++guard_depth_;
  } else if (directive.continues_conditional()) {
    guard_depth_ = std::min(guard_depth_, conditional_depth_ - 1);
    if (directive.word == pp::Word::endif) --conditional_depth_;
  }

  if (directive.opens_conditional()) return sure_.open_conditional(key_of(directive));
  if (directive.word == pp::Word::elif) return sure_.open_elif(key_of(directive));
  if (directive.word == pp::Word::else_) return sure_.open_else();
  if (directive.word == pp::Word::endif) return sure_.close_conditional();

  ++macro_change_count_;
  if (const Definition definition = definition_in(directive); definition.name != NameId::none) {
    const BindingId macro = notes_of(definition.name).macro;
    is_expression(definition) ? sure_.establish(macro) : sure_.retract(macro);
  }
}

// ---- Names

void Scopes::open(TokenIndex begin) {
  scopes_.push_back({current_, begin});
  current_ = static_cast<ScopeId>(scopes_.size() - 1);
}

void Scopes::close() {
  const Scope& scope = scopes_[index_of(current_)];
  for (const BindingId id : scope.bindings) {
    notes_[index_of((*this)[id].name)].innermost = (*this)[id].hidden;
  }
  current_ = scope.parent;
}

void Scopes::expose() {
  ++exposure_count_;
  for (ScopeId id = current_; id != ScopeId::global && !scopes_[index_of(id)].is_exposed;) {
    scopes_[index_of(id)].is_exposed = true;
    id = scopes_[index_of(id)].parent;
  }
}

const Binding* Scopes::find(const Token& name) const {
  const BindingId id = notes_of(name.name()).innermost;
  return id == BindingId::none ? nullptr : &(*this)[id];
}

// By the language or by the engine, and not as a macro that could name anything.
bool Scopes::is_supplied(NameId name) const {
  const std::string_view text = text_.names().text(name);
  return text_.names()[name].builtin_function != 0 || notes_of(name).is_engines ||
         text.starts_with("gl_") || text == "__LINE__" || text == "__FILE__" ||
         text == "__VERSION__";
}

bool Scopes::is_field(const Token& name) const {
  if (name.kind != TokenKind::name || is_macro(name)) return false;
  const std::string_view text = text_.spelling(name);
  const bool is_swizzle = text.size() <= 4 && text.find_first_not_of("xyzwrgbastpq") == text.npos;
  return is_swizzle || text == "length" || notes_of(name.name()).is_field;
}

bool Scopes::is_known(const Token& name) const {
  const NameNotes& notes = notes_of(name.name());
  if (notes.macro != BindingId::none) return sure_.holds(notes.macro);
  const Keyword keyword = text_.keyword_of(name);
  return keyword == Keyword::true_ || keyword == Keyword::false_ || sure_.holds(notes.innermost) ||
         is_supplied(name.name());
}

void Scopes::declare(TokenIndex index, BindingKind kind) {
  const NameId name = text_[index].name();
  NameNotes& notes = notes_[index_of(name)];
  if (notes.innermost == BindingId::none || (*this)[notes.innermost].scope != current_) {
    notes.innermost = add({name, current_, notes.innermost});
    scopes_[index_of(current_)].bindings.push_back(notes.innermost);
  }
  Binding& binding = bindings_[index_of(notes.innermost)];
  binding.is_structure |= kind == BindingKind::structure;
  binding.is_behind_guards |= is_global() && guard_depth_ == conditional_depth_;
  binding.may_be_used_unseen |= notes.is_reserved || (is_global() && notes.is_engines);
  // A global of a supplied name is one more overload.
  binding.keeps_name |=
      kind != BindingKind::own || notes.is_reserved || (is_global() && is_supplied(name));
  bindings_by_token_[index] = notes.innermost;
  if (is_global()) global_declarators_.push_back(index);
  sure_.establish(notes.innermost);
}

void Scopes::use(TokenIndex index) {
  const Token& token = text_[index];
  const NameNotes& notes = notes_of(token.name());
  if (notes.macro != BindingId::none) {
    ++macro_use_count_;
    if (!sure_.holds(notes.macro)) expose();
    return;
  }
  if (sure_.holds(notes.innermost)) {
    bindings_by_token_[index] = notes.innermost;
    return;
  }
  // An engine that defines a file's guard has that file's declarations itself.
  if (Binding& binding = bindings_[index_of(notes.innermost)]; binding.is_behind_guards) {
    bindings_by_token_[index] = notes.innermost;
    binding.keeps_name = true;
    return;
  }
  // The conditions decide which of these it means, so they all keep their one name.
  for (BindingId id = notes.innermost; id != BindingId::none; id = (*this)[id].hidden) {
    Binding& binding = bindings_[index_of(id)];
    binding.keeps_name = binding.may_be_used_unseen = true;
    if (sure_.holds(id)) return;
  }
  if (!is_supplied(token.name())) expose();
}

}  // namespace esslc::bundle
