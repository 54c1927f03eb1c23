#include "translator/front/bundle/prune.h"

namespace esslc::bundle {
namespace {

class Liveness {
 public:
  Liveness(const Outline& outline, const Scopes& scopes)
      : outline_(outline),
        scopes_(scopes),
        declarers_(scopes.binding_id_limit()),
        is_live_(outline.items.size()) {
    const std::span<const TokenIndex> names = scopes.global_declarators();
    auto name = names.begin();
    for (std::uint32_t item = 0; item < outline.items.size(); ++item) {
      for (; name != names.end() && *name < outline.items[item].tokens.end; ++name) {
        declarers_[index_of(scopes.binding_at(*name))].push_back(item);
      }
      if (!outline.items[item].is_removable) need_item(item);
    }
    for (const BindingId id : scopes.all()[0].bindings) {
      if (scopes[id].may_be_used_unseen) need_binding(id);
    }
    while (!queue_.empty()) {
      const TokenRange tokens = outline_.items[queue_.back()].tokens;
      queue_.pop_back();
      for (TokenIndex index = tokens.begin; index < tokens.end; ++index) {
        need_binding(scopes_.binding_at(index));
      }
    }
  }

  bool is_live(std::size_t item) const { return is_live_[item]; }

 private:
  void need_item(std::uint32_t item) {
    if (!is_live_[item]) queue_.push_back(item);
    is_live_[item] = true;
  }

  void need_binding(BindingId id) {
    for (const std::uint32_t item : declarers_[index_of(id)]) need_item(item);
    declarers_[index_of(id)].clear();
  }

  const Outline& outline_;
  const Scopes& scopes_;
  std::vector<std::vector<std::uint32_t>> declarers_;  // by binding: its items, until it is needed
  std::vector<bool> is_live_;                          // by item
  std::vector<std::uint32_t> queue_;
};

}  // namespace

void prune_globals(Text& text, const Outline& outline, Scopes& scopes) {
  if (!scopes.is_surely_declared(text.names().find("main"))) return scopes.expose_globals();
  const Liveness liveness(outline, scopes);
  for (std::size_t item = 0; item < outline.items.size(); ++item) {
    if (liveness.is_live(item) && outline.items[item].exposes_globals) {
      return scopes.expose_globals();
    }
  }
  for (std::size_t item = 0; item < outline.items.size(); ++item) {
    if (!liveness.is_live(item)) text.drop_code(outline.items[item].tokens);
  }
}

}  // namespace esslc::bundle
