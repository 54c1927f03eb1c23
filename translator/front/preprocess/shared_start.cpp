#include "translator/front/preprocess/shared_start.h"

#include <algorithm>
#include <utility>

#include "translator/base/characters.h"
#include "translator/front/preprocess/reader.h"

namespace esslc::pp {
namespace {

constexpr Location past_every_place{UINT32_MAX};

template <class T>
auto copy_of(std::span<T> items) {
  return std::vector(items.begin(), items.end());
}

}  // namespace

bool SharedStart::resume(const Source& source) {
  name_limit_ = reader_.context_.names.id_limit();
  text_size_ = reader_.context_.sources.text_size();
  if (!is_shareable()) return false;

  Setting setting = current_setting();
  if (setting != setting_) reached_ = Location::none;
  setting_ = std::move(setting);
  const Location parting = std::min({reached_, compare_roots(source), compare_options()});

  if (saved_ && saved_->place > parting) saved_.reset();
  reached_ = saved_ ? saved_->place : Location::none;
  for (Option& option : options_) {
    if (option.unread_until >= reached_) option.unread_until = past_every_place;
  }
  for (Macro& macro : reader_.macros_.own()) macro.is_watched = true;
  // A little more in common is likely to be chance, and the next shader would not have it.
  const auto length_to = [this](Location place) { return index_of(place) - setting_.first_offset; };
  const bool is_worth_saving = !saved_ || length_to(parting) / 2 > length_to(reached_);
  place_to_save_ = is_worth_saving ? parting : Location::none;
  if (saved_) restore(*saved_);
  return true;
}

bool SharedStart::pass(Location place) {
  if (!is_shareable()) return false;
  for (const std::uint32_t index : reader_.macros_.first_reads()) {
    options_[index].unread_until = std::min(options_[index].unread_until, reached_);
  }
  reader_.macros_.first_reads().clear();
  reached_ = place;
  if (place == place_to_save_) save(place);
  return true;
}

bool SharedStart::is_shareable() const {
  const Context& context = reader_.context_;
  return context.diagnostics->report_count() == 0 && context.sources.text_size() == text_size_ &&
         !reader_.includes_.has_looked_for_files() && !reader_.extensions_.progress().has_surveyed;
}

SharedStart::Setting SharedStart::current_setting() const {
  const Context& context = reader_.context_;
  return {.version = context.shader.version,
          .profile = context.shader.profile,
          .gl_profile = context.shader.gl_profile,
          .stage = context.shader.stage,
          .is_stage_given = reader_.is_stage_given_,
          .extension_choice = context.options->extensions.choice,
          .extension_list = context.options->extensions.list,
          .assumed = context.device.assumed,
          .tested = context.device.tested,
          .names = names_from(context.names.kept_limit()),
          .bindings = bindings(),
          .root_count = reader_.roots_.size(),
          .first_offset = reader_.roots_.front().begin,
          .macro_token_count = reader_.macros_.tokens().size(),
          .expansion_count = context.sources.expansions().size()};
}

std::string SharedStart::names_from(std::uint32_t first) const {
  const NameTable& names = reader_.context_.names;
  std::string words;
  for (std::uint32_t id = first; id < names.id_limit(); ++id) {
    words.append(names.text(NameId{id})).push_back(' ');
  }
  return words;
}

SharedStart::Bindings SharedStart::bindings() const {
  Bindings all;
  all.reserve(reader_.macros_.own().size());
  for (const Macro& macro : reader_.macros_.own()) {
    all.emplace_back(macro.name, reader_.context_.names[macro.name].macro);
  }
  return all;
}

// Gives the end of the files that are as they were, and remembers the others.
Location SharedStart::compare_roots(const Source& source) {
  roots_.resize(reader_.roots_.size());
  Location end = Location::none;
  bool are_alike = true;
  std::size_t index = 0;
  const auto compare = [&](std::string_view text, std::uint32_t first_line) {
    Root& root = roots_[index];
    if (root.text != text || root.first_line != first_line) {
      are_alike = false;
      root.text = text;
      root.first_line = first_line;
    }
    if (are_alike) end = Location{reader_.roots_[index].end};
    ++index;
  };
  for (const File& prelude : reader_.context_.options->preludes) compare(prelude.text, 1);
  for (const File& prelude : source.preludes) compare(prelude.text, 1);
  compare(source.text, source.first_line);
  return end;
}

// Gives the last place before an option that has changed was read, and remembers the options.
Location SharedStart::compare_options() {
  const std::span<const Macro> macros = reader_.macros_.own();
  options_.resize(macros.size());
  Location end = past_every_place;
  for (std::size_t index = 0; index < macros.size(); ++index) {
    const Macro& macro = macros[index];
    Option& option = options_[index];
    // It has a file to itself, which a zero ends.
    const std::string_view definition = reader_.context_.sources.characters_at(macro.location);
    if (option.location != macro.location || option.definition != definition) {
      end = std::min(end, option.unread_until);
      option.location = macro.location;
      option.definition = definition;
    }
  }
  return end;
}

void SharedStart::save(Location place) {
  const Context& context = reader_.context_;
  MacroTable& macros = reader_.macros_;
  saved_ =
      State{.place = place,
            .closed_roots = reader_.roots_.size() - reader_.files_.size(),
            .file = reader_.files_.back(),
            .conditionals = reader_.conditionals_,
            .output = copy_of(reader_.output_.from(0)),
            .names = names_from(name_limit_),
            .macros = copy_of(macros.own().subspan(options_.size())),
            .macro_tokens = copy_of(macros.tokens().from(setting_.macro_token_count)),
            .bindings = bindings(),
            .expansions = copy_of(context.sources.expansions().subspan(setting_.expansion_count)),
            .expansion_work = reader_.expander_.work(),
            .extensions = reader_.extensions_.progress(),
            .tested = context.device.tested,
            .shader = context.shader,
            .root_pragmas = reader_.root_pragmas_,
            .first_token = reader_.first_token_,
            .invariant_all = reader_.invariant_all_location_};
  saved_->file.lexer.go_back_to(place);
}

void SharedStart::restore(const State& state) {
  Context& context = reader_.context_;
  reader_.files_.erase(reader_.files_.end() - static_cast<std::ptrdiff_t>(state.closed_roots),
                       reader_.files_.end());
  reader_.files_.back() = state.file;
  reader_.conditionals_ = state.conditionals;
  reader_.output_.append(state.output);
  for (std::string_view words = state.names; !words.empty();) {
    context.names.intern(take_word(words));
  }

  reader_.macros_.append(state.macros, state.macro_tokens);
  for (const auto& [name, macro] : state.bindings) context.names[name].macro = macro;
  context.sources.add_expansions(state.expansions);
  reader_.expander_.work() = state.expansion_work;

  reader_.extensions_.progress() = state.extensions;
  context.device.tested = state.tested;
  context.shader = state.shader;
  context.shader.version_location = reader_.version_.location;
  for (const Location pragma : state.root_pragmas) reader_.read_root_once(pragma);
  reader_.first_token_ = state.first_token;
  reader_.invariant_all_location_ = state.invariant_all;
}

}  // namespace esslc::pp
