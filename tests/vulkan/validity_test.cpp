// Other tools accept what the writer and the bridge make.

#include <doctest/doctest.h>

#include <spirv-tools/libspirv.hpp>

#include <cstring>

#include "tests/support/snapshot.h"
#include "tests/vulkan/hlsl.h"
#include "tests/vulkan/programs.h"

namespace esslc::test {
namespace {

constexpr const char* names[] = {
    "bases",           "blocks",      "extensions", "extensions100",    "faces",
    "frag_depth",      "keywords",    "language",   "multi_draw",       "points",
    "sampler_structs", "shadows",     "textures",   "many_varyings",    "uniforms",
    "varyings",        "window",      "values",     "integer_textures", "indexed_writes",
    "sampler_effects", "hyperbolics", "row_major",
};

std::vector<std::uint32_t> words_of(const std::string& bytes) {
  std::vector<std::uint32_t> words(bytes.size() / sizeof(std::uint32_t));
  std::memcpy(words.data(), bytes.data(), bytes.size());
  return words;
}

std::string complaints_about(const std::string& spirv) {
  std::string complaints;
  spvtools::SpirvTools tools(SPV_ENV_VULKAN_1_1);
  tools.SetMessageConsumer([&](spv_message_level_t, const char*, const spv_position_t&,
                               const char* message) { complaints += message; });
  if (!tools.Validate(words_of(spirv))) complaints += " (invalid)";
  return complaints;
}

// Without the header, whose wording changes with the version of SPIRV-Tools.
std::string disassembled(const std::string& spirv) {
  std::string text;
  spvtools::SpirvTools(SPV_ENV_VULKAN_1_1)
      .Disassemble(words_of(spirv), &text,
                   SPV_BINARY_TO_TEXT_OPTION_NO_HEADER | SPV_BINARY_TO_TEXT_OPTION_FRIENDLY_NAMES);
  return text;
}

TEST_CASE("SPIR-V is valid for Vulkan 1.1") {
  for (const std::string name : names) {
    for (const bool is_plain : {true, false}) {
      INFO(name, is_plain ? "" : ", flipped, unguarded and native");
      const ProgramResult program =
          translate_named(name, {.profile = Profile::gles,
                                 .target = Target::spirv,
                                 .draw_id = is_plain ? DrawIdMode::automatic : DrawIdMode::native,
                                 .guarded = is_plain,
                                 .flip_y = !is_plain});
      CHECK(complaints_about(program.vertex.output) == "");
      CHECK(complaints_about(program.fragment.output) == "");
    }
  }
}

// Drivers show few of these decorations in a picture of one sample and one colour buffer.
TEST_CASE("names, precisions and the extensions' decorations") {
  for (const std::string name : {"extensions", "extensions100"}) {
    const ProgramResult program =
        translate_named(name, {.profile = Profile::gles, .target = Target::spirv, .flip_y = true});
    check_snapshot(
        ESSLC_SHADER_FOLDER "/" + name + ".spvasm",
        disassembled(program.vertex.output) + '\n' + disassembled(program.fragment.output));
  }
}

TEST_CASE("the pragma makes every output invariant") {
  const Result result =
      translate({"a.vert",
                 "#pragma STDGL invariant(all)\n"
                 "varying vec2 uv; void main() { gl_Position = vec4(uv = vec2(1), 0, 1); }"},
                {.target = Target::spirv});
  const std::string text = disassembled(result.output);
  CHECK(text.find("OpDecorate %uv Invariant") != std::string::npos);
  CHECK(text.find("OpDecorate %gl_Position Invariant") != std::string::npos);
}

TEST_CASE("the output does not depend on what the compiler did before") {
  const Options options{.target = Target::spirv};
  const ProgramResult first = translate_named("language", options);
  translate_named("blocks", options);
  CHECK(translate_named("language", options).fragment.output == first.fragment.output);
}

TEST_CASE("glslang compiles the HLSL, and MSL is written") {
  for (const std::string name : names) {
    INFO(name);
    const ProgramResult msl = translate_named(
        name, {.profile = Profile::gles, .macros = {{"NO_CULLING", "1"}}, .target = Target::msl});
    CHECK(msl.vertex.output.find("vertex main0_out main0(") != std::string::npos);
    CHECK(msl.fragment.output.find("fragment main0_out main0(") != std::string::npos);
    if (name == "points") continue;  // HLSL has no gl_PointCoord
    const ProgramResult hlsl = translate_named(
        name, {.profile = Profile::gles, .macros = {{"PLACE", "screen"}}, .target = Target::hlsl});
    CHECK_NOTHROW(compile_hlsl(hlsl.vertex.output, Stage::vertex));
    CHECK_NOTHROW(compile_hlsl(hlsl.fragment.output, Stage::fragment));
  }
}

TEST_CASE("a function returns after a discard in HLSL and MSL") {
  for (const Target target : {Target::hlsl, Target::msl}) {
    const std::string text = translate_named("frag_depth", {.target = target}).fragment.output;
    const std::size_t next = text.find_first_not_of("; \n", text.find(';', text.find("discard")));
    CHECK(text.substr(next, 6) == "return");
  }
}

}  // namespace
}  // namespace esslc::test
