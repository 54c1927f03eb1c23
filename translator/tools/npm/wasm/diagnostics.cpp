#include "translator/tools/npm/wasm/diagnostics.h"

#include <array>
#include <cstdint>

#include "translator/tools/npm/wasm/choices.h"

namespace esslc::npm {
namespace {

void add_excerpt(project::Json& json, const Position& position) {
  json["excerpt"] = position.excerpt;
  json["excerptColumn"] = position.excerpt_column;
}

// What a diagnostic and a note both have.
std::vector<Key> located_keys(Position& position, std::string& message) {
  const auto text = [](std::string& target) { return [&target](Value v) { target = text_of(v); }; };
  const auto number = [](std::uint32_t& target) {
    return [&target](Value v) { target = number_of(v, 0, UINT32_MAX); };
  };
  return {{"message", text(message)},
          {"file", text(position.file)},
          {"line", number(position.line)},
          {"column", number(position.column)},
          {"length", number(position.length)},
          {"excerpt", text(position.excerpt)},
          {"excerptColumn", number(position.excerpt_column)}};
}

}  // namespace

void reword_for_npm(Diagnostic& diagnostic) {
  if (diagnostic.code != "bridge-missing" && diagnostic.code != "glsl-needs-bridge") return;
  std::string& message = diagnostic.message;
  message = message.substr(0, message.find(" needs")) +
            " needs the bridge to glslang and SPIRV-Cross, which the npm package leaves out";
  diagnostic.help =
      "build the native esslc command from its source for this; the package translates WebGL's "
      "shaders and GLSL 1.10 to 3.30 to ESSL, GLSL, WGSL and SPIR-V";
}

project::Json renderable_json(const Diagnostic& diagnostic) {
  project::Json json = project::diagnostic_json(diagnostic);
  add_excerpt(json, diagnostic.position);
  for (std::size_t i = 0; i < diagnostic.notes.size(); ++i) {
    add_excerpt(json["notes"][i], diagnostic.notes[i].position);
  }
  return json;
}

Diagnostic diagnostic_of(Value object) {
  Diagnostic diagnostic;
  const auto read_severity = [&](Value v) {
    const std::array names{name_of(Severity::warning), name_of(Severity::error)};
    diagnostic.severity = static_cast<Severity>(project::choose("severity", text_of(v), names));
  };
  std::vector<Key> keys = located_keys(diagnostic.position, diagnostic.message);
  keys.push_back({"severity", read_severity});
  keys.push_back({"code", [&](Value v) { diagnostic.code = text_of(v); }});
  keys.push_back({"help", [&](Value v) { diagnostic.help = text_of(v); }});
  keys.push_back({"notes", each([&](Value v) {
                    Note& note = diagnostic.notes.emplace_back();
                    read_object(v, located_keys(note.position, note.message));
                  })});
  read_object(object, keys);
  return diagnostic;
}

}  // namespace esslc::npm
