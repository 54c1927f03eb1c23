#include "translator/front/parse/shared_declarations.h"

#include <algorithm>
#include <cstring>
#include <type_traits>

namespace esslc::parse {

bool SharedDeclarations::resume() {
  if (!context_.input->may_recur) {
    saved_.reset();  // this run may replace the arena's blocks, into which it points
    return false;
  }
  earlier_reports_ = context_.diagnostics.report_count();
  Setting setting = current_setting();
  if (setting != setting_) tokens_.clear();
  setting_ = std::move(setting);
  const std::size_t alike = compare_tokens();

  if (saved_ && (saved_->token_count > alike || !has_names_of(*saved_))) saved_.reset();
  const std::size_t resumed = saved_ ? saved_->token_count : 0;
  const auto past_alike = std::ranges::upper_bound(ends_, alike);
  const std::size_t parting = past_alike == ends_.begin() ? 0 : past_alike[-1];
  // A little more in common is likely to be chance, and the next shader would not have it.
  end_to_save_ = parting / 2 > resumed ? parting : 0;
  ends_.erase(std::ranges::upper_bound(ends_, resumed), ends_.end());
  if (saved_) restore(*saved_);
  return true;
}

bool SharedDeclarations::pass() {
  if (context_.diagnostics.report_count() != earlier_reports_ || context_.has_made_names) {
    return false;
  }
  ends_.push_back(static_cast<std::size_t>(context_.next_token - context_.input->tokens.data()));
  if (ends_.back() == end_to_save_) save(end_to_save_);
  return true;
}

SharedDeclarations::Setting SharedDeclarations::current_setting() const {
  const Preprocessed& input = *context_.input;
  return {.stage = context_.module.stage,
          .version = input.version,
          .profile = input.profile,
          .gl_profile = input.gl_profile,
          .limits = context_.module.limits,
          .is_invariant_all = input.is_invariant_all,
          .available = input.available,
          .core_extensions = input.core_extensions,
          .extension_states = {input.extension_states.begin(), input.extension_states.end()}};
}

// Gives the number of tokens that are as they were, and remembers the others.
std::size_t SharedDeclarations::compare_tokens() {
  static_assert(std::has_unique_object_representations_v<Token>);
  const auto are_equal = [](const Token& a, const Token& b) {
    return std::memcmp(&a, &b, sizeof(Token)) == 0;
  };
  const std::span<const Token> tokens = context_.input->tokens;
  const auto [old_rest, new_rest] = std::ranges::mismatch(tokens_, tokens, are_equal);
  tokens_.erase(old_rest, tokens_.end());
  tokens_.insert(tokens_.end(), new_rest, tokens.end());
  return static_cast<std::size_t>(new_rest - tokens.begin());
}

// Equal tokens have equal ids, but an id may stand for another name in each shader.
bool SharedDeclarations::has_names_of(const State& state) const {
  return std::ranges::all_of(
      state.names, [this](const auto& name) { return context_.text(name.first) == name.second; });
}

void SharedDeclarations::save(std::size_t token_count) {
  const ir::Module& module = context_.module;
  saved_ = State{.token_count = token_count,
                 .module = module,
                 .arena = module.arena.saved(),
                 .progress = context_,
                 .scopes = context_.scopes.saved()};
  std::vector<bool> is_listed(module.names().id_limit());
  const std::uint32_t first_own = module.names().kept_limit();
  for (const Token& token : std::span(tokens_).first(token_count)) {
    if (token.kind != TokenKind::name || token.value < first_own || is_listed[token.value]) {
      continue;
    }
    is_listed[token.value] = true;
    saved_->names.emplace_back(token.name(), module.text(token.name()));
  }
}

void SharedDeclarations::restore(const State& state) {
  static_cast<ir::Contents&>(context_.module) = state.module;
  context_.module.arena.restore(state.arena);
  static_cast<check::Progress&>(context_) = state.progress;
  context_.scopes.restore(state.scopes);
  context_.next_token += state.token_count;
}

}  // namespace esslc::parse
