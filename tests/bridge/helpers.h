#pragma once

#include <doctest/doctest.h>

#include <cstring>
#include <spirv-tools/libspirv.hpp>
#include <string>
#include <vector>

#include <esslc/bridge.h>
#include <esslc/compiler.h>

#include "tests/support/reflection_text.h"

namespace esslc::test {

inline bool contains(const std::string& text, std::string_view part) {
  return text.find(part) != std::string::npos;
}

inline std::string messages(const std::vector<Diagnostic>& diagnostics) {
  std::string text;
  for (const Diagnostic& diagnostic : diagnostics) text += render(diagnostic);
  return text;
}

// Requires that it is valid.
inline std::string disassembled(const std::string& bytes) {
  std::vector<std::uint32_t> words(bytes.size() / 4);
  std::memcpy(words.data(), bytes.data(), bytes.size());
  std::string text;
  spvtools::SpirvTools tools(words.at(1) > 0x10300 ? SPV_ENV_VULKAN_1_1_SPIRV_1_4
                                                   : SPV_ENV_VULKAN_1_1);
  tools.SetMessageConsumer([&](spv_message_level_t, const char*, const spv_position_t&,
                               const char* message) { text += message; });
  REQUIRE_MESSAGE(tools.Validate(words), text);
  tools.Disassemble(words, &text, SPV_BINARY_TO_TEXT_OPTION_FRIENDLY_NAMES);
  return text;
}

// SPIR-V comes back as text.
inline Result translated(std::string_view name, const std::string& text, const Options& options) {
  Result result = Compiler(bridge()).translate({name, text}, options);
  REQUIRE_MESSAGE(result.ok, messages(result.diagnostics));
  if (options.target == Target::spirv) result.output = disassembled(result.output);
  return result;
}

inline ProgramResult translated_program(const std::string& vertex, const std::string& fragment,
                                        Options options) {
  options.reflect = true;
  ProgramResult result =
      Compiler(bridge()).translate({"a.vert", vertex}, {"a.frag", fragment}, options);
  REQUIRE_MESSAGE(result.ok,
                  (messages(result.vertex.diagnostics) + messages(result.fragment.diagnostics) +
                   messages(result.diagnostics)));
  if (options.target == Target::spirv) {
    for (Result* stage : {&result.vertex, &result.fragment}) {
      stage->output = disassembled(stage->output);
    }
  }
  return result;
}

// "glsl-error glsl-warning"
inline std::string codes(const std::vector<Diagnostic>& diagnostics) {
  std::string text;
  for (const Diagnostic& each : diagnostics) text += (text.empty() ? "" : " ") + each.code;
  return text;
}

inline std::string codes_of_check(std::string_view name, const std::string& text,
                                  const Options& options = {}) {
  return codes(Compiler(bridge()).check({name, text}, options).diagnostics);
}

inline std::string codes_of_translation(std::string_view name, const std::string& text,
                                        const Options& options) {
  return codes(Compiler(bridge()).translate({name, text}, options).diagnostics);
}

}  // namespace esslc::test
