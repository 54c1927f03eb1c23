#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <esslc/options.h>

#include "translator/project/base/mapped_text.h"

// A shader that lies in a page or a script, and what the code around it tells of its host: the
// engine or the application that hands it to WebGL, and may add to it first.
namespace esslc::project {

// What the shaders of one file share.
struct Container {
  std::shared_ptr<const SourceFile> file;
  std::vector<std::string> imports;     // specifiers, and the sources of a page's scripts
  std::vector<std::string> files_read;  // for constants
  bool shows_whole_host = false;        // it gives its shaders to WebGL itself, and adds nothing
};

// The object, call or element that is given a shader: `new ShaderMaterial({defines, ...})`.
struct Material {
  std::string kind;                         // the name of its class or function, or empty
  std::optional<std::string> glsl_version;  // "GLSL1" or "GLSL3", unless it may be set elsewhere
  std::vector<MacroOption> defines;
  bool has_unknown_defines = false;
};

// Why a text is not all of its shader, or may be no shader at all.
struct Doubt {
  FileRange place;
  std::string reason;
  std::string help;
  bool hides_declarations = true;
  bool has_holes = false;  // so it is not all checked even if it passes
};

// With a number after it, it stands in the text for a value that is known only when the script
// runs.
inline constexpr std::string_view unknown_value = "_UNKNOWN_VALUE_";

struct Embedding {
  enum class Kind : std::uint8_t {
    string,    // found by its content
    declared,  // by a script's type, or by the name of its .glsl.js module
    file,      // a shader file that a script imports
  };

  Kind kind = Kind::string;
  std::shared_ptr<const Container> container;
  MappedText text;
  FileRange home;  // the expression that holds `main`
  std::optional<Doubt> doubt;
  bool is_piece = false;  // the script adds to it, or rewrites it
  bool stage_is_guess = false;
  bool may_be_included = false;  // only its content tells its stage
};

struct InlineShader {
  std::string label;  // the script's id, or the name of the constant or the key; it may be empty
  std::optional<Stage> stage;
  std::shared_ptr<Embedding> embedding;
};

// One shader, or a vertex and a fragment shader.
struct InlineProgram {
  std::vector<std::size_t> shaders;          // indices
  std::shared_ptr<const Material> material;  // it may be null
};

}  // namespace esslc::project
