#pragma once

#include <memory>
#include <string>
#include <vector>

#include "translator/front/preprocess/device.h"
#include "translator/front/preprocess/preprocessed.h"
#include "translator/front/preprocess/text_options.h"

namespace esslc {

class Diagnostics;
class NameTable;
class Sources;
struct Options;
struct Source;

namespace pp {
class Reader;
}

// Turns a shader, its preludes and its includes into tokens or text. It keeps its memory between
// runs. A run may throw Abandoned, and leaves none of the shader's macros in the name table.
class Preprocessor {
 public:
  // Interns the words of directives and the predefined macros, which the table must then keep.
  static void add_names(NameTable& names);

  Preprocessor(NameTable& names, Sources& sources);
  ~Preprocessor();

  // What later runs assume of the device, and what the runs so far have asked of it.
  Device& device();

  // For a foreign version this stops after #version, so it sees no `#pragma shader_stage`.
  Preprocessed run(const Source& source, const Options& options, Diagnostics& diagnostics,
                   int implied_version = 100);

  // Appends text that keeps #version, #extension and #pragma. Reads a foreign version by its own
  // rules: `##` joins tokens, and in desktop GLSL an undefined name in a condition is 0.
  Preprocessed run_to_text(const Source& source, const Options& options, Diagnostics& diagnostics,
                           std::string& out, const TextOptions& text_options = {});

  // The names of the files that the last run included, each once, also after an error.
  std::vector<std::string> includes() const;

 private:
  std::unique_ptr<pp::Reader> reader_;
};

}  // namespace esslc
