#include "translator/project/containers/containers.h"

#include <algorithm>
#include <array>
#include <map>
#include <set>
#include <utility>

#include "translator/base/format.h"
#include "translator/project/base/problem.h"
#include "translator/project/base/text.h"
#include "translator/project/containers/glsl_text.h"
#include "translator/project/containers/holes.h"
#include "translator/project/containers/host_code.h"
#include "translator/project/containers/html_scanner.h"
#include "translator/project/containers/inline_programs.h"
#include "translator/project/containers/shader_strings.h"
#include "translator/project/containers/stage_words.h"

namespace esslc::project {
namespace {

constexpr std::string_view advice_to_exclude = "add the file to `exclude` in esslc.toml";

bool is_component(std::string_view path) {
  return has_suffix(path, ".vue") || has_suffix(path, ".svelte");
}

// These are the types under which tutorials keep a browser from running a script.
bool is_shader_type(std::string_view type) {
  return contains(type, "x-shader") || contains(type, "notjs") || contains(type, "glsl");
}

bool is_code_type(std::string_view type) {
  constexpr std::array<std::string_view, 5> words{"module", "javascript", "typescript", "babel",
                                                  "jsx"};
  return type.empty() ||
         std::ranges::any_of(words, [&](auto word) { return contains(type, word); });
}

// By name, unless that has the stage's word for another reason, as `blurVert` may, and the text
// plainly says otherwise.
std::optional<Stage> stage_of_labelled(std::string_view label, const StageSigns& signs) {
  const auto word = find_stage_word(label);
  if (!word) return std::nullopt;
  return word->is_plain ? word->stage : signs.stage().value_or(word->stage);
}

// `sky.vert.js`, or `sky_vertex.glsl.js`, or `water/fragment.ts`.
std::optional<Stage> stage_of_module(std::string_view path) {
  const std::string stem(path.substr(0, path.rfind('.')));
  const auto named = stage_in_name(stem) ? stage_in_name(stem)->stage : std::optional<Stage>();
  if (named) return named;
  const auto word = find_stage_word(file_name(stem));
  return word && word->is_plain ? std::optional(word->stage) : std::nullopt;
}

class Unpacker {
 public:
  Unpacker(const std::string& path, std::string_view text, const SearchOptions& options,
           Modules& modules)
      : options_(options),
        modules_(modules),
        evaluator_(modules),
        file_(std::make_shared<const SourceFile>(path, text)),
        container_(std::make_shared<Container>(Container{file_})) {}

  Contents unpack() {
    const std::string& path = file_->path();
    const std::unique_ptr<Script> script = is_script(path) ? scan_script(file_) : scan_page();
    const bool declares_shaders = !contents_.shaders.empty();
    if (options_.takes_strings || is_shader_module(path)) add_strings(*script);
    if (contents_.shaders.empty()) return std::move(contents_);

    append(container_->imports, imports_of(*script));
    container_->files_read.insert(container_->files_read.end(), evaluator_.imported_files().begin(),
                                  evaluator_.imported_files().end());
    container_->shows_whole_host = container_->imports.empty() &&
                                   (declares_shaders || calls_shader_source(*script)) &&
                                   !may_complete_shaders(*script);
    std::vector<ShaderGroup> groups;
    groups.reserve(groups_.size());
    for (auto& [opener, group] : groups_) groups.push_back(std::move(group));
    contents_.programs = pair_up(contents_.shaders, scopes_, groups);
    make_labels_distinct();
    return std::move(contents_);
  }

 private:
  FileRange range_of(std::string_view part) const { return {file_, file_->range_of(part)}; }

  void report(const FileRange& place, std::string_view reason, std::string_view help) {
    Diagnostic& problem = contents_.unchecked.emplace_back(describe(
        Problem::not_checked, "", fmt::format("not checked: {}", reason), std::string(help)));
    problem.position = place.position();
  }

  // It takes the shaders that are elements, and gives the code of the other scripts.
  std::unique_ptr<Script> scan_page() {
    const std::string_view page = file_->text();
    const Markup markup = is_page(file_->path()) ? Markup::html : Markup::component;
    std::vector<ByteRange> code;
    std::uint32_t markup_start = 0;
    for_each_script(page, markup, [&](const ScriptElement& element) {
      const std::string type = lower_case(element.type);
      const ByteRange range = file_->range_of(element.text);
      if (markup == Markup::component) look_at_markup({markup_start, range.begin});
      markup_start = range.end;
      if (is_shader_type(type) || !is_code_type(type)) return add_element(element, type);
      code.push_back(range);
      if (!element.source.empty()) container_->imports.push_back(element.source);
    });
    if (markup == Markup::component) look_at_markup({markup_start, file_->range_of(page).end});
    return std::make_unique<Script>(file_, code, Jsx::on);
  }

  void look_at_markup(ByteRange range) {
    const std::string_view markup = file_->text(range);
    const std::size_t at = markup.find("void main");
    if (at == markup.npos || !looks_like_glsl(markup) || !contains(markup.substr(0, at), "`")) {
      return;
    }
    report(range_of(markup.substr(at, 4)), "this shader stands in the component's markup",
           "move it to a constant in the <script>");
  }

  void add_element(const ScriptElement& element, std::string_view type) {
    const bool is_declared = is_shader_type(type);
    if (!is_declared && !options_.takes_strings) return;
    FileRange range = range_of(element.text);
    const bool has_source = is_declared && options_.takes_strings && !element.source.empty();
    if (has_source && trim_start(element.text).empty()) {
      const Modules::Module* module = modules_.find("./" + element.source + "?raw", file_->path());
      if (!module) {
        return report(range, fmt::format("there is no file `{}` beside the page", element.source),
                      "");
      }
      range = {module->file, module->file->range_of(module->file->text())};
      container_->files_read.push_back(module->file->path());
    }
    // A page whose #version stands below the tag works only if it trims the text, so assume it
    // does.
    range.bytes.begin += static_cast<std::uint32_t>(leading_blanks(range.file->text(range.bytes)));
    Embedding embedding{
        .kind = Embedding::Kind::declared, .text = MappedText(range), .home = range};
    const std::string code = without_comments(embedding.text.text());
    const auto entry = find_entry_point(code);
    if (code.empty() || (!is_declared && (!entry || has_quotes(code)))) return;
    std::optional<Stage> stage = stage_told_by(type);
    if (!stage) stage = stage_of_labelled(element.id, stage_signs_in(code));
    if (!stage && !entry && !options_.stage) {
      return report(range, "it has no stage and no `main`", "name its stage in its `id`");
    }
    add(element.id, stage, std::move(embedding), code, UINT32_MAX);
  }

  void add_strings(Script& script) {
    const bool is_module = is_shader_module(file_->path());
    std::vector<ShaderString> strings = find_shader_strings(script, evaluator_, is_module);
    std::map<std::optional<TokenId>, int> group_sizes;
    for (const ShaderString& string : strings) ++group_sizes[string.sites[0].group];
    for (ShaderString& string : strings) {
      const std::string code = without_comments(string.value.text.text());
      const StageSigns signs = stage_signs_in(code);
      std::optional<Stage> stage;
      for (const Site& site : string.sites) {
        if (!stage) stage = stage_of_labelled(site.name, signs);
      }
      const bool has_partner = string.sites[0].group && group_sizes[string.sites[0].group] == 2;
      const bool is_known_as_glsl =
          stage || looks_like_glsl(code) || (has_partner && !has_quotes(code));
      if (!is_known_as_glsl && has_quotes(code)) continue;
      Embedding embedding{
          .kind = is_module ? Embedding::Kind::declared : Embedding::Kind::string,
          .text = std::move(string.value.text),
          .home = string.home,
          .is_piece = string.is_piece || (signs.of_vertex && signs.of_fragment && !stage)};
      if (!embedding.text.holes().empty()) {
        fill_holes(embedding);
      } else if (const auto reason = reason_to_doubt(string, code, script, is_known_as_glsl)) {
        embedding.doubt = {string.home, std::string(*reason), std::string(advice_to_exclude)};
      }
      note_groups(script, string);
      add(string.sites[0].name, stage, std::move(embedding), code,
          script.tokens()[string.first].parent);
    }
    if (!script.spend()) {
      report({file_, {}}, "the file has too many shaders, or too much that they depend on",
             advice_to_exclude);
      // What was not followed may have completed them.
      for (const InlineShader& shader : contents_.shaders) shader.embedding->is_piece = true;
    } else if (contents_.shaders.empty() && !script.tokens().is_well_formed() &&
               may_hold_shader(file_->text()) && looks_like_glsl(file_->text())) {
      report({file_, {}}, "it may hold a shader, but cannot be read as JavaScript",
             advice_to_exclude);
    }
  }

  static std::optional<std::string_view> reason_to_doubt(const ShaderString& string,
                                                         std::string_view code,
                                                         const Script& script,
                                                         bool is_known_as_glsl) {
    const bool is_named_as_whole = std::ranges::any_of(string.sites, [](const Site& site) {
      const auto word = find_stage_word(site.name);
      return word && word->is_plain;
    });
    if (!script.tokens().is_well_formed()) return "the file around it is not valid JavaScript";
    if (!is_known_as_glsl || (has_quotes(code) && !is_named_as_whole)) return "it may not be GLSL";
    if (string.entry && !string.entry->is_closed && (string.is_piece || !is_named_as_whole)) {
      return "its `main` has no closing brace, so it seems to be a piece of a shader";
    }
    return std::nullopt;
  }

  void note_groups(Script& script, const ShaderString& string) {
    const Tokens& t = script.tokens();
    for (const Site& site : string.sites) {
      if (!site.group) continue;
      ShaderGroup& group = groups_[*site.group];
      const std::size_t index = contents_.shaders.size();
      if (group.shaders.empty() || group.shaders.back() != index) group.shaders.push_back(index);
      if (group.material) continue;
      group.material =
          std::make_shared<const Material>(material_at(script, evaluator_, *site.group));
      std::set<Stage> stages;
      for (TokenId at = *site.group + 1; at < t[*site.group].partner && script.spend();
           at = t.after(at)) {
        if (const auto stage = stage_told_by(script.key_text(at).substr(0, 64))) {
          stages.insert(*stage);
        }
      }
      group.has_key_for_each_stage = stages.size() == 2 && !site.name.empty();
    }
  }

  void add(std::string_view label, std::optional<Stage> stage, Embedding embedding,
           std::string_view code, std::uint32_t scope) {
    if (!stage) stage = options_.stage;
    const auto by_file = stage ? std::nullopt : stage_of_module(file_->path());
    embedding.may_be_included = !stage && !by_file && is_shader_module(file_->path());
    if (!stage && by_file > Stage::fragment) stage = by_file;
    if (!stage) stage = stage_signs_in(code).stage();
    if (!stage) stage = by_file;
    embedding.stage_is_guess = !stage;
    embedding.container = container_;
    contents_.shaders.push_back({std::string(label), stage.value_or(Stage::fragment),
                                 std::make_shared<Embedding>(std::move(embedding))});
    scopes_.push_back(scope);
  }

  // Outputs are named by them.
  void make_labels_distinct() {
    if (contents_.shaders.size() == 1) return;
    std::set<std::string> taken{""};
    for (std::size_t i = 0; i < contents_.shaders.size(); ++i) {
      std::string& label = contents_.shaders[i].label;
      if (!taken.insert(label).second) {
        label += fmt::format("{}{}", label.empty() ? "" : "-", i + 1);
      }
    }
  }

  const SearchOptions& options_;
  Modules& modules_;
  Evaluator evaluator_;
  std::shared_ptr<const SourceFile> file_;
  std::shared_ptr<Container> container_;
  Contents contents_;
  std::vector<std::uint32_t> scopes_;  // of each shader
  std::map<TokenId, ShaderGroup> groups_;
};

// Quicker than finding the elements, which most pages then need not have.
bool may_have_shader_elements(std::string_view page) {
  constexpr std::string_view opening = "<script";
  for (std::size_t at = 0; at + opening.size() < page.size(); ++at) {
    if (page[at] != '<' || !has_suffix(page.substr(at, opening.size()), opening)) continue;
    const std::size_t end = std::min(page.find("</", at), page.size());
    const std::string element = lower_case(page.substr(at, end - at));
    if (is_shader_type(element) || contains(element, "&#")) return true;
    at = end;
  }
  return false;
}

// In either byte order.
bool may_hold_wide_shader(std::string_view text) {
  using namespace std::string_view_literals;
  return contains(text, "v\0o\0i\0d\0 \0m\0a\0i\0n"sv);
}

}  // namespace

bool is_page(std::string_view path) {
  return has_suffix(path, ".html") || has_suffix(path, ".htm");
}

bool is_shader_module(std::string_view path) {
  constexpr std::array<std::string_view, 3> suffixes{".glsl.js", ".glsl.mjs", ".glsl.ts"};
  return has_any_suffix(path, suffixes);
}

bool is_container(std::string_view path) {
  return is_script(path) || is_page(path) || is_component(path);
}

Contents shaders_in(const std::string& path, std::string_view text, const SearchOptions& options,
                    Modules& modules) {
  const bool may_declare = is_page(path) || is_shader_module(path);
  if (is_utf16(text) && (may_declare || may_hold_wide_shader(text))) {
    refuse_utf16(Problem::not_checked, path, text);
  }
  if (!is_shader_module(path) && !may_hold_shader(text) &&
      !(is_page(path) && may_have_shader_elements(text))) {
    return {};
  }
  modules.forget_if_large();
  return Unpacker(path, text, options, modules).unpack();
}

InlineShader as_inline_shader(const std::string& path, std::string_view text,
                              std::optional<Stage> stage) {
  const auto file = std::make_shared<const SourceFile>(path, text);
  const FileRange whole{file, file->range_of(file->text())};
  if (!stage) stage = stage_signs_in(without_comments(text)).stage();
  return {.stage = stage.value_or(Stage::fragment),
          .embedding = std::make_shared<Embedding>(
              Embedding{.kind = Embedding::Kind::file,
                        .container = std::make_shared<Container>(Container{file}),
                        .text = MappedText(whole),
                        .home = whole,
                        .stage_is_guess = !stage})};
}

Embedding chunk_in(const std::string& path, const Files& files) {
  const auto file = std::make_shared<const SourceFile>(path, FileReader().read(files, path));
  refuse_utf16(Problem::not_checked, path, file->text());
  Modules modules(files);
  Evaluator evaluator(modules);
  const std::optional<StringValue> string = text_of_module(*scan_script(file), evaluator);
  if (!string) {
    fail(Problem::not_checked, path, "the module has no template string",
         "write its shader between backticks, or add it to `exclude` in esslc.toml");
  }
  const std::set<std::string>& read = evaluator.imported_files();
  Embedding chunk{.container = std::make_shared<Container>(
                      Container{.file = file, .files_read = {read.begin(), read.end()}})};
  const MappedText& text = string->text;
  if (text.size() != 0) {
    const FileRange start = text.origin_of({0, 1});
    if (start.file == file) chunk.text.append(std::string(start.position().line - 1, '\n'), start);
  }
  // A hole stays as it is written, and is an error at its place if it matters.
  std::uint32_t copied = 0;
  for (const auto& [offset, expression] : text.holes()) {
    chunk.text.append(text, {std::exchange(copied, offset), offset});
    chunk.text.append(expression);
  }
  chunk.text.append(text, {copied, text.size()});
  return chunk;
}

}  // namespace esslc::project
