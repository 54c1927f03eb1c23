#include "translator/project/hosts/excuses.h"

#include <algorithm>
#include <map>
#include <set>

#include "translator/base/format.h"
#include "translator/project/base/problem.h"
#include "translator/project/base/text.h"
#include "translator/project/containers/glsl_text.h"

namespace esslc::project {
namespace {

constexpr std::size_t syntax_errors_of_another_language = 4;
constexpr std::size_t longest_swizzle = 4;
constexpr std::size_t most_packages_searched = 8;

// Lists of codes, each with a space before and after.
constexpr std::string_view missing_names =
    " undeclared-identifier unknown-type undefined-in-condition undefined-function ";
constexpr std::string_view type_errors =
    " wrong-operand wrong-operands type-mismatch no-such-field not-assignable not-indexable "
    "not-an-integer constructor-argument too-few-arguments too-many-arguments "
    "unexpected-return-value recursion ";
constexpr std::string_view syntax_errors =
    " syntax-error missing-semicolon invalid-character invalid-number stray-hash "
    "unterminated-comment unterminated-conditional unmatched-conditional ";
// Text that is for a tool, or for another API than WebGL.
constexpr std::string_view errors_of_a_dialect =
    " unknown-directive malformed-directive error-directive missing-main glsl-error "
    "glsl-needs-bridge conflicting-version ";
constexpr std::string_view errors_of_a_wrong_side =
    " missing-return redefinition no-matching-function array-size missing-location "
    "conflicting-outputs ";

bool is_declared(Tally tally) { return tally.declarations > 0; }
bool is_defined(Tally tally) { return tally.definitions > 0; }
bool is_declared_or_defined(Tally tally) { return is_declared(tally) || is_defined(tally); }
bool is_repeated(Tally tally) { return tally.occurrences > 1; }

bool is_among(const Diagnostic& diagnostic, std::string_view codes) {
  return contains(codes, fmt::format(" {} ", diagnostic.code));
}

// What a message is about comes first in it.
std::string_view subject_of(const Diagnostic& diagnostic) {
  std::string_view message = diagnostic.message;
  take_until(message, '`');
  return take_until(message, '`');
}

bool is_call(const Diagnostic& error) {
  return error.code == "undeclared-identifier" &&
         (contains(error.position.excerpt, fmt::format("{}(", subject_of(error))) ||
          contains(error.position.excerpt, fmt::format("{} (", subject_of(error))));
}

bool is_chunk_variable(std::string_view name) {
  return std::ranges::any_of(engine_names, [&](std::string_view engine) {
    return std::ranges::count(built_in_preset(engine)->chunk_variables, name) != 0;
  });
}

// The parser may judge what it has read before it finds that more follows.
bool is_just_before(const Diagnostic& error, const Diagnostic& of_syntax) {
  const Position& a = error.position;
  const Position& b = of_syntax.position;
  return a.file == b.file && a.line == b.line && a.column <= b.column &&
         b.column <= a.column + a.length + 1;
}

bool is_in_capitals(std::string_view name) { return std::ranges::none_of(name, is_lower); }

// `{{name}}`, `%name%`, `$name` and the other marks of templates, in the error's line.
bool is_near_placeholder(const Diagnostic& error) {
  const std::string line = without_comments(error.position.excerpt);
  if (contains(line, unknown_value) || contains(line, "{{") || contains(line, "[[") ||
      line.find_first_of("$@") != line.npos) {
    return true;
  }
  for (std::string_view rest = line; !rest.empty();) {
    const std::string_view word = take_word(rest);
    if (word.empty() || word.data() == line.data() || rest.empty()) continue;
    const char marks[] = {word.data()[-1], rest[0]};
    const std::string_view around(marks, 2);
    if (around == "%%" || around == "{}" || around == "<>" || around == "##") return true;
  }
  const std::size_t column = std::max(error.position.excerpt_column, 2U) - 2;
  return contains(std::string_view(line).substr(std::min(column, line.size()), 4), "...");
}

// Presets' preludes have no file, and their names start so.
bool clashes_with_preset(const Diagnostic& error) {
  return error.position.file.starts_with('<') ||
         std::ranges::any_of(error.notes, [](const Note& note) {
           return note.position.file.starts_with('<') &&
                  !note.message.starts_with("from the macro");
         });
}

const Vocabulary& words_of(const Preset& built_in) {
  static const auto all = [] {
    std::map<std::string, Vocabulary> by_name;
    for (const std::string_view name : engine_names) {
      Vocabulary& words = by_name[std::string(name)];
      for (const Form& form : built_in_preset(name)->forms) {
        for (const Prelude& prelude : form.layer.preludes) {
          // What stands in a function is its own.
          for (std::string_view text = *prelude.text; !text.empty();) {
            const std::string_view line = take_until(text, '\n');
            if (!line.starts_with("//")) words.add(line.substr(0, line.find('(')));
          }
        }
      }
    }
    return by_name;
  }();
  return all.at(built_in.name);
}

}  // namespace

std::string_view missing_name(const Diagnostic& diagnostic) {
  return is_among(diagnostic, missing_names) ? subject_of(diagnostic) : std::string_view();
}

std::string advice_on_optional_name(const Preset& preset) {
  return fmt::format(
      "{} declares it only on request; add the macro that stands for that, such as "
      "USE_COLOR, to `defines` in esslc.toml",
      preset.name);
}

std::string advice_on_preset(std::string_view name, const Preset* applied) {
  for (const std::string_view engine : engine_names) {
    const Preset& preset = *built_in_preset(engine);
    if (&preset == applied || words_of(preset)[name].declarations == 0) continue;
    return fmt::format(
        "the preset {0} declares `{1}`: give `--preset {0}`, or `preset = \"{0}\"` in esslc.toml",
        engine, name);
  }
  return {};
}

Excuses::Excuses(const Files& files, Engines& engines, Spellings& spellings,
                 const Defendant& defendant)
    : files_(files),
      engines_(engines),
      spellings_(spellings),
      defendant_(defendant),
      embedding_(*defendant.shader.embedding),
      code_(without_comments(embedding_.text.text())),
      own_words_(embedding_.text.text()),
      has_conditions_(has_host_conditions(code_)),
      hides_declarations_(embedding_.doubt && embedding_.doubt->hides_declarations) {}

bool Excuses::is_open() const {
  return embedding_.is_piece || embedding_.doubt || has_host_pragmas(code_) ||
         (defendant_.material && defendant_.material->has_unknown_defines);
}

bool Excuses::project_has(std::string_view name, const Spellings::Test& test) {
  // The string's own declaration counts only if a macro may be what hides it.
  const Tally own{.declarations = has_conditions_ ? 0 : own_words_[name].declarations};
  return spellings_.in_project(files_, name, embedding_.home.file,
                               defendant_.shader.settings->project_file,
                               [&](Tally tally) { return test(tally.add(own, -1)); });
}

const Vocabulary& Excuses::included_words() {
  if (included_words_) return *included_words_;
  included_words_.emplace();
  for (const std::string& path : defendant_.includes) {
    failure_of([&] { included_words_->add(FileReader().read(files_, path)); });
  }
  return *included_words_;
}

bool Excuses::is_declared_by_a_package(std::string_view name) {
  const std::string& path = defendant_.shader.path;
  const auto declares = [&](const std::string& folder) {
    return spellings_.in_package(files_, name, folder, is_declared);
  };
  std::set<std::string> seen;
  // An engine is large, and all that it can add is in its chunks.
  for (const std::string_view engine : engine_names) {
    const Preset& preset = *built_in_preset(engine);
    const Package* package = engines_.find_package(preset.package, path);
    if (!package) continue;
    seen.insert(preset.package);
    for (const std::string& folder : preset.package_include_folders) {
      if (declares(files_.tidy_folder(package->folder + folder))) return true;
    }
  }
  std::vector<std::string> imports = engines_.graphics_dependencies(path);
  append(imports, embedding_.container->imports);
  std::size_t searched = 0;
  for (const std::string& import : imports) {
    const auto package_name = package_named_by(import);
    if (!package_name || !seen.emplace(*package_name).second) continue;
    const Package* package = engines_.find_package(*package_name, path);
    if (package && declares(package->folder)) return true;
    if (package && ++searched == most_packages_searched) break;
  }
  return false;
}

// Whether the fault lies in a word that the project replaces, or in a default that it overrules.
bool Excuses::is_in_stand_in(const Diagnostic& error) {
  if (error.code == "unexpected-return-value") {
    return subject_of(error) == "main" && !defendant_.host_is_known;
  }
  if (error.code == "no-such-field") {
    const std::string_view message =
        std::string_view(error.message).substr(0, error.message.rfind('`'));
    const std::string_view field = message.substr(message.rfind('`') + 1);
    if (field.size() > longest_swizzle && is_open() && project_has(field, is_defined)) {
      return true;
    }
  }
  if (!defendant_.material) return false;
  const Vocabulary line(error.position.excerpt);
  return std::ranges::any_of(defendant_.material->defines, [&](const MacroOption& macro) {
    return line[macro.name].occurrences > 0 && project_has(macro.name, is_defined);
  });
}

Excuse Excuses::for_name(const Diagnostic& error) {
  const std::string_view name = subject_of(error);
  const Preset* preset = defendant_.preset;
  if (is_in_capitals(name)) {
    return {Cure::likely,
            fmt::format("if its host defines `{}`, add that to `defines` in esslc.toml", name)};
  }
  Excuse likely{Cure::likely,
                "if its host declares that, put the declaration in a file that "
                "`preludes` in esslc.toml names"};
  if (preset && std::ranges::count(preset->optional_names, name) != 0) {
    return {Cure::likely, advice_on_optional_name(*preset)};
  }
  if (included_words()[name].declarations > 0) return likely;
  if (lacks_include_ &&
      (is_call(error) || error.code != "undeclared-identifier" || is_chunk_variable(name))) {
    return likely;
  }
  if (has_conditions_ && own_words_[name].declarations > 0) return likely;
  if (defendant_.host_is_known) {
    if (project_has(name, is_defined)) return likely;
  } else if (std::string advice = advice_on_preset(name, preset); !advice.empty()) {
    return {Cure::likely, std::move(advice)};
  } else if (project_has(name, is_declared_or_defined) || is_declared_by_a_package(name)) {
    return likely;
  }
  const bool is_lone = !project_has(name, is_repeated) && included_words()[name].occurrences == 0 &&
                       !name.starts_with("gl_");
  const bool is_out_of_reach = is_lone || (defendant_.host_is_known && !is_open());
  likely.cure = is_out_of_reach && !hides_declarations_ ? Cure::none : Cure::possible;
  return likely;
}

Excuse Excuses::for_include(const Diagnostic& error) {
  const std::string_view name = subject_of(error);
  const bool is_chunk = contains(error.position.excerpt, fmt::format("<{}>", name));
  const bool is_sought =
      is_chunk ? defendant_.has_chunks : embedding_.kind != Embedding::Kind::string;
  lacks_include_ = true;
  // A chunk that the project registers is spelt once more than it is included.
  if (is_sought && !contains(name, unknown_value) && !is_open() &&
      (!is_chunk || (is_identifier(name) && !project_has(name, is_repeated)))) {
    return {};
  }

  if (!is_chunk || defendant_.has_chunks) {
    return {Cure::likely, "add its folder to `include-folders` in esslc.toml"};
  }
  return {Cure::likely,
          "for the chunks of three.js, install that package and set `preset = \"three\"` in "
          "esslc.toml"};
}

Excuse Excuses::for_error(const Diagnostic& error) {
  if (contains(error.message, unknown_value)) return {Cure::likely};
  if (error.code == "include-not-found") return for_include(error);
  if (is_among(error, type_errors)) return {is_in_stand_in(error) ? Cure::likely : Cure::none};
  if (is_near_placeholder(error)) return {Cure::likely};
  if (is_among(error, missing_names)) return for_name(error);
  const bool is_dialect = is_among(error, errors_of_a_dialect) || clashes_with_preset(error);
  if ((is_dialect && !defendant_.host_is_known) ||
      (has_conditions_ && is_among(error, errors_of_a_wrong_side))) {
    return {Cure::likely};
  }
  if (error.code == "no-matching-function") {
    const std::string_view name = subject_of(error);
    const bool has_other_overloads =
        hides_declarations_ || lacks_include_ || project_has(name, is_declared);
    return {has_other_overloads ? Cure::possible : Cure::none};
  }
  return {is_among(error, syntax_errors) ? Cure::none : Cure::possible};
}

std::vector<Excuse> Excuses::for_diagnostics(std::span<const Diagnostic> diagnostics) {
  std::vector<Excuse> excuses(diagnostics.size());
  std::vector<std::size_t> of_syntax;
  bool may_have_macros = is_open();
  // A missing include comes first, since it may declare anything.
  for (const bool takes_includes : {true, false}) {
    for (std::size_t i = 0; i < diagnostics.size(); ++i) {
      const Diagnostic& error = diagnostics[i];
      if (error.severity != Severity::error ||
          (error.code == "include-not-found") != takes_includes) {
        continue;
      }
      excuses[i] = for_error(error);
      may_have_macros |= excuses[i].cure == Cure::likely;
      if (is_among(error, syntax_errors)) of_syntax.push_back(i);
    }
  }
  // A host that supplies some functions may make up others, which are called only once.
  const auto is_unseen = [&](std::size_t i) {
    return excuses[i].cure != Cure::none && is_call(diagnostics[i]);
  };
  bool has_unseen_library = false;
  for (std::size_t i = 0; i < diagnostics.size(); ++i) has_unseen_library |= is_unseen(i);
  for (std::size_t i = 0; has_unseen_library && i < diagnostics.size(); ++i) {
    if (excuses[i].cure == Cure::none && is_call(diagnostics[i]) && diagnostics[i].help.empty()) {
      excuses[i].cure = Cure::possible;
    }
  }
  // An unknown macro can make any sequence of tokens valid.
  if (may_have_macros ||
      (of_syntax.size() >= syntax_errors_of_another_language && !defendant_.host_is_known)) {
    for (const std::size_t i : of_syntax) {
      excuses[i].cure = Cure::likely;
      if (i > 0 && is_among(diagnostics[i - 1], type_errors) &&
          is_just_before(diagnostics[i - 1], diagnostics[i])) {
        excuses[i - 1].cure = Cure::likely;
      }
    }
  }
  return excuses;
}

bool may_link_after_all(const Diagnostic& error, const Shader& vertex, bool is_open,
                        bool host_is_known) {
  if (contains(error.message, unknown_value)) return true;
  const std::string code = without_comments(vertex.embedding->text.text());
  if (error.code == "link-type-mismatch") return is_open && has_host_conditions(code);
  if (error.code == "link-precision-mismatch" && !host_is_known) {
    return is_open || !contains(code, "precision");
  }
  if (error.code == "link-varying-missing" && has_host_conditions(code)) {
    return is_open || Vocabulary(code)[subject_of(error)].declarations > 0;
  }
  return is_open;
}

}  // namespace esslc::project
