#include "translator/tools/cli/help.h"

#include <array>

namespace esslc::cli {
namespace {

// In the order of Command.
constexpr std::array<CommandHelp, 5> command_help{{
    {R"(Usage: esslc check [options] PATH...

Judges shaders as a browser does, and links each vertex shader with its fragment shader.
A PATH is a shader, a page, a script or a component that holds shaders, a folder to search, or -
for standard input.
)",
     R"(Examples:
  esslc check shaders/
  esslc check --preset three src/
  esslc check --profile webgl1 --limits minimum sky.vert
  esslc check --variant FOG --variant LIGHTS=1,2,4 lit.frag
  esslc check --format sarif . > esslc.sarif
  esslc check --changed $(git diff --name-only HEAD)
)"},
    {R"(Usage: esslc translate [options] --target TARGET PATH... [-o FILE | --out-dir FOLDER]

Checks shaders, lowers gl_DrawID, and writes them for another API. A shader with errors gets no
output, and the others still do.
)",
     R"(Examples:
  esslc translate --target glsl330 batch.vert
  esslc translate --target spirv shaders/ --out-dir build/spirv
  esslc translate --target essl --minify --unguarded sky.frag -o sky.min.frag
  esslc translate --target essl300 shaders/ --embed shaders.h --depfile shaders.d
)"},
    {R"(Usage: esslc preprocess [options] FILE

Prints a shader with its preludes, includes, macros and conditions resolved.
)",
     R"(Examples:
  esslc preprocess -DFOG -I lib lit.frag
  esslc preprocess --stage fragment - < lit.glsl
)"},
    {R"(Usage: esslc reflect [options] PATH...

Prints the attributes, uniforms and blocks of each program as JSON. With --target, it adds the
names, locations and bindings that they have in that output.
)",
     R"(Examples:
  esslc reflect sky.vert
  esslc reflect --target spirv shaders/ -o bindings.json
)"},
    {R"(Usage: esslc bundle [options] PATH... [-o FILE | --out-dir FOLDER]

Writes text for an engine that preprocesses it again. Files are included. Conditions, macros and the
engine's own #include <chunk> stay, and no prelude or #version is added.
)",
     R"(Examples:
  esslc bundle water.frag
  esslc bundle --minify src/shaders/ --out-dir dist/shaders
)"},
}};

}  // namespace

std::string_view general_help() {
  return R"(Usage: esslc COMMAND [options] PATH...

Checks WebGL shaders as a browser does, and translates them for every graphics API.

Commands:
  check        judge shaders, and link their programs
  translate    write them as ESSL, GLSL, SPIR-V, HLSL, MSL or WGSL
  bundle       join and minify them for an engine, such as three.js
  preprocess   print a shader after the preprocessor
  reflect      print attributes, uniforms and blocks as JSON

Examples:
  esslc check shaders/
  esslc translate --target glsl330 batch.vert
  esslc translate --target spirv shaders/ --out-dir build/spirv
  esslc reflect batch.vert

`esslc COMMAND --help` lists a command's options, and `esslc --version` prints the version.
Settings also come from the nearest esslc.toml above each shader.

Exit status: 0 all is well, 1 a shader has errors, 2 bad usage or a file that cannot be used.
)";
}

CommandHelp help_for(project::Command command) {
  return command_help[static_cast<std::size_t>(command)];
}

}  // namespace esslc::cli
