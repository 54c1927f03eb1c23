#pragma once

#include <filesystem>
#include <initializer_list>
#include <ostream>
#include <string>
#include <string_view>
#include <utility>

#include "tests/cli/process.h"

namespace esslc::test {

inline const std::string vertex_shader =
    "attribute vec4 position;\n"
    "varying vec2 uv;\n"
    "void main() { uv = position.xy; gl_Position = position; }\n";
inline const std::string fragment_shader =
    "precision mediump float;\n"
    "varying vec2 uv;\n"
    "uniform sampler2D image;\n"
    "void main() { gl_FragColor = texture2D(image, uv); }\n";
// It compiles, but does not link with `vertex_shader`.
inline const std::string mismatched_shader =
    "precision mediump float;\n"
    "varying vec4 uv;\n"
    "void main() { gl_FragColor = uv; }\n";
// `nowhere` is at line 2, column 17.
inline const std::string broken_shader = "void main() {\n  gl_Position = nowhere;\n}\n";

struct Run {
  int status;
  std::string out;
  std::string err;
};

// A temporary folder in which to run the command as a user would.
class Scratch {
 public:
  Scratch(std::initializer_list<std::pair<std::string, std::string>> files = {});
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch();

  void write(const std::string& name, std::string_view text) const;
  std::string read(const std::string& name) const;  // empty if there is no such file
  void remove(const std::string& name) const;
  std::string quoted_path(const std::string& name) const;  // absolute, for a command

  // See `run_in` for what a command may be.
  Run run(const std::string& command) const;

  // Runs a command that must succeed, and gives its standard output.
  std::string output_of(const std::string& command) const;
  // Runs a command that must end with `status`, and gives its standard error.
  std::string errors_of(const std::string& command, int status) const;

  // What `check` with these arguments lists: "a.vert b.frag! a.vert+b.frag!". `!` marks a failure.
  std::string checked(const std::string& arguments) const;
  // The files below a folder, less the record of outputs: "a.spv sub/b.spv".
  std::string files_in(const std::string& folder) const;

 private:
  std::filesystem::path path_of(const std::string& name) const;

  std::filesystem::path root_;
};

// For CHECK(text == Containing{"part"}), which shows the text when it fails.
struct Containing {
  std::string_view part;

  friend bool operator==(const std::string& text, Containing c) {
    return text.find(c.part) != std::string::npos;
  }
  friend std::ostream& operator<<(std::ostream& out, Containing c) {
    return out << "... " << c.part << " ...";
  }
};

}  // namespace esslc::test
