#include "translator/tools/cli/request.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <functional>
#include <iterator>
#include <map>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include <esslc/compiler.h>

#include "translator/base/format.h"
#include "translator/project/base/problem.h"
#include "translator/project/base/text.h"
#include "translator/project/config/presets.h"
#include "translator/tools/cli/help.h"
#include "translator/tools/cli/idle_options.h"
#include "translator/tools/cli/platform/platform.h"
#include "translator/tools/cli/streams.h"

namespace esslc::cli {
namespace {

using namespace project;

// In the order of their enums.
constexpr std::array<std::string_view, 5> command_names{"check", "translate", "preprocess",
                                                        "reflect", "bundle"};
constexpr std::array<std::string_view, 4> format_names{"text", "json", "sarif", "github"};
constexpr std::array<std::string_view, 3> colour_names{"auto", "always", "never"};

constexpr std::uint32_t most_threads = 1024;
constexpr std::uint32_t largest_binding = 65535;

constexpr const char* translation_group = "Translation";
constexpr const char* bindings_group = "Bindings in SPIR-V, HLSL, MSL and WGSL";

using Word = const std::string&;

std::uint32_t parse_number(Word word, std::uint32_t largest) {
  std::uint32_t number = 0;
  const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), number);
  if (error == std::errc() && end == word.data() + word.size() && number <= largest) return number;
  fail_usage(fmt::format("`{}` is not a number from 0 to {}", word, largest));
}

std::string nonempty(std::string path) {
  if (path.empty()) fail_usage("a path cannot be empty");
  return path;
}

std::string identifier(std::string word) {
  if (!is_identifier(word)) fail_usage(fmt::format("`{}` is not an identifier", word));
  return word;
}

// NAME or NAME=VALUE
MacroOption parse_define(std::string_view word) {
  const bool has_value = contains(word, "=");
  const std::string_view name = take_until(word, '=');
  return make_macro(name, std::string(has_value ? word : "1"));
}

// NAME or NAME=VALUE,VALUE,...
Axis parse_axis(std::string_view word) {
  if (!contains(word, "=")) return make_axis(word, {std::nullopt, "1"});
  const std::string_view name = take_until(word, '=');
  const auto values = word.empty() ? std::vector<std::string>() : split_list(word);
  return make_axis(name, {values.begin(), values.end()});
}

// NAME=LOCATION
AttributeLocation parse_attribute(std::string_view word) {
  if (!contains(word, "=")) fail_usage(fmt::format("`{}` is not NAME=LOCATION", word));
  const std::string_view name = take_until(word, '=');
  return make_attribute_location(name, parse_number(std::string(word), largest_binding));
}

// Declaring every option to CLI11 takes several times as long as translating a small shader. So
// this declares those that the arguments mention, or all of them when it has no arguments.
class Parser {
 public:
  Parser(Command command, std::span<const std::string> arguments, const Files& files)
      : files_(files),
        request_{.order = {.command = command}},
        arguments_(arguments.rbegin(), arguments.rend()) {
    app_.allow_extras();
    if (command == Command::bundle) {
      declare_bundling();
    } else {
      declare_judging();
      declare_preprocessing();
    }
    if (command == Command::translate || command == Command::reflect) declare_translating();
    if (command != Command::check) declare_outputs();
    declare_reporting();
  }

  std::optional<Request> parse() {
    try {
      app_.parse(arguments_);
    } catch (const CLI::CallForHelp&) {
      Parser(order_.command, {}, files_).print_help();
      return std::nullopt;
    } catch (const CLI::ParseError& error) {
      fail_usage(error.what());
    }
    take_paths();
    complete_order();
    require_coherence();
    std::ranges::move(idle_options(request_, files_), std::back_inserter(order_.warnings));
    return std::move(request_);
  }

 private:
  bool is_wanted(std::string_view names) const {
    while (!names.empty()) {
      const std::string_view name = take_until(names, ',');
      if (std::ranges::any_of(arguments_, [&](Word word) { return word.starts_with(name); })) {
        return true;
      }
    }
    return arguments_.empty();
  }

  void option(const char* names, const char* value_name, const char* help,
              std::function<void(Word)> take, int words_taken = 1) {
    if (!is_wanted(names)) return;
    const auto callback = [names, take = std::move(take)](const CLI::results_t& words) {
      try {
        std::ranges::for_each(words, take);
      } catch (Failure& failure) {
        Diagnostic& cause = failure.diagnostic;
        if (cause.position.file.empty()) {
          cause.message = fmt::format("{}: {}", names, cause.message);
        }
        throw;
      }
      return true;
    };
    app_.add_option(names, callback, help)
        ->type_name(value_name)
        ->type_size(words_taken)
        ->trigger_on_parse()
        ->group(group_);
  }

  template <typename Target>
  void flag(const char* names, const char* help, Target& target, bool value = true) {
    if (!is_wanted(names)) return;
    app_.add_flag_callback(names, [&target, value] { target = value; }, help)->group(group_);
  }

  void declare_inputs() {
    option("--preset", "NAME|FILE",
           "three, shadertoy, pixi, none, or a TOML file: what the engine adds",
           [&](Word w) { order_.layer.preset = parse_preset(files_, nonempty(w), ""); });
    option("--stdin-name", "PATH", "treat standard input as the text of this file",
           [&](Word w) { order_.stdin_name = files_.tidy(nonempty(w)); });
    option("--config", "FILE", "use this file, not the nearest esslc.toml",
           [&](Word w) { order_.config_file = files_.tidy(nonempty(w)); });
    flag("--no-config", "look for no esslc.toml", order_.finds_config, false);
  }

  void declare_includes() {
    option("-I", "FOLDER", "look here for included files",
           [&](Word w) { order_.layer.include_folders.push_back(files_.tidy_folder(w)); });
    flag("--include-once", "read each included file once", order_.layer.include_once);
  }

  void declare_bundling() {
    group_ = "Input";
    declare_inputs();
    declare_includes();
    group_ = translation_group;
    flag("--minify", "shorten all that no macro of the engine can depend on", translation_.minify);
  }

  void declare_judging() {
    group_ = "What is judged";
    Layer& layer = order_.layer;
    option("--profile", "NAME", "webgl1, webgl2 or gles; by default, as #version says",
           [&](Word w) { layer.profile = parse_profile(w); });
    option("--api", "NAME", "opengl or vulkan: what GLSL other than WebGL's was written for",
           [&](Word w) { layer.api = parse_api(w); });
    option("--extensions", "LIST", "named (default), all, none, or WebGL names with commas",
           [&](Word w) { layer.extensions = parse_extensions(split_list(w)); });
    option("--limits", "NAME|FILE", "desktop (default), minimum, or a TOML file",
           [&](Word w) { layer.limits = parse_limits(files_, nonempty(w), ""); });
    option("--stage", "NAME", "vertex or fragment, where the file's name does not tell",
           [&](Word w) { layer.stage = parse_stage(w); });
    declare_inputs();
    if (order_.command == Command::preprocess) return;
    option(
        "--program", "VERTEX FRAGMENT", "two shaders that are one program",
        [&](Word w) { add_program_stage(nonempty(w)); }, 2);
    flag("--no-link", "take each stage on its own", order_.links, false);
    if (order_.command != Command::check) return;
    flag("--changed", "PATHs have changed: check all that depends on them",
         order_.paths_are_changes);
  }

  void declare_preprocessing() {
    group_ = "Preprocessing";
    Layer& layer = order_.layer;
    option("-D", "NAME[=VALUE]", "define a macro",
           [&](Word w) { layer.macros.push_back(parse_define(w)); });
    option("--vertex-define", "NAME[=VALUE]", "the same, for vertex shaders",
           [&](Word w) { layer.vertex_macros.push_back(parse_define(w)); });
    option("--fragment-define", "NAME[=VALUE]", "the same, for fragment shaders",
           [&](Word w) { layer.fragment_macros.push_back(parse_define(w)); });
    option("-U", "NAME", "undefine a macro",
           [&](Word w) { layer.macros.push_back(make_macro(w, std::nullopt)); });
    declare_includes();
    const auto add_prelude = [this, &layer](std::optional<Stage> stage) {
      return [this, &layer, stage](Word w) {
        layer.preludes.push_back({files_.tidy(nonempty(w)), stage});
      };
    };
    option("--prelude", "FILE", "read this before each shader", add_prelude(std::nullopt));
    option("--vertex-prelude", "FILE", "the same, for vertex shaders", add_prelude(Stage::vertex));
    option("--fragment-prelude", "FILE", "the same, for fragment shaders",
           add_prelude(Stage::fragment));
    if (order_.command == Command::preprocess) return;
    option("--variant", "NAME[=A,B,...]", "take each value in turn; NAME alone is off, then on",
           [&](Word w) { layer.axes.push_back(parse_axis(w)); });
  }

  void declare_translating() {
    group_ = translation_group;
    Options& options = translation_;
    option("--target", "NAME",
           "essl, essl100, essl300, glsl120, glsl150, glsl330, glsl410, glsl460, spirv, hlsl, "
           "msl, wgsl",
           [&](Word w) {
             options.target = parse_target(only("--target", w));
             has_target_ = true;
           });
    option("--draw-id", "MODE",
           "what gl_DrawID becomes: auto (default), uniform, native, attribute",
           [&](Word w) { options.draw_id = parse_draw_id_mode(w); });
    option("--draw-id-name", "NAME", "its name, by default esslc_DrawID",
           [&](Word w) { options.draw_id_name = identifier(w); });
    option("--attribute", "NAME=LOCATION", "place an attribute, as glBindAttribLocation does",
           [&](Word w) { order_.layer.attribute_locations.push_back(parse_attribute(w)); });
    flag("--unguarded", "do not zero variables or clamp indices", options.guarded, false);
    flag("--flip-y", "for drawing straight to a top-left swap chain", options.flip_y);
    flag("--minify", "make text as short as it can be; strip SPIR-V of names", options.minify);
    flag("--line-directives", "point a driver's messages or a debugger to your files",
         options.line_directives);

    group_ = bindings_group;
    BindingOptions& bindings = options.bindings;
    const auto set = [](auto& number) {
      return [&number](Word w) { number = parse_number(w, largest_binding); };
    };
    option("--uniform-set", "N", "the descriptor set of uniform blocks", set(bindings.uniform_set));
    option("--first-uniform-binding", "N", "their first binding",
           set(bindings.first_uniform_binding));
    option("--sampler-set", "N", "the descriptor set of samplers", set(bindings.sampler_set));
    option("--first-sampler-binding", "N", "their first binding; by default the first free one",
           set(bindings.first_sampler_binding));
    option("--draw-id-slot", "N", "the buffer that holds the draw ID in HLSL and MSL",
           set(bindings.draw_id_slot));
  }

  void declare_outputs() {
    group_ = "Output";
    Destinations& to = order_.to;
    option("-o,--output", "FILE", "write here, not to standard output", [&](Word w) {
      asks_to_print_ = w == "-";
      to.file = output_file("-o", w);
      if (asks_to_print_) to.file.reset();
    });
    option("--depfile", "FILE", "list the files that were read, for Make or Ninja",
           [&](Word w) { to.depfile = output_file("--depfile", w); });
    option("--depfile-target", "NAME", "the target in that list; by default the outputs",
           [&](Word w) { to.depfile_targets.push_back(nonempty(w)); });
    flag("--depfile-for-ninja", "allow names in it that Make would misread", to.make_reads_depfile,
         false);
    if (!order_.writes_shaders()) return;
    option("--out-dir", "FOLDER", "write each output here, with a suffix after its input's name",
           [&](Word w) { to.folder = files_.tidy_folder(nonempty(only("--out-dir", w))); });
    option("--base-dir", "FOLDER", "name each output by its input's path below this folder",
           [&](Word w) { to.base_folder = files_.tidy_folder(nonempty(w)); });
    option("--record", "FILE", "list the outputs here, and delete those no longer made",
           [&](Word w) { to.record = output_file("--record", w); });
    if (order_.command != Command::translate) return;
    flag("--reflect", "write reflection as JSON beside each output in --out-dir",
         to.has_reflection);
    option("--embed", "FILE", "write a C header with the outputs and their reflection",
           [&](Word w) { to.header = output_file("--embed", w); });
    option("--embed-prefix", "NAME", "start its names with this; by default its own name",
           [&](Word w) { to.header_prefix = identifier(w); });
  }

  void declare_reporting() {
    group_ = "Reporting";
    Layer& layer = order_.layer;
    option("--format", "NAME", "text (default), json, sarif or github", [&](Word w) {
      request_.format = static_cast<Format>(choose("format", w, format_names));
    });
    option("--colour,--color", "WHEN", "auto (default), always or never", [&](Word w) {
      request_.colour = static_cast<ColourChoice>(choose("choice", w, colour_names));
    });
    flag("--warnings-as-errors", "fail on a warning", layer.warnings_as_errors);
    option("--silence", "CODE,...", "do not give these warnings", [&](Word w) { silence(w); });
    option("-W", "error|no-CODE", "the two above, as C compilers spell them",
           [&](Word w) { take_warning_option(w); });
    option("-j,--jobs", "N", "use this many threads; by default one for each core",
           [&](Word w) { request_.threads = parse_number(w, most_threads); });
  }

  // For an option that says what is made, so that a second value loses an output.
  std::string only(std::string_view name, Word word) {
    const std::string earlier = std::exchange(sole_values_[name], word);
    if (!earlier.empty() && earlier != word) {
      order_.warnings.push_back(unused_option(
          fmt::format("`{0} {1}` does nothing, since `{0} {2}` replaces it", name, earlier, word)));
    }
    return word;
  }

  std::string output_file(std::string_view name, Word word) {
    std::string path = files_.tidy(nonempty(only(name, word)));
    if (!path.empty() && !word.ends_with('/')) return path;
    fail_usage(fmt::format("`{}` names a folder, not a file", word));
  }

  void add_program_stage(Word path) {
    std::vector<ProgramPaths>& programs = order_.programs;
    if (programs.empty() || !programs.back().fragment.empty()) {
      programs.push_back({.vertex = files_.tidy(path)});
    } else {
      programs.back().fragment = files_.tidy(path);
    }
    order_.paths.push_back(path);
  }

  void silence(std::string_view codes) {
    for (const std::string& code : split_list(codes)) {
      order_.layer.silenced_warnings.push_back(parse_warning_code(code));
    }
  }

  void take_warning_option(std::string_view word) {
    if (word == "error" || word == "no-error") {
      order_.layer.warnings_as_errors = word == "error";
    } else if (word.starts_with("no-")) {
      silence(word.substr(3));
    } else {
      fail_usage(fmt::format("unknown option `-W{}`", word), "use -Werror or -Wno-CODE");
    }
  }

  // Not a positional option, which would read a folder named "[id]" as a list.
  void take_paths() {
    bool options_have_ended = false;
    for (std::string& word : app_.remaining()) {
      if (options_have_ended || word == "-" || !word.starts_with('-')) {
        order_.paths.push_back(nonempty(std::move(word)));
      } else if (word == "--") {
        options_have_ended = true;
      } else {
        Parser(order_.command, {}, files_).refuse_option(word);
      }
    }
  }

  [[noreturn]] void refuse_option(std::string_view word) const {
    std::vector<std::string_view> names;
    for (const CLI::Option* known : app_.get_options()) {
      names.insert(names.end(), known->get_lnames().begin(), known->get_lnames().end());
    }
    const std::string_view given = take_until(word, '=');
    const auto closest = closest_spelling(given.substr(given.starts_with("--") ? 2 : 1), names);
    fail_usage(fmt::format("`esslc {}` has no option `{}`", command_name(), given),
               closest ? fmt::format("did you mean `--{}`?", *closest) : see_help());
  }

  void complete_order() {
    const Destinations& to = order_.to;
    order_.prints = order_.command != Command::check && !to.file &&
                    (asks_to_print_ || (!to.folder && !to.header));
    // With any option of translation, `reflect` describes what that would write.
    const auto asks_for_translation = [](const CLI::Option* given) {
      return given->get_group() == translation_group || given->get_group() == bindings_group;
    };
    if (std::ranges::any_of(app_.parse_order(), asks_for_translation)) {
      order_.translation = translation_;
    }
  }

  void require_coherence() const {
    const Order& o = order_;
    const auto require = [&](bool holds, const char* message) {
      if (!holds) fail_usage(message, see_help());
    };
    const bool writes_files = o.to.file || o.to.folder || o.to.header;
    require(!o.paths.empty() || o.paths_are_changes, "name a shader, a folder, or - for a pipe");
    require(o.command != Command::translate || has_target_, "translate needs --target");
    require(o.command != Command::preprocess || o.paths.size() == 1, "preprocess takes one file");
    require(!(o.to.file || asks_to_print_) || !o.to.folder, "give -o or --out-dir, not both");
    require(!o.to.header_prefix || o.to.header, "--embed-prefix needs --embed");
    require(!o.to.has_reflection || o.to.folder, "--reflect needs --out-dir");
    require(!o.to.record || writes_files, "--record needs an output file or folder");
    require(o.to.depfile_targets.empty() || o.to.depfile, "--depfile-target needs --depfile");
    require(o.to.make_reads_depfile || o.to.depfile, "--depfile-for-ninja needs --depfile");
    require(!o.to.depfile || !o.to.depfile_targets.empty() || writes_files,
            "--depfile needs an output file or --depfile-target");
    require(o.links || o.programs.empty(), "give --program or --no-link, not both");
    require(o.finds_config || !o.config_file, "give --config or --no-config, not both");
    if (o.prints && o.command == Command::translate && row_of(o.target()).is_binary() &&
        platform::is_terminal(stdout)) {
      fail_usage("SPIR-V is not for a terminal", "give -o FILE or --out-dir FOLDER");
    }
  }

  std::string_view command_name() const {
    return command_names[static_cast<std::size_t>(order_.command)];
  }

  std::string see_help() const { return fmt::format("see `esslc {} --help`", command_name()); }

  void print_help() const {
    CLI::Formatter formatter;
    formatter.column_width(30);
    const CommandHelp help = help_for(order_.command);
    write_to(stdout,
             fmt::format("{}{}\n{}", help.synopsis,
                         formatter.make_groups(&app_, CLI::AppFormatMode::Normal), help.examples));
  }

  const Files& files_;
  Request request_;
  Order& order_ = request_.order;
  Options translation_;
  std::vector<std::string> arguments_;  // backwards, as CLI11 takes them
  CLI::App app_;
  const char* group_ = "";
  bool has_target_ = false;
  bool asks_to_print_ = false;  // with `-o -`
  std::map<std::string_view, std::string> sole_values_;
};

}  // namespace

std::optional<Request> parse_arguments(std::span<const std::string> arguments, const Files& files) {
  if (arguments.empty()) fail_usage("name a command", "see `esslc --help`");
  const std::string_view first = arguments[0];
  if (first == "--version") {
    write_to(stdout, fmt::format("esslc {}\n", version()));
    return std::nullopt;
  }
  if (first == "--help" || first == "-h" || first == "help") {
    write_to(stdout, general_help());
    return std::nullopt;
  }
  const auto command = static_cast<Command>(choose("command", first, command_names));
  return Parser(command, arguments.subspan(1), files).parse();
}

}  // namespace esslc::cli
