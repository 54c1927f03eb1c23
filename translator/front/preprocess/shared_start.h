#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "translator/front/preprocess/extensions.h"
#include "translator/front/preprocess/macros.h"
#include "translator/front/preprocess/reader_state.h"

namespace esslc::pp {

class Reader;

// Spares the Reader the text at the start of a shader that it has just read in the same setting:
// the same preludes, and for a variant all that comes before the first use of a macro that has
// changed.
//
// Each run is compared with the last. The second of two that start alike saves the Reader's state
// where they part, and later ones go on from there. A shared start ends before anything that the
// saved state does not cover: a diagnostic, an #include, a look ahead for #extension lines, or
// `##`.
class SharedStart {
 public:
  explicit SharedStart(Reader& reader) : reader_(reader) {}

  // Once the macro options have been read. Moves the Reader on as far as it can. False if nothing
  // of this run can be shared.
  bool resume(const Source& source);

  // The Reader is about to act on the token at `place`. False once there is no need to tell of
  // more.
  bool pass(Location place);

 private:
  // For each macro, its name and what that means now, which is not the macro after an #undef.
  using Bindings = std::vector<std::pair<NameId, MacroId>>;

  // All that reading depends on, but for the files' text and the values of the macro options.
  struct Setting {
    int version = 0;
    Profile profile = Profile::automatic;
    GlProfile gl_profile = GlProfile::unnamed;
    std::optional<Stage> stage;
    bool is_stage_given = false;
    Extensions::Choice extension_choice = Extensions::Choice::named;
    std::vector<std::string> extension_list;
    std::vector<DeviceMacro> assumed;
    std::vector<DeviceMacro> tested;
    std::string names;  // a space ends each
    Bindings bindings;
    std::size_t root_count = 0;
    std::uint32_t first_offset = 0;
    std::size_t macro_token_count = 0;
    std::size_t expansion_count = 0;

    bool operator==(const Setting&) const = default;
  };

  struct Root {
    std::string text;
    std::uint32_t first_line = 0;
  };

  struct Option {
    Location location = Location::none;
    std::string definition;
    Location unread_until = Location::none;
  };

  // The Reader before the token at `place`. The lists have what came after the macro options.
  struct State {
    Location place;
    std::size_t closed_roots;
    OpenFile file;
    std::vector<Conditional> conditionals;
    std::vector<Token> output;
    std::string names;
    std::vector<Macro> macros;
    std::vector<Token> macro_tokens;
    Bindings bindings;
    std::vector<Sources::Expansion> expansions;
    std::size_t expansion_work;
    ExtensionTracker::Progress extensions;
    std::vector<DeviceMacro> tested;
    Preprocessed shader;
    std::vector<Location> root_pragmas;
    Location first_token;
    Location invariant_all;
  };

  Setting current_setting() const;
  std::string names_from(std::uint32_t first) const;
  Bindings bindings() const;
  Location compare_roots(const Source& source);
  Location compare_options();
  bool is_shareable() const;
  void save(Location place);
  void restore(const State& state);

  Reader& reader_;

  // Of the last run until `resume`, and then of this one.
  Setting setting_;
  std::vector<Root> roots_;
  std::vector<Option> options_;
  Location reached_ = Location::none;  // the last place that was shareable

  // When this run had read its options.
  std::uint32_t name_limit_ = 0;
  std::size_t text_size_ = 0;

  Location place_to_save_ = Location::none;
  std::optional<State> saved_;
};

}  // namespace esslc::pp
