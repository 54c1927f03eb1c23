#include "translator/front/preprocess/extensions.h"

#include <algorithm>
#include <array>

#include "translator/front/preprocess/lexer.h"

namespace esslc {

// It gives the base vertex and instance to single draws, so unlike its twin it has no gl_DrawID.
constexpr std::string_view single_base_draws = "WEBGL_draw_instanced_base_vertex_base_instance";

std::vector<std::string_view> known_extensions() {
  std::vector<std::string_view> names{single_base_draws};
  for (const ExtensionRow& row : extension_rows) {
    if (row.is_desktop()) continue;
    if (std::ranges::find(names, row.webgl_name) == names.end()) names.push_back(row.webgl_name);
  }
  return names;
}

namespace pp {
namespace {

// In the order of the enum.
constexpr std::string_view behaviours[] = {"require", "enable", "warn", "disable"};

constexpr ExtensionSet draw_extensions{Extension::multi_draw, Extension::base_vertex_base_instance};

template <class Test>
constexpr ExtensionSet extensions_where(Test test) {
  ExtensionSet set;
  for (std::size_t index = 0; index < std::size(extension_rows); ++index) {
    if (test(extension_rows[index])) set.insert(static_cast<Extension>(index));
  }
  return set;
}

constexpr ExtensionSet possible_extensions(int version, Profile profile) {
  return extensions_where([=](const ExtensionRow& row) {
    // WebGL 2 gives ESSL 1.00 none of the extensions that became core in 3.00.
    const bool is_for_webgl1 = row.versions == Versions::essl100;
    const bool is_in_profile = profile == Profile::gles ||
                               (row.is_in_webgl && !(is_for_webgl1 && profile == Profile::webgl2));
    return includes(row.versions, version) && is_in_profile;
  });
}

constexpr auto essl_rows = std::span(extension_rows).first(index_of(Extension::compatibility));

// Of these, the front end knows only the parts that are commonly used.
constexpr ExtensionSet partly_known{Extension::separate_shader_objects,
                                    Extension::explicit_uniform_location,
                                    Extension::language_420pack};

// `none` for an unknown name.
Extension extension_named(std::string_view name, std::span<const ExtensionRow> rows = essl_rows) {
  const auto row = std::ranges::find(rows, name, &ExtensionRow::name);
  return row == rows.end() ? Extension::none : static_cast<Extension>(row - rows.begin());
}

Extension extension_meant_by(std::string_view name) {
  std::array<std::string_view, essl_rows.size()> names;
  for (const ExtensionRow& row : essl_rows) {
    if (name == row.name || name.ends_with(row.webgl_name)) return extension_named(row.name);
    names[&row - extension_rows] = row.name;
  }
  if (name == "GL_ARB_shader_draw_parameters") return Extension::multi_draw;
  return extension_named(closest_spelling(name, names).value_or(""));
}

// What a page gets from getExtension(webgl_name).
ExtensionSet enabled_by(std::string_view webgl_name) {
  if (webgl_name == single_base_draws) return {Extension::base_vertex_base_instance};
  ExtensionSet set = extensions_where(
      [&](const ExtensionRow& row) { return !row.is_desktop() && row.webgl_name == webgl_name; });
  if (set.contains(Extension::base_vertex_base_instance)) set.insert(Extension::multi_draw);
  return set;
}

void set_behaviour(ExtensionState& state, Extension extension, Behaviour behaviour) {
  state.enabled.erase(extension);
  state.warned.erase(extension);
  if (behaviour != Behaviour::disable) state.enabled.insert(extension);
  if (behaviour == Behaviour::warn) state.warned.insert(extension);
}

// name : behaviour
// Gives nothing after an error.
std::optional<Behaviour> read_behaviour(const Context& context, const Token* line) {
  if (line[0].kind != TokenKind::name) {
    context.report_expected("the name of an extension", line[0]);
    return {};
  }
  if (line[1].kind != TokenKind::colon) {
    context.report_expected("`:`", line[1])
        .help(fmt::format("write `#extension {} : enable`", context.spelling(line[0])));
    return {};
  }
  const std::string_view word = context.spelling(line[2]);
  const std::string_view* known = std::ranges::find(behaviours, word);
  if (known == std::end(behaviours)) {
    const auto report =
        context.report_expected("`require`, `enable`, `warn` or `disable`", line[2]);
    if (const auto closest = closest_spelling(word, behaviours)) {
      report.help(fmt::format("did you mean `{}`?", *closest));
    }
    return {};
  }
  if (line[3].kind != TokenKind::newline) {
    context.report_expected("the end of the line", line[3]);
    return {};
  }
  return static_cast<Behaviour>(known - behaviours);
}

}  // namespace

bool is_preprocessor_extension(std::string_view name) {
  return name == "GL_GOOGLE_include_directive" || name == "GL_GOOGLE_cpp_style_line_directive" ||
         name == "GL_ARB_shading_language_include";
}

bool is_supplied_extension(std::string_view name) {
  return is_preprocessor_extension(name) || name == "GL_ARB_shader_draw_parameters" ||
         draw_extensions.contains(extension_named(name));
}

std::optional<bool> list_gives(std::span<const std::string> list, std::string_view name) {
  const Extension extension = extension_named(name);
  if (extension == Extension::none) {
    const bool is_refused = list.empty() && name != "all" && !is_supplied_extension(name);
    return is_refused ? std::optional(false) : std::nullopt;
  }
  return std::ranges::any_of(
      list, [&](const std::string& each) { return enabled_by(each).contains(extension); });
}

void ExtensionTracker::start(std::span<const Sources::Range> roots) {
  // By version, then by profile.
  static constexpr ExtensionSet possible[2][3] = {
      {possible_extensions(100, Profile::webgl1), possible_extensions(100, Profile::webgl2),
       possible_extensions(100, Profile::gles)},
      {possible_extensions(300, Profile::webgl2), possible_extensions(300, Profile::webgl2),
       possible_extensions(300, Profile::gles)}};
  const Preprocessed& shader = context_.shader;
  const Extensions& chosen = context_.options->extensions;
  roots_ = roots;
  progress_.states.clear();
  progress_.frees_gl_macros = progress_.has_surveyed = false;
  possible_ = possible[shader.version == 100 ? 0 : 1][static_cast<int>(shader.profile) - 1];
  if (shader.is_foreign) possible_ = draw_extensions;

  is_page_known_ = chosen.choice != Extensions::Choice::named;
  progress_.on_page = chosen.choice == Extensions::Choice::all ? possible_ : ExtensionSet{};
  if (chosen.choice == Extensions::Choice::listed) {
    for (const std::string& name : chosen.list) progress_.on_page.insert(enabled_by(name));
  }
  static constexpr ExtensionSet always_on =
      extensions_where([](const ExtensionRow& row) { return row.is_always_on; });
  if (shader.profile != Profile::gles) progress_.on_page.insert(always_on);
  lacking_ = {};
  if (is_desktop()) start_desktop();
  for (const DeviceMacro& macro : context_.device.assumed) {
    const Extension extension = extension_named(macro.name);
    if (extension == Extension::none) continue;
    (macro.is_defined ? progress_.on_page : lacking_)
        .insert(enabled_by(row_of(extension).webgl_name));
  }
}

bool ExtensionTracker::is_desktop() const {
  return !context_.shader.is_es && !context_.shader.is_foreign;
}

// A driver has its extensions whether or not the shader names them.
void ExtensionTracker::start_desktop() {
  Preprocessed& shader = context_.shader;
  const Extensions& chosen = context_.options->extensions;
  possible_ = possible_extensions(shader.version, Profile::gles);
  progress_.on_page = {};
  is_page_known_ = true;
  for (const ExtensionRow& row : extension_rows) {
    const auto extension = static_cast<Extension>(&row - extension_rows);
    if (includes(row.core_in, shader.version)) shader.core_extensions.insert(extension);
    const bool is_withheld = chosen.choice == Extensions::Choice::listed &&
                             !list_gives(chosen.list, row.name).value_or(true);
    if (!is_withheld && context_.device.assumes(row.name).value_or(true)) {
      progress_.on_page.insert(extension);
    }
  }
  if (shader.version <= 140 || shader.gl_profile == GlProfile::compatibility) {
    shader.core_extensions.insert(Extension::compatibility);
  }
}

bool ExtensionTracker::is_left_to_device(Extension extension) const {
  const Extensions::Choice choice = context_.options->extensions.choice;
  if (row_of(extension).is_desktop()) {
    const Extensions& chosen = context_.options->extensions;
    return possible_.contains(extension) && extension != Extension::shader_draw_parameters &&
           (choice == Extensions::Choice::named ||
            (choice == Extensions::Choice::listed && !chosen.list.empty()));
  }
  // A page's list says nothing of an extension that it need not enable.
  const bool is_unlisted =
      row_of(extension).is_always_on && context_.shader.profile != Profile::gles;
  const bool is_open =
      choice == Extensions::Choice::named || (choice == Extensions::Choice::listed && is_unlisted);
  return is_open && possible_.contains(extension) && !draw_extensions.contains(extension);
}

std::optional<bool> ExtensionTracker::settle_foreign(std::string_view name, bool is_known) const {
  const Extensions& chosen = context_.options->extensions;
  if (chosen.choice == Extensions::Choice::named) return {};
  if (chosen.choice == Extensions::Choice::all) return is_known;
  const std::optional<bool> is_given = list_gives(chosen.list, name);
  return is_given ? std::optional(*is_given && is_known) : std::nullopt;
}

void ExtensionTracker::note_name(std::string_view name) {
  if (context_.options->extensions.choice != Extensions::Choice::named || is_desktop()) return;
  const Extension extension = extension_named(name);
  if (extension != Extension::none) {
    progress_.on_page.insert(enabled_by(row_of(extension).webgl_name));
  }
}

bool ExtensionTracker::is_available(Extension extension) {
  if (!possible_.contains(extension) || lacking_.contains(extension)) return false;
  if (!progress_.on_page.contains(extension) && !is_page_known_) survey();
  return progress_.on_page.contains(extension);
}

// Looks at every #extension line, in every group of every file that any group includes.
void ExtensionTracker::survey() {
  is_page_known_ = progress_.has_surveyed = true;
  surveyed_includes_ = 0;
  std::vector<Sources::Range> queue;
  for (const Sources::Range root : roots_) survey_file(root, queue);
  while (!queue.empty()) {
    const Sources::Range range = queue.back();
    queue.pop_back();
    survey_file(range, queue);
  }
}

void ExtensionTracker::survey_file(Sources::Range range, std::vector<Sources::Range>& queue) {
  Lexer lexer(context_, range);
  lexer.silence();
  while (lexer.skip_to_directive().kind != TokenKind::end) {
    const Token directive = lexer.next();
    const Word word = context_.word_of(directive);
    if (word == Word::extension) note_name(context_.spelling(lexer.next()));
    if (word != Word::include || ++surveyed_includes_ > max_includes) continue;

    const std::optional<IncludeName> name = lexer.read_file_name();
    Includes::Entry* entry = name ? includes_.find(*name, directive.location) : nullptr;
    if (entry == nullptr || entry->is_surveyed || !includes_.can_load(entry->file.text)) continue;
    entry->is_surveyed = true;
    queue.push_back(includes_.load(entry->file.text, {entry->file.name}));
  }
}

void ExtensionTracker::apply(const Token* line, std::size_t next_token) {
  const std::optional<Behaviour> behaviour = read_behaviour(context_, line);
  if (!behaviour) return;
  const std::string_view name = context_.names.text(line[0].name());
  note_name(name);
  if (context_.shader.is_foreign) {
    if (name == "GL_EXT_spirv_intrinsics") {
      progress_.frees_gl_macros = *behaviour != Behaviour::disable;
    }
    return;
  }

  ExtensionState state = progress_.states.empty() ? ExtensionState{} : progress_.states.back();
  state.first_token = static_cast<std::uint32_t>(next_token);
  if (name == "all") {
    set_all(state, line[2], *behaviour);
  } else {
    set_one(state, line[0], *behaviour);
  }
  if (!progress_.states.empty() && progress_.states.back().first_token == state.first_token) {
    progress_.states.pop_back();
  }
  progress_.states.push_back(state);
}

void ExtensionTracker::set_all(ExtensionState& state, const Token& word, Behaviour behaviour) {
  if (behaviour == Behaviour::require || behaviour == Behaviour::enable) {
    context_.report(rules::extension_all, word);
    return;
  }
  for (std::size_t index = 0; index < std::size(extension_rows); ++index) {
    const auto each = static_cast<Extension>(index);
    if (is_available(each)) set_behaviour(state, each, behaviour);
  }
}

void ExtensionTracker::set_one(ExtensionState& state, const Token& name, Behaviour behaviour) {
  const std::string_view text = context_.names.text(name.name());
  const Extension extension =
      is_desktop() ? extension_named(text, extension_rows) : extension_named(text);
  if (is_desktop() && (!possible_.contains(extension) || partly_known.contains(extension))) {
    context_.shader.refer(Referral::after_errors);
  }
  if (extension != Extension::none && is_available(extension)) {
    set_behaviour(state, extension, behaviour);
    if (extension == Extension::multiview2) set_behaviour(state, Extension::multiview, behaviour);
    return;
  }

  const bool is_required = behaviour == Behaviour::require;
  const auto report = context_.report(
      is_required ? rules::extension_unavailable : rules::extension_ignored, name, text);
  if (report.is_kept()) report.help(advice_for(text));
  if (!is_required) return;
  // The shader is refused already, and each use of the extension would only say so again.
  const Extension meant = is_desktop() ? extension : extension_meant_by(text);
  if (meant != Extension::none && includes(row_of(meant).versions, context_.shader.version)) {
    set_behaviour(state, meant, behaviour);
  }
}

std::string ExtensionTracker::advice_for(std::string_view name) const {
  if (is_desktop()) {
    return possible_.contains(extension_named(name, extension_rows))
               ? "`--extensions` leaves it out"
               : std::string(glslang_help);
  }
  const Extension extension = extension_named(name);
  if (extension == Extension::none) {
    const Extension meant = extension_meant_by(name);
    return meant == Extension::none ? "" : fmt::format("did you mean `{}`?", row_of(meant).name);
  }

  const ExtensionRow& row = row_of(extension);
  const int version = context_.shader.version;
  if (!includes(row.versions, version)) {
    if (version == 100) return "it needs `#version 300 es`";
    return "ESSL 3.00 has its features built in, so remove this line";
  }
  if (!row.is_in_webgl) {
    if (context_.shader.profile != Profile::gles) return "WebGL lacks it; `--profile gles` has it";
  } else if (!possible_.contains(extension)) {
    return "WebGL 2 lacks it; `--profile webgl1` has it";
  }
  return fmt::format("the page must enable it; add {} to `--extensions`", row.webgl_name);
}

void ExtensionTracker::finish() {
  context_.shader.available = (progress_.on_page & possible_) - lacking_;
  context_.shader.extension_states = progress_.states;
}

}  // namespace pp
}  // namespace esslc
