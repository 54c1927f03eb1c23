#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "translator/front/check/context.h"

namespace esslc::parse {

// Spares the parser the declarations at the start of a shader that it has just checked, as those of
// a prelude. The checker's state after a global declaration follows from the tokens so far and the
// language, so equal tokens, with equal locations, give what checking them again would give.
//
// Each run is compared with the last. The second of two that start alike saves the state where they
// part, and later ones go on from there. Nothing is shared from the first diagnostic on.
class SharedDeclarations {
 public:
  explicit SharedDeclarations(check::Context& context) : context_(context) {}

  // Before the first declaration. Moves the context on as far as it can. False if nothing of this
  // run is to be shared.
  bool resume();

  // After each global declaration. False once there is no need to tell of more.
  bool pass();

 private:
  // All that checking depends on, but for the tokens and their names.
  struct Setting {
    Stage stage = Stage::vertex;
    int version = 0;
    Profile profile = Profile::automatic;
    GlProfile gl_profile = GlProfile::unnamed;
    Limits limits;
    bool is_invariant_all = false;
    ExtensionSet available;
    ExtensionSet core_extensions;
    std::vector<ExtensionState> extension_states;

    bool operator==(const Setting&) const = default;
  };

  struct State {
    std::size_t token_count;
    std::vector<std::pair<NameId, std::string>> names;  // of those tokens
    ir::Contents module;
    Arena::Saved arena;
    check::Progress progress;
    check::Scopes::Saved scopes;
  };

  Setting current_setting() const;
  std::size_t compare_tokens();
  bool has_names_of(const State& state) const;
  void save(std::size_t token_count);
  void restore(const State& state);

  check::Context& context_;

  // Of the last run until `resume`, and then of this one.
  Setting setting_;
  std::vector<Token> tokens_;
  std::vector<std::size_t> ends_;  // of the declarations that can be shared, in tokens

  std::uint32_t earlier_reports_ = 0;  // the preprocessor's
  std::size_t end_to_save_ = 0;
  std::optional<State> saved_;
};

}  // namespace esslc::parse
