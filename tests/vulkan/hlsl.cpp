#include "tests/vulkan/hlsl.h"

#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <sstream>
#include <stdexcept>

#include "tests/support/snapshot.h"

namespace esslc::test {
namespace {

// glslang numbers inputs and outputs in their order, whatever their semantics. That is how Direct3D
// matches varyings, but not attributes.
std::string with_locations(const std::string& text) {
  constexpr std::string_view semantic = " : TEXCOORD";
  std::istringstream lines(text);
  std::string located;
  bool is_input = false;
  for (std::string line; std::getline(lines, line); located += line + '\n') {
    if (line.starts_with("struct ")) is_input = line == "struct SPIRV_Cross_Input";
    const std::size_t found = line.find(semantic);
    if (!is_input || found == std::string::npos) continue;
    const int location = std::stoi(line.substr(found + semantic.size()));
    located += "[[vk::location(" + std::to_string(location) + ")]]";
  }
  return located;
}

}  // namespace

std::string compile_hlsl(const std::string& text, Stage stage) {
  const std::string stem = ESSLC_SCRATCH_FOLDER "/hlsl-" + std::to_string(getpid());
  write_file(stem + ".hlsl", stage == Stage::vertex ? with_locations(text) : text);
  std::ostringstream command;
  command << "'" ESSLC_GLSLANG "' -D -V --hlsl-dx-position-w -e main "
          // glslang misspells this one.
          << "-DEvaluateAttributeCentroid=EvaluateAttributeAtCentroid -S "
          << (stage == Stage::vertex ? "vert" : "frag") << " --stb " << first_texture_binding
          << " --ssb " << first_sampler_binding << " -o '" << stem << ".spv' '" << stem
          << ".hlsl' > '" << stem << ".log'";
  const int status = std::system(command.str().c_str());
  std::string spirv = read_file(stem + ".spv");
  const std::string log = read_file(stem + ".log");
  for (const char* suffix : {".hlsl", ".spv", ".log"}) std::remove((stem + suffix).c_str());
  if (status != 0) throw std::runtime_error(log + text);
  return spirv;
}

}  // namespace esslc::test
