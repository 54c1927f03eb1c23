#include "translator/project/config/config_files.h"

#include <algorithm>
#include <functional>
#include <tuple>

// toml++ 3.3 asserts on some mistakes, such as a lone `[`, that it would otherwise go on to report.
#include <toml++/impl/preprocessor.h>
#undef TOML_ASSERT_ASSUME
#define TOML_ASSERT_ASSUME(condition) static_assert(true)
#include <toml++/toml.h>

#include "translator/base/format.h"
#include "translator/project/base/files.h"
#include "translator/project/base/paths.h"
#include "translator/project/base/problem.h"
#include "translator/project/base/text.h"
#include "translator/project/config/limit_names.h"

namespace esslc::project {
namespace {

constexpr std::int64_t format_version = 1;
constexpr std::size_t longest_excerpt = 160;
constexpr std::ptrdiff_t most_dots = 20000;  // toml++ recurses once for each dot in a key

using Value = const toml::node&;

// A key that a table may have, and what to do with its value.
struct Key {
  std::string_view name;
  std::function<void(Value)> read;
};

template <typename T>
const auto& expect(Value value, std::string_view what) {
  const auto* typed = value.as<T>();
  if (!typed) {
    fail_usage(fmt::format("expected {}{}", what, value.is_string() ? ", not a string" : ""));
  }
  return *typed;
}

const std::string& text_of(Value value) { return expect<std::string>(value, "a string").get(); }

std::int64_t number_of(Value value) { return expect<std::int64_t>(value, "a whole number").get(); }

bool flag_of(Value value) { return expect<bool>(value, "true or false").get(); }

// true defines a macro as 1, and false leaves it undefined.
std::optional<std::string> macro_value(Value value) {
  if (const auto* flag = value.as_boolean()) {
    return flag->get() ? std::optional<std::string>("1") : std::nullopt;
  }
  if (const auto* integer = value.as_integer()) return std::to_string(integer->get());
  if (const auto* real = value.as_floating_point()) {
    const std::string digits = fmt::format("{}", real->get());
    return contains(digits, ".") || contains(digits, "e") ? digits : digits + ".0";
  }
  return expect<std::string>(value, "a string, a number, true or false").get();
}

std::vector<std::string_view> lines_of(std::string_view text) {
  text = without_byte_order_mark(text);
  std::vector<std::string_view> lines;
  while (!text.empty()) lines.push_back(trim_end(take_until(text, '\n')));
  return lines;
}

// Reads one TOML file, and gives each mistake in it a position.
class Reader {
 public:
  Reader(const Files& files, const std::string& path) : Reader(&files, path, files.read(path)) {}

  // Without `files`, it is a built-in preset.
  Reader(const Files* files, const std::string& path, std::string text)
      : files_(files), path_(path), text_(std::move(text)) {
    refuse_utf16(Problem::bad_configuration, path, text_);
    if (!contains(text_, "\n")) std::ranges::replace(text_, '\r', '\n');
    if (std::ranges::count(text_, '.') > most_dots) {
      fail(Problem::bad_configuration, path,
           fmt::format("the file has more than {} dots", most_dots), "list files with globs");
    }
    lines_ = lines_of(text_);
    try {
      root_ = toml::parse(text_);
    } catch (const toml::parse_error& error) {
      at(error.source(), [&] {
        fail_usage(fmt::format("not TOML: {}", error.description()),
                   contains(error.description(), "\\u00A0") ? "that is a no-break space" : "");
      });
    }
    // Before the other keys, which a later version may have changed.
    if (const toml::node* version = root_.get("version")) {
      at(version->source(), [&] { require_known_version(*version); });
      root_.erase("version");
    }
  }

  ProjectFile project() const {
    ProjectFile project{.path = path_};
    std::vector<Key> keys = own_keys(project.layer);
    keys.push_back({"exclude", each([&](Value v) { project.excluded.emplace_back(text_of(v)); })});
    keys.push_back({"override", each([&](Value v) { project.overrides.push_back(override(v)); })});
    keys.push_back({"program", each([&](Value v) { project.programs.push_back(program(v)); })});
    read_table(root_, keys);
    return project;
  }

  Preset preset(std::string_view name) const {
    Preset preset{.name = std::string(name)};
    std::vector<Key> keys = layer_keys(preset.layer);
    append(keys, {
                     {"form", each([&](Value v) { preset.forms.push_back(form(v)); })},
                     {"optional", [&](Value v) { preset.optional_names = texts_of(v); }},
                     {"chunk-variables", [&](Value v) { preset.chunk_variables = texts_of(v); }},
                     {"imports", [&](Value v) { preset.imports = texts_of(v); }},
                     {"global", [&](Value v) { preset.global = text_of(v); }},
                     {"package", [&](Value v) { preset.package = text_of(v); }},
                     {"package-include-folders",
                      [&](Value v) { preset.package_include_folders = texts_of(v); }},
                     {"version-macro",
                      [&](Value v) { preset.version_macro = make_macro(text_of(v), {}).name; }},
                 });
    read_table(root_, keys);
    if (!files_) return preset;
    preset.sources.push_back(path_);
    for (const Form& form : preset.forms) {
      for (const Prelude& prelude : form.layer.preludes) preset.sources.push_back(prelude.path);
    }
    return preset;
  }

  Limits limits() const {
    if (root_.empty()) fail(Problem::bad_configuration, path_, "the file sets no limit");
    return limits_in(root_);
  }

 private:
  static void require_known_version(Value value) {
    const std::int64_t version = number_of(value);
    if (version == format_version) return;
    fail_usage(fmt::format("the file has format version {}, and this esslc reads version {}",
                           version, format_version),
               version > format_version ? "install a newer esslc" : "");
  }

  Position position_of(const toml::source_region& region) const {
    Position position{.file = path_, .line = region.begin.line, .column = region.begin.column};
    if (region.end.line == position.line) position.length = region.end.column - position.column;
    const std::size_t index = std::max(position.line, 1U) - 1;
    const std::string_view line = index < lines_.size() ? lines_[index] : "";
    if (line.size() <= longest_excerpt) {
      position.excerpt = line;
      position.excerpt_column = position.column;
    }
    return position;
  }

  // Blames `region` for a failure in `action` that has no place yet.
  void at(const toml::source_region& region, const std::function<void()>& action) const {
    try {
      action();
    } catch (Failure& failure) {
      blame(failure, position_of(region));
      throw;
    }
  }

  // Where a list is expected, one item will do.
  std::function<void(Value)> each(std::function<void(Value)> read) const {
    return [this, read = std::move(read)](Value value) {
      const toml::array* list = value.as_array();
      if (!list) return read(value);
      for (Value item : *list) at(item.source(), [&] { read(item); });
    };
  }

  std::vector<std::string> texts_of(Value value) const {
    std::vector<std::string> texts;
    each([&](Value item) { texts.push_back(text_of(item)); })(value);
    return texts;
  }

  // In the order in which they were written.
  void for_each_entry(Value table, const std::function<void(const toml::key&, Value)>& read) const {
    std::vector<std::pair<const toml::key*, const toml::node*>> entries;
    for (const auto& [key, value] : expect<toml::table>(table, "a table")) {
      entries.emplace_back(&key, &value);
    }
    std::ranges::sort(entries, std::less(), [](const auto& e) { return e.first->source().begin; });
    for (const auto& entry : entries) {
      at(entry.second->source(), [&] { read(*entry.first, *entry.second); });
    }
  }

  void read_table(Value table, const std::vector<Key>& keys) const {
    std::vector<std::string_view> names(keys.size());
    std::ranges::transform(keys, names.begin(), &Key::name);
    for_each_entry(table, [&](const toml::key& key, Value value) {
      std::size_t index = 0;
      at(key.source(), [&] { index = choose("key", key.str(), names); });
      keys[index].read(value);
    });
  }

  std::string existing_path(Value value, FileKind kind) const {
    const std::string path = files_->join(folder_of(path_), text_of(value));
    const auto status = files_->status(path);
    if (status && status->kind == kind) {
      return kind == FileKind::folder ? files_->tidy_folder(path) : path;
    }
    fail_usage(
        fmt::format("there is no {} `{}`", kind == FileKind::folder ? "folder" : "file", path),
        contains(path, "\\") ? "separate folders with `/`" : "");
  }

  Prelude prelude(Value value, std::optional<Stage> stage) const {
    if (value.is_table()) {
      Prelude prelude{fmt::format("<{}, line {}>", file_name(path_), value.source().begin.line),
                      stage, ""};
      read_table(value, {{"text", [&](Value v) { prelude.text = text_of(v); }}});
      return prelude;
    }
    if (files_) return {existing_path(value, FileKind::regular), stage};
    return {fmt::format("<{}>", text_of(value)), stage,
            std::string(built_in_file(text_of(value)).value())};
  }

  Form form(Value table) const {
    Form form;
    std::vector<Key> keys = layer_keys(form.layer);
    append(keys, {
                     {"remove", [&](Value v) { form.removed = texts_of(v); }},
                     {"help", [&](Value v) { form.help = text_of(v); }},
                     {"material", [&](Value v) { form.material = text_of(v); }},
                     {"glsl-version", [&](Value v) { form.glsl_version = text_of(v); }},
                     {"if-fragment-has", [&](Value v) { form.if_fragment_has = text_of(v); }},
                     {"unless-has", [&](Value v) { form.unless_has = text_of(v); }},
                     {"before-version", [&](Value v) { form.before_version = number_of(v); }},
                 });
    read_table(table, keys);
    return form;
  }

  // With those that a preset cannot have.
  std::vector<Key> own_keys(Layer& layer) const {
    std::vector<Key> keys = layer_keys(layer);
    keys.push_back({"preset", [&](Value v) {
                      layer.preset = parse_preset(*files_, text_of(v), folder_of(path_));
                    }});
    keys.push_back({"variants", [&](Value v) { read_axes(v, layer); }});
    return keys;
  }

  std::vector<Key> layer_keys(Layer& layer) const {
    const auto preludes = [this, &layer](std::optional<Stage> stage) {
      return each([this, &layer, stage](Value v) { layer.preludes.push_back(prelude(v, stage)); });
    };
    return {
        {"profile", [&](Value v) { layer.profile = parse_profile(text_of(v)); }},
        {"api", [&](Value v) { layer.api = parse_api(text_of(v)); }},
        {"extensions", [&](Value v) { layer.extensions = parse_extensions(texts_of(v)); }},
        {"limits", [&](Value v) { layer.limits = limits_choice(v); }},
        {"include-folders", each([&](Value v) {
           layer.include_folders.push_back(existing_path(v, FileKind::folder));
         })},
        {"include-suffixes", [&](Value v) { layer.include_suffixes = texts_of(v); }},
        {"include-once", [&](Value v) { layer.include_once = flag_of(v); }},
        {"preludes", preludes(std::nullopt)},
        {"vertex-preludes", preludes(Stage::vertex)},
        {"fragment-preludes", preludes(Stage::fragment)},
        {"defines", [&](Value v) { read_defines(v, layer.macros); }},
        {"vertex-defines", [&](Value v) { read_defines(v, layer.vertex_macros); }},
        {"fragment-defines", [&](Value v) { read_defines(v, layer.fragment_macros); }},
        {"attributes", [&](Value v) { read_attributes(v, layer.attribute_locations); }},
        {"warnings-as-errors", [&](Value v) { layer.warnings_as_errors = flag_of(v); }},
        {"silence",
         each([&](Value v) { layer.silenced_warnings.push_back(parse_warning_code(text_of(v))); })},
    };
  }

  void read_defines(Value table, std::vector<MacroOption>& macros) const {
    for_each_entry(table, [&](const toml::key& name, Value value) {
      macros.push_back(make_macro(name.str(), macro_value(value)));
    });
  }

  void read_attributes(Value table, std::vector<AttributeLocation>& locations) const {
    for_each_entry(table, [&](const toml::key& name, Value value) {
      locations.push_back(make_attribute_location(name.str(), number_of(value)));
    });
  }

  void read_axes(Value table, Layer& layer) const {
    for_each_entry(table, [&](const toml::key& name, Value list) {
      std::vector<std::optional<std::string>> values;
      each([&](Value value) { values.push_back(macro_value(value)); })(list);
      layer.axes.push_back(make_axis(name.str(), std::move(values)));
      std::ignore = Variants(layer.axes);  // to meet the limit at the axis that passes it
    });
  }

  Override override(Value table) const {
    Override result{.position = position_of(table.source())};
    std::vector<Key> keys = own_keys(result.layer);
    keys.push_back({"files", each([&](Value v) { result.files.emplace_back(text_of(v)); })});
    keys.push_back({"stage", [&](Value v) { result.layer.stage = parse_stage(text_of(v)); }});
    read_table(table, keys);
    if (result.files.empty()) fail_usage("an [[override]] needs `files`");
    return result;
  }

  ProgramRule program(Value table) const {
    ProgramRule rule{.position = position_of(table.source())};
    const auto add_to = [this](std::vector<std::string>& patterns) {
      return each([this, &patterns](Value v) {
        if (!Glob::is_pattern(text_of(v))) existing_path(v, FileKind::regular);
        std::ignore = Glob(patterns.emplace_back(text_of(v)));
      });
    };
    read_table(table, {{"vertex", add_to(rule.vertex)},
                       {"fragment", add_to(rule.fragment)},
                       {"both", add_to(rule.both)}});
    if (rule.vertex.empty() != rule.fragment.empty() || rule.vertex.empty() == rule.both.empty()) {
      fail_usage("a [[program]] needs `vertex` and `fragment`, or else `both`");
    }
    return rule;
  }

  LimitsChoice limits_choice(Value value) const {
    if (value.is_table()) return {.limits = limits_in(value)};
    return parse_limits(*files_, text_of(value), folder_of(path_));
  }

  Limits limits_in(Value table) const {
    Limits limits;
    for_each_entry(table, [&](const toml::key& key, Value value) {
      if (key.str() == "base") limits = parse_base_limits(text_of(value));
    });
    std::vector<Key> keys{{"base", [](Value) {}}};
    for (const std::string_view name : limit_names()) {
      keys.push_back({name, [&limits, name](Value v) { set_limit(limits, name, number_of(v)); }});
    }
    read_table(table, keys);
    return limits;
  }

  const Files* files_;
  std::string path_;
  std::string text_;
  std::vector<std::string_view> lines_;
  toml::table root_;
};

}  // namespace

ProjectFile read_project_file(const Files& files, const std::string& path) {
  return Reader(files, path).project();
}

Preset read_preset_file(const Files& files, const std::string& path) {
  return Reader(files, path).preset(path);
}

Preset read_built_in_preset(std::string_view name) {
  const std::string path = fmt::format("{}.toml", name);
  return Reader(nullptr, path, std::string(built_in_file(path).value())).preset(name);
}

Limits read_limits_file(const Files& files, const std::string& path) {
  return Reader(files, path).limits();
}

}  // namespace esslc::project
