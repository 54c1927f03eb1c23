// Other tools accept what the writer and the bridge make.

#include <doctest/doctest.h>

#include <spirv-tools/libspirv.hpp>

#include <cstring>
#include <map>
#include <sstream>

#include <esslc/bridge.h>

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
      INFO(name, is_plain ? "" : ", flipped, unguarded, native, minified and with lines");
      const ProgramResult program =
          translate_named(name, {.profile = Profile::gles,
                                 .target = Target::spirv,
                                 .draw_id = is_plain ? DrawIdMode::automatic : DrawIdMode::native,
                                 .guarded = is_plain,
                                 .flip_y = !is_plain,
                                 .minify = !is_plain,
                                 .line_directives = !is_plain});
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

// A vertex shader that starts on line 3 of its page, and includes `library`.
Result translate_with_library(const std::string& version, const std::string& library,
                              Options options) {
  options.target = Target::spirv;
  options.read_include = [&](const IncludeRequest&) {
    return File{"page/lib/twice.glsl", library};
  };
  const std::string text =
      "#version " + version +
      "\n#include \"lib/twice.glsl\"\n"
      "in vec4 tint, position;\nvoid main() {\n  gl_Position = twice(position) + tint;\n}\n";
  Result result = Compiler(bridge()).translate({"page/a.vert", text, Stage::vertex, 3}, options);
  REQUIRE(result.ok);
  CHECK(complaints_about(result.output) == "");
  return result;
}

const std::string twice = "vec4 twice(vec4 \\\np) {\n  return p + p;\n}\n";
constexpr const char* both_front_ends[] = {"300 es", "450"};

// The lines of the disassembly that have this word.
std::string lines_with(std::string_view word, const Result& result) {
  std::istringstream text(disassembled(result.output));
  std::string lines;
  for (std::string line; std::getline(text, line);) {
    if (line.find(word) != std::string::npos) lines += line + '\n';
  }
  return lines;
}

// The literal strings of some instructions, joined. The map has the word at which each starts.
std::string strings_in(const Result& result, std::map<std::uint32_t, std::size_t> first_by_opcode) {
  std::string text;
  for (auto rest = result.words().subspan(5); !rest.empty(); rest = rest.subspan(rest[0] >> 16U)) {
    const auto found = first_by_opcode.find(rest[0] & 0xFFFFU);
    if (found != first_by_opcode.end()) text += reinterpret_cast<const char*>(&rest[found->second]);
  }
  return text;
}

std::string sources_in(const Result& result) { return strings_in(result, {{3, 4}, {2, 1}}); }

TEST_CASE("minified SPIR-V has no names, and the same code") {
  for (const std::string version : both_front_ends) {
    const Result plain = translate_with_library(version, twice, {});
    const Result minified = translate_with_library(version, twice, {.minify = true});
    CHECK(minified.diagnostics.empty());
    CHECK(plain.output.find("twice") != std::string::npos);
    CHECK(lines_with("Name", minified) == "");
    const std::size_t types = minified.output.size() / 2;
    CHECK(plain.output.ends_with(minified.output.substr(types)));
  }
}

TEST_CASE("SPIR-V with line directives has each file's name, text and lines") {
  for (const std::string version : both_front_ends) {
    CAPTURE(version);
    const Result result = translate_with_library(version, twice, {.line_directives = true});
    CHECK(result.diagnostics.empty());
    CHECK(strings_in(result, {{7, 2}}) == "a.vertlib/twice.glsl");
    CHECK(sources_in(result).starts_with("\n\n#version " + version));
    CHECK(sources_in(result).ends_with("tint;\n}\n" + twice));

    // The latest OpLine before the call, and before the callee's return.
    const std::string text = disassembled(result.output);
    const auto line_before = [&](std::string_view instruction) {
      std::istringstream words(text.substr(text.rfind("OpLine", text.find(instruction))));
      std::string opcode, file;
      int line = 0;
      words >> opcode >> file >> line;
      return text.substr(text.find(file + " = OpString \"") + file.size() + 13, 3) +
             std::to_string(line);
    };
    CHECK(line_before("OpFunctionCall") == "a.v7");
    CHECK(line_before("OpReturnValue") == "lib3");
  }
}

TEST_CASE("a source in SPIR-V may be longer than an instruction, and its comments any bytes") {
  std::string comment = "// ";
  for (int i = 0; i < 100000; ++i) comment += "\xE2\x82\xAC";
  const Result result = translate_with_library("300 es", comment + "\n// caf\xE9\n" + twice,
                                               {.line_directives = true});
  CHECK(lines_with("OpSourceContinued", result).find("\"\xE2\x82\xAC") != std::string::npos);
  CHECK(sources_in(result).ends_with(comment + "\n// caf?\n" + twice));
}

TEST_CASE("points get the size 1 unless the shader sets one, which alone needs largePoints") {
  for (const std::string version : both_front_ends) {
    const Result unset = translate_with_library(version, twice, {.reflect = true});
    CHECK(lines_with("OpStore", unset).find(" %float_1\n") != std::string::npos);
    CHECK(lines_with("BuiltIn PointSize", unset) != "");
    CHECK(unset.reflection.pipeline->features.empty());
    const Result set = translate_with_library(
        version, "vec4 twice(vec4 p) { gl_PointSize = 4.0; return p; }\n", {.reflect = true});
    CHECK(lines_with("OpStore", set).find(" %float_1\n") == std::string::npos);
    CHECK(set.reflection.pipeline->features == std::vector{DeviceFeature::large_points});
  }
}

TEST_CASE("a chosen attribute location reaches the SPIR-V") {
  for (const std::string version : {"300 es", "310 es", "150", "450"}) {
    const Result result =
        translate_with_library(version, twice, {.attribute_locations = {{"position", 0}}});
    CHECK(lines_with("%position Location", result) == "OpDecorate %position Location 0\n");
    CHECK(lines_with("%tint Location", result) == "OpDecorate %tint Location 1\n");
  }
}

}  // namespace
}  // namespace esslc::test
