#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <esslc/diagnostic.h>

#include "translator/project/containers/embedding.h"
#include "translator/project/scripts/modules.h"

// Files that hold shaders among other things: pages, components and scripts.
namespace esslc::project {

bool is_page(std::string_view path);           // .html
bool is_shader_module(std::string_view path);  // .glsl.js
bool is_container(std::string_view path);      // those, and .js, .tsx, .vue and the like

struct SearchOptions {
  bool takes_strings = true;   // else only what a script's type or a module's name declares
  std::optional<Stage> stage;  // for a shader whose label tells none
};

struct Contents {
  std::vector<InlineShader> shaders;
  std::vector<InlineProgram> programs;  // every shader is in one at least
  std::vector<Diagnostic> unchecked;    // for what may be a shader, but cannot be read
};

// A file that cannot be searched is thrown as a Failure.
Contents shaders_in(const std::string& path, std::string_view text, const SearchOptions& options,
                    Modules& modules);

// For a shader file that is to be judged as a string is. `stage` is what its name tells.
InlineShader as_inline_shader(const std::string& path, std::string_view text,
                              std::optional<Stage> stage);

// What a .glsl.js module gives as an included file or a prelude. Blank space before it keeps the
// module's own lines.
Embedding chunk_in(const std::string& path, const Files& files);

}  // namespace esslc::project
