// Each shader in cases/ has its outputs beside it. Comments in the shader steer the tests:
//
//   // snapshot: glsl330 essl100,uniform,minify    one output for each word: a target and options
//   // refused by: essl100 glsl120                 the targets that cannot hold it
//   // beyond glslang: essl300                     the targets in which glslang lacks an extension
//   // profile: gles
//
// To renew the outputs: ESSLC_RENEW=1 build/bin/esslc_snapshot_test

#include "tests/support/snapshot.h"

#include <glslang/Public/ResourceLimits.h>
#include <glslang/Public/ShaderLang.h>

#include <algorithm>
#include <filesystem>
#include <iterator>
#include <set>
#include <span>
#include <stdexcept>
#include <vector>

#include <esslc/bridge.h>
#include <esslc/compiler.h>

namespace esslc::test {
namespace {

constexpr Target text_targets[] = {Target::essl,    Target::essl100, Target::essl300,
                                   Target::glsl120, Target::glsl150, Target::glsl330,
                                   Target::glsl410, Target::glsl460};

struct Shader {
  std::string path;
  std::string text;

  std::vector<std::string> words_after(const std::string& key) const {
    const std::size_t found = text.find("// " + key + ":");
    if (found == std::string::npos) return {};
    const std::size_t start = text.find(':', found) + 1;
    std::istringstream line(text.substr(start, text.find('\n', start) - start));
    return {std::istream_iterator<std::string>(line), {}};
  }

  bool lists(const std::string& key, std::string_view word) const {
    return std::ranges::count(words_after(key), word) != 0;
  }

  Options options() const {
    return {.profile = lists("profile", "gles") ? Profile::gles : Profile::automatic,
            .include_folders = {ESSLC_CASES}};
  }
};

std::vector<Shader> shaders() {
  std::set<std::string> paths;
  for (const auto& entry : std::filesystem::directory_iterator(ESSLC_CASES)) {
    const auto suffix = entry.path().extension();
    if (suffix == ".vert" || suffix == ".frag") paths.insert(entry.path());
  }
  REQUIRE(!paths.empty());
  std::vector<Shader> all;
  all.reserve(paths.size());
  for (const std::string& path : paths) all.push_back({path, read_file(path)});
  return all;
}

void set_option(const std::string& word, Options& options) {
  const auto* target = std::ranges::find(text_targets, word, [](Target t) { return name_of(t); });
  // clang-format off
  if (target != std::end(text_targets)) { options.target = *target; }
  else if (word == "hlsl") { options.target = Target::hlsl; }
  else if (word == "msl") { options.target = Target::msl; }
  else if (word == "wgsl") { options.target = Target::wgsl; }
  else if (word == "uniform") { options.draw_id = DrawIdMode::uniform; }
  else if (word == "native") { options.draw_id = DrawIdMode::native; }
  else if (word == "attribute") { options.draw_id = DrawIdMode::attribute; }
  else if (word == "minify") { options.minify = true; }
  else if (word == "unguarded") { options.guarded = false; }
  else if (word == "flipped") { options.flip_y = true; }
  else if (word == "lines") { options.line_directives = true; }
  else if (word.starts_with("name=")) { options.draw_id_name = word.substr(5); }
  else { throw std::invalid_argument("unknown option " + word); }
  // clang-format on
}

std::string errors_in(const Result& result) {
  std::string text;
  for (const Diagnostic& each : result.diagnostics) {
    if (each.severity == Severity::error) text += render(each);
  }
  return text;
}

std::string glslang_errors(const std::string& text, Stage stage) {
  TBuiltInResource limits = *GetDefaultResources();
  limits.maxDualSourceDrawBuffersEXT = 1;
  glslang::TShader shader(stage == Stage::vertex ? EShLangVertex : EShLangFragment);
  const char* characters = text.c_str();
  shader.setStrings(&characters, 1);
  return shader.parse(&limits, 100, false, EShMsgDefault) ? "" : shader.getInfoLog();
}

void judge(Compiler& compiler, const Shader& shader, const Options& options) {
  const std::string target(name_of(options.target));
  const Result result = compiler.translate({shader.path, shader.text}, options);
  INFO(shader.path, " as ", target, ":\n", result.output, errors_in(result));
  CHECK(result.ok != shader.lists("refused by", target));
  if (!result.ok) return;
  if (!shader.lists("beyond glslang", target)) {
    CHECK(glslang_errors(result.output, *result.stage) == "");
  }
  if (target.starts_with("essl")) {
    CHECK(errors_in(compiler.check({shader.path, result.output}, shader.options())) == "");
  }
}

TEST_CASE("outputs are as their snapshots") {
  Compiler compiler(bridge());
  for (const Shader& shader : shaders()) {
    std::string outputs;
    for (const std::string& request : shader.words_after("snapshot")) {
      Options options = shader.options();
      std::istringstream words(request);
      for (std::string word; std::getline(words, word, ',');) set_option(word, options);
      const Result result = compiler.translate({shader.path, shader.text}, options);
      CHECK_MESSAGE(result.ok, errors_in(result));
      outputs += (outputs.empty() ? "=== " : "\n=== ") + request + "\n" + result.output;
    }
    CHECK_MESSAGE(!outputs.empty(), shader.path, " asks for no snapshot");
    check_snapshot(shader.path + ".txt", outputs);
  }
}

TEST_CASE("glslang accepts every output, and esslc the ESSL") {
  glslang::InitializeProcess();
  Compiler compiler;
  for (const Shader& shader : shaders()) {
    Options options = shader.options();
    for (const Target target : text_targets) {
      for (const DrawIdMode mode : {DrawIdMode::automatic, DrawIdMode::native, DrawIdMode::uniform,
                                    DrawIdMode::attribute}) {
        // glslang lacks the ESSL extensions that have the built-ins.
        if (mode == DrawIdMode::native && name_of(target).starts_with("essl")) continue;
        options.target = target;
        options.draw_id = mode;
        for (const bool minify : {false, true}) {
          options.minify = minify;
          judge(compiler, shader, options);
        }
      }
    }
  }
  glslang::FinalizeProcess();
}

TEST_CASE("a name that only another dialect reserves is replaced there") {
  glslang::InitializeProcess();
  Compiler compiler;
  for (const std::string word : {"filter", "active", "common", "partition", "average", "nonprivate",
                                 "controlBarrier", "pervertexEXT", "devicecoherent", "shared"}) {
    const Shader shader{
        "a.vert",
        ("uniform vec4 " + word).append("; void main() { gl_Position = ").append(word) + "; }"};
    for (const Target target : std::span(text_targets).subspan(2)) {
      judge(compiler, shader, {.target = target});
    }
  }
  glslang::FinalizeProcess();
}

}  // namespace
}  // namespace esslc::test
