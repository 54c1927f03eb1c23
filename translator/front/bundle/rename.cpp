#include "translator/front/bundle/rename.h"

#include <algorithm>

namespace esslc::bundle {
namespace {

// The letters of swizzles come first, since hardly any shader would work with a macro of that name.
std::string local_name(std::size_t number) {
  constexpr std::string_view letters = "xyzwrgbastpqcdfhjklmnouvie";
  std::string name(1, letters[number % letters.size()]);
  return number < letters.size() ? name : name + std::to_string(number / letters.size() - 1);
}

std::string global_name(std::size_t number) {
  constexpr std::string_view letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
  std::string name = "_";
  for (++number; number != 0; number = (number - 1) / letters.size()) {
    name += letters[(number - 1) % letters.size()];
  }
  return name;
}

class Renamer {
 public:
  Renamer(Text& text, const Scopes& scopes)
      : text_(text),
        names_(text.names()),
        scopes_(scopes),
        new_names_(scopes.binding_id_limit()),
        last_item_keeping_(names_.id_limit()),
        slots_taken_(scopes.all().size()) {}

  void rename(const Outline& outline) {
    name_globals();
    const std::span<const Scope> all = scopes_.all();
    std::size_t scope = 1;
    for (const Outline::Item& item : outline.items) {
      start_item(item.tokens);
      for (; scope < all.size() && all[scope].begin < item.tokens.end; ++scope) name_locals(scope);
    }
    for (TokenIndex index = 0; index < text_.size(); ++index) {
      const NameId name = new_names_[index_of(scopes_.binding_at(index))];
      if (name != NameId::none && !text_.is_dropped(index)) text_.replace(index, names_.text(name));
    }
  }

 private:
  bool can_rename(BindingId id) const {
    const Binding& binding = scopes_[id];
    return id != BindingId::none && !binding.keeps_name &&
           !scopes_.all()[index_of(binding.scope)].is_exposed;
  }

  // The most used get the shortest names.
  void name_globals() {
    std::vector<std::uint32_t> counts(scopes_.binding_id_limit());
    for (TokenIndex index = 0; index < text_.size(); ++index) {
      if (!text_.is_dropped(index)) ++counts[index_of(scopes_.binding_at(index))];
    }
    std::vector<BindingId> globals = scopes_.all()[0].bindings;
    std::erase_if(globals,
                  [&](BindingId id) { return !can_rename(id) || counts[index_of(id)] == 0; });
    std::ranges::sort(globals, [&](BindingId a, BindingId b) {
      return std::pair(counts[index_of(b)], a) < std::pair(counts[index_of(a)], b);
    });

    std::size_t number = 0;
    for (const BindingId id : globals) {
      while (names_.find(global_name(number)) != NameId::none) ++number;
      const std::string name = global_name(number);
      if (name.size() < names_.text(scopes_[id].name).size()) {
        new_names_[index_of(id)] = names_.intern(name);
      }
    }
  }

  // A local must not hide, or be hidden by, a name that stays in its function.
  void start_item(TokenRange tokens) {
    ++item_;
    slot_names_.clear();
    next_candidate_ = 0;
    for (TokenIndex index = tokens.begin; index < tokens.end; ++index) {
      if (text_[index].kind != TokenKind::name) continue;
      const BindingId id = scopes_.binding_at(index);
      const bool is_field = index != 0 && text_[index - 1].kind == TokenKind::dot;
      const bool is_renamed = scopes_[id].scope == ScopeId::global
                                  ? new_names_[index_of(id)] != NameId::none
                                  : can_rename(id);
      if (!is_field && !is_renamed) last_item_keeping_[index_of(text_[index].name())] = item_;
    }
  }

  // A scope's locals take the slots after those of the scopes around it.
  void name_locals(std::size_t index) {
    const Scope& scope = scopes_.all()[index];
    std::uint32_t slot = slots_taken_[index_of(scope.parent)];
    for (const BindingId id : scope.bindings) {
      if (can_rename(id)) new_names_[index_of(id)] = name_of_slot(slot++);
    }
    slots_taken_[index] = slot;
  }

  NameId name_of_slot(std::uint32_t slot) {
    while (slot_names_.size() <= slot) {
      const NameId name = candidate(next_candidate_++);
      const bool is_kept =
          index_of(name) < last_item_keeping_.size() && last_item_keeping_[index_of(name)] == item_;
      if (!is_kept) slot_names_.push_back(name);
    }
    return slot_names_[slot];
  }

  NameId candidate(std::size_t index) {
    while (candidates_.size() <= index) {
      const NameId name = names_.intern(local_name(next_local_number_++));
      if (!scopes_.is_reserved(name)) candidates_.push_back(name);
    }
    return candidates_[index];
  }

  Text& text_;
  NameTable& names_;
  const Scopes& scopes_;
  std::vector<NameId> new_names_;                 // by binding
  std::vector<std::uint32_t> last_item_keeping_;  // by name
  std::vector<std::uint32_t> slots_taken_;        // by scope
  std::vector<NameId> candidates_;                // for the locals of any item
  std::size_t next_local_number_ = 0;

  // Of the current item.
  std::uint32_t item_ = 0;
  std::vector<NameId> slot_names_;
  std::size_t next_candidate_ = 0;
};

}  // namespace

void rename_bindings(Text& text, const Outline& outline, const Scopes& scopes) {
  Renamer(text, scopes).rename(outline);
}

}  // namespace esslc::bundle
