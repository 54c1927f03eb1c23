#include "translator/project/config/config_files.h"

#include <algorithm>
#include <array>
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

namespace esslc::project {
namespace {

constexpr std::int64_t format_version = 1;
constexpr std::int64_t largest_limit = 1 << 30;
constexpr std::size_t longest_excerpt = 160;
constexpr std::ptrdiff_t most_dots = 20000;  // toml++ recurses once for each dot in a key

struct LimitName {
  std::string_view name;
  int Limits::* member;
};

constexpr auto limit_names = std::to_array<LimitName>({
    {"MAX_VERTEX_ATTRIBS", &Limits::max_vertex_attribs},
    {"MAX_VERTEX_UNIFORM_VECTORS", &Limits::max_vertex_uniform_vectors},
    {"MAX_FRAGMENT_UNIFORM_VECTORS", &Limits::max_fragment_uniform_vectors},
    {"MAX_VARYING_VECTORS", &Limits::max_varying_vectors},
    {"MAX_VERTEX_OUTPUT_VECTORS", &Limits::max_vertex_output_vectors},
    {"MAX_FRAGMENT_INPUT_VECTORS", &Limits::max_fragment_input_vectors},
    {"MAX_VERTEX_TEXTURE_IMAGE_UNITS", &Limits::max_vertex_texture_image_units},
    {"MAX_TEXTURE_IMAGE_UNITS", &Limits::max_texture_image_units},
    {"MAX_COMBINED_TEXTURE_IMAGE_UNITS", &Limits::max_combined_texture_image_units},
    {"MAX_DRAW_BUFFERS", &Limits::max_draw_buffers},
    {"MAX_DUAL_SOURCE_DRAW_BUFFERS", &Limits::max_dual_source_draw_buffers},
    {"MAX_VERTEX_UNIFORM_BLOCKS", &Limits::max_vertex_uniform_blocks},
    {"MAX_FRAGMENT_UNIFORM_BLOCKS", &Limits::max_fragment_uniform_blocks},
    {"MAX_UNIFORM_BLOCK_SIZE", &Limits::max_uniform_block_size},
    {"MIN_PROGRAM_TEXEL_OFFSET", &Limits::min_program_texel_offset},
    {"MAX_PROGRAM_TEXEL_OFFSET", &Limits::max_program_texel_offset},
    {"MAX_CLIP_DISTANCES", &Limits::max_clip_distances},
    {"MAX_CULL_DISTANCES", &Limits::max_cull_distances},
    {"MAX_COMBINED_CLIP_AND_CULL_DISTANCES", &Limits::max_combined_clip_and_cull_distances},
    {"MAX_VIEWS", &Limits::max_views},
    {"MAX_SAMPLES", &Limits::max_samples},
});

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
  Reader(const Files& files, const std::string& path)
      : files_(files), path_(path), text_(files.read(path)) {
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
    std::vector<Key> keys = layer_keys(project.layer);
    keys.push_back({"exclude", each([&](Value v) { project.excluded.emplace_back(text_of(v)); })});
    keys.push_back({"override", each([&](Value v) { project.overrides.push_back(override(v)); })});
    keys.push_back({"program", each([&](Value v) { project.programs.push_back(program(v)); })});
    read_table(root_, keys);
    return project;
  }

  Limits limits() const {
    if (root_.empty()) fail(Problem::bad_configuration, path_, "the file sets no limit");
    return limits_in(root_);
  }

 private:
  static void require_known_version(Value value) {
    const std::int64_t version = expect<std::int64_t>(value, "a whole number").get();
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
    const std::string path = files_.join(folder_of(path_), text_of(value));
    const auto status = files_.status(path);
    if (status && status->kind == kind) {
      return kind == FileKind::folder ? files_.tidy_folder(path) : path;
    }
    fail_usage(
        fmt::format("there is no {} `{}`", kind == FileKind::folder ? "folder" : "file", path),
        contains(path, "\\") ? "separate folders with `/`" : "");
  }

  std::vector<Key> layer_keys(Layer& layer) const {
    const auto preludes = [this, &layer](std::optional<Stage> stage) {
      return each([this, &layer, stage](Value v) {
        layer.preludes.push_back({existing_path(v, FileKind::regular), stage});
      });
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
        {"defines", [&](Value v) { read_defines(v, layer); }},
        {"variants", [&](Value v) { read_axes(v, layer); }},
        {"warnings-as-errors", [&](Value v) { layer.warnings_as_errors = flag_of(v); }},
        {"silence",
         each([&](Value v) { layer.silenced_warnings.push_back(parse_warning_code(text_of(v))); })},
    };
  }

  void read_defines(Value table, Layer& layer) const {
    for_each_entry(table, [&](const toml::key& name, Value value) {
      layer.macros.push_back(make_macro(name.str(), macro_value(value)));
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
    std::vector<Key> keys = layer_keys(result.layer);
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
        if (text_of(v).starts_with('!')) fail_usage("a [[program]] takes no `!` patterns");
        if (!Glob::has_wildcards(text_of(v))) existing_path(v, FileKind::regular);
        std::ignore = Glob(patterns.emplace_back(text_of(v)));
      });
    };
    read_table(table, {{"vertex", add_to(rule.vertex)}, {"fragment", add_to(rule.fragment)}});
    if (rule.vertex.empty() || rule.fragment.empty()) {
      fail_usage("a [[program]] needs `vertex` and `fragment`");
    }
    return rule;
  }

  LimitsChoice limits_choice(Value value) const {
    if (value.is_table()) return {.limits = limits_in(value)};
    return parse_limits(files_, text_of(value), folder_of(path_));
  }

  Limits limits_in(Value table) const {
    constexpr std::array<std::string_view, 3> base_names{"desktop", "webgl1", "webgl2"};
    constexpr std::array bases{Limits(), Limits::webgl1_minimum(), Limits::webgl2_minimum()};
    Limits limits;
    std::vector<std::pair<int Limits::*, int>> given;
    std::vector<Key> keys{
        {"base", [&](Value v) { limits = bases[choose("base", text_of(v), base_names)]; }}};
    for (const LimitName& limit : limit_names) {
      keys.push_back(
          {limit.name, [&](Value v) { given.emplace_back(limit.member, bound(limit, v)); }});
    }
    read_table(table, keys);
    for (const auto& [member, value] : given) limits.*member = value;
    return limits;
  }

  static int bound(const LimitName& limit, Value value) {
    const std::int64_t number = expect<std::int64_t>(value, "a whole number").get();
    const std::int64_t least = limit.name.starts_with("MIN") ? -largest_limit : 0;
    if (number < least || number > least + largest_limit) {
      fail_usage(fmt::format("{} must be from {} to {}", limit.name, least, least + largest_limit));
    }
    return static_cast<int>(number);
  }

  const Files& files_;
  std::string path_;
  std::string text_;
  std::vector<std::string_view> lines_;
  toml::table root_;
};

}  // namespace

ProjectFile read_project_file(const Files& files, const std::string& path) {
  return Reader(files, path).project();
}

Limits read_limits_file(const Files& files, const std::string& path) {
  return Reader(files, path).limits();
}

}  // namespace esslc::project
