#include "tests/vulkan/programs.h"

#include <stdexcept>

#include <esslc/bridge.h>

#include "tests/support/snapshot.h"

namespace esslc::test {

std::string shader_text(const std::string& name) {
  return read_file(ESSLC_SHADER_FOLDER "/" + name);
}

ProgramResult translate_program(const ProgramText& text, Options options) {
  static Compiler compiler(bridge());
  options.reflect = true;
  ProgramResult result =
      compiler.translate({"a.vert", text.vertex}, {"a.frag", text.fragment}, options);
  if (result.ok) return result;
  std::string messages;
  for (const auto* list :
       {&result.vertex.diagnostics, &result.fragment.diagnostics, &result.diagnostics}) {
    for (const Diagnostic& diagnostic : *list) messages += render(diagnostic);
  }
  throw std::runtime_error(messages);
}

ProgramText program_named(const std::string& name) {
  std::string vertex = shader_text(name + ".vert");
  std::string fragment = shader_text(name + ".frag");
  if (vertex.empty()) {
    vertex = shader_text(fragment.starts_with("#version 300") ? "plain.vert" : "plain100.vert");
  }
  if (fragment.empty()) fragment = shader_text("plain.frag");
  return {vertex, fragment};
}

}  // namespace esslc::test
