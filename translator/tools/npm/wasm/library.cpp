// The exports behind `import { check, translate } from 'esslc'`. Each receives its arguments, and
// sends its answers. If it returns false, the last answer is a diagnostic that says why.

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include <esslc/compiler.h>

#include "translator/base/format.h"
#include "translator/project/base/problem.h"
#include "translator/project/output/reflection_json.h"
#include "translator/tools/npm/wasm/channel.h"
#include "translator/tools/npm/wasm/choices.h"
#include "translator/tools/npm/wasm/diagnostics.h"

// If it gives true, the file's name and text are there to be received.
ESSLC_IMPORT("readInclude")
bool js_read_include(const char* name, std::size_t name_size, const char* includer,
                     std::size_t includer_size, bool is_angled);

// A browser has no environment.
extern "C" char* getenv(const char* /*name*/) { return nullptr; }

namespace esslc::npm {
namespace {

using project::Json;

// As `Action` in src/engine.ts.
enum class Action : std::uint32_t { check, translate, bundle, preprocess };

std::optional<File> read_include(const IncludeRequest& request) {
  if (!js_read_include(request.name.data(), request.name.size(), request.includer.data(),
                       request.includer.size(), request.is_angled)) {
    return std::nullopt;
  }
  return File{receive(), receive()};
}

Key preludes_key(std::vector<File>& preludes) {
  return {"preludes", each([&](Value object) {
            File& file = preludes.emplace_back("prelude");
            read_object(object, {{"name", [&](Value v) { file.name = text_of(v); }},
                                 {"text", [&](Value v) { file.text = text_of(v); }}});
          })};
}

Options options_of(Value object) {
  Options options{.read_include = read_include};
  project::Layer layer;
  std::vector<Key> keys = shared_keys(layer, options);
  keys.push_back(preludes_key(options.preludes));
  keys.push_back({"reflect", [&](Value v) { options.reflect = flag_of(v); }});
  keys.push_back({"readInclude", [](Value) { project::fail_usage("expected a function"); }});
  read_object(object, keys);

  const project::LimitsChoice limits = layer.limits.value_or(project::LimitsChoice());
  options.profile = layer.profile.value_or(options.profile);
  options.extensions = layer.extensions.value_or(options.extensions);
  options.limits = limits.limits;
  options.minimum_limits = limits.is_minimum;
  options.macros = std::move(layer.macros);
  options.include_once = layer.include_once.value_or(false);
  options.warnings_as_errors = layer.warnings_as_errors.value_or(false);
  options.silenced_warnings = std::move(layer.silenced_warnings);
  return options;
}

// Holds what a Source refers to.
class Input {
 public:
  // Receives the name, the text, and the other properties as JSON, or an empty string for none.
  Source receive_source() {
    Source source{.name = name_.receive(), .text = text_.receive()};
    if (const std::string rest = receive(); !rest.empty()) read(parse_json(rest), source);
    return source;
  }

 private:
  void read(Value object, Source& source) {
    macros_.clear();
    preludes_.clear();
    read_object(object,
                {{"stage", [&](Value v) { source.stage = project::parse_stage(text_of(v)); }},
                 {"firstLine", [&](Value v) { source.first_line = number_of(v, 1, 1 << 30); }},
                 {"firstColumn", [&](Value v) { source.first_column = number_of(v, 1, 1 << 30); }},
                 {"defines", [&](Value v) { macros_ = macros_of(v); }},
                 preludes_key(preludes_)});
    source.macros = macros_;
    source.preludes = preludes_;
  }

  Inbox name_;
  Inbox text_;
  std::vector<MacroOption> macros_;
  std::vector<File> preludes_;
};

std::string diagnostics_json(std::span<Diagnostic> diagnostics) {
  if (diagnostics.empty()) return "[]";
  for (Diagnostic& diagnostic : diagnostics) reword_for_npm(diagnostic);
  return project::dump(project::list_of(diagnostics, renderable_json));
}

class Library {
 public:
  // Sends the JSON of a result and its output for each stage; for a program, the JSON of what
  // linking gave; and the reflection, if that was asked for and there is one.
  void compile(Action action, bool is_program) {
    receive_options();
    const Source first = inputs_[0].receive_source();
    if (!is_program) {
      Result result = compile_stage(action, first);
      send_stage(action, result);
      return send_reflection(result.ok, result.reflection);
    }
    const Source second = inputs_[1].receive_source();
    ProgramResult program = action == Action::translate
                                ? compiler_.translate(first, second, options_)
                                : compiler_.check(first, second, options_);
    send_stage(action, program.vertex);
    send_stage(action, program.fragment);
    send(fmt::format(R"({{"ok":{},"diagnostics":{}}})", program.ok,
                     diagnostics_json(program.diagnostics)));
    send_reflection(program.ok, program.reflection);
  }

 private:
  // An empty string stands for the options of the call before.
  void receive_options() {
    if (const std::string json = receive(); !json.empty()) options_ = options_of(parse_json(json));
  }

  Result compile_stage(Action action, const Source& source) {
    switch (action) {
      case Action::translate: return compiler_.translate(source, options_);
      case Action::bundle: return compiler_.bundle(source, options_);
      case Action::preprocess: return compiler_.preprocess(source, options_);
      case Action::check: break;
    }
    return compiler_.check(source, options_);
  }

  // The JSON is put together as text, since a tree of it would take longer than a small shader.
  void send_stage(Action action, Result& result) const {
    std::string json = result.ok ? R"({"ok":true)" : R"({"ok":false)";
    if (result.stage) json.append(R"(,"stage":")").append(name_of(*result.stage)).append("\"");
    json.append(R"(,"diagnostics":)").append(diagnostics_json(result.diagnostics));
    json.append(R"(,"includes":[)");
    for (const std::string& name : result.includes) {
      json.append(json.ends_with('[') ? "" : ",").append(project::json_string(name));
    }
    send(json.append("]}"));
    if (action == Action::check) return;
    const bool is_binary = action == Action::translate && options_.target == Target::spirv;
    (is_binary ? send_bytes : send)(result.output);
  }

  void send_reflection(bool ok, const Reflection& reflection) const {
    if (!ok || !options_.reflect) return;
    Json json = Json::object();
    project::add_reflection(json, reflection);
    send(project::dump(json));
  }

  Compiler compiler_;
  Options options_;
  std::array<Input, 2> inputs_;
};

template <class Work>
bool answer(const Work& work) {
  const std::optional<Diagnostic> failure = project::failure_of(work);
  if (failure) send(project::dump(renderable_json(*failure)));
  return !failure;
}

}  // namespace

ESSLC_EXPORT("compile") bool esslc_npm_compile(Action action, bool is_program) {
  static Library library;
  return answer([&] { library.compile(action, is_program); });
}

ESSLC_EXPORT("render") bool esslc_npm_render(bool has_colour) {
  return answer([&] {
    send(render(diagnostic_of(parse_json(receive())), has_colour ? Colour::on : Colour::off));
  });
}

}  // namespace esslc::npm
