#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <esslc/enums.h>

#include "translator/project/containers/embedding.h"

namespace esslc::project {

class Settings;
struct Preset;

// How a shader came into the run.
enum class Origin : std::uint8_t {
  named,
  searched,  // it lies in a folder that was named
  partner,   // it is only the other stage of a program, and gets no output
};

struct Shader {
  std::string path;
  const Settings* settings = nullptr;
  std::optional<Stage> stage;
  bool stage_is_fixed = false;  // else it is the name's, which a #pragma may overrule
  Origin origin = Origin::named;
  bool is_shared = false;  // it serves several programs
  bool is_piped = false;

  // These are set for a shader that is to be translated.
  std::string root;           // the named file or folder that brought it into the run; absolute
  std::string output_stem;    // its path below the output folder: "sea/quad.vert"
  std::string output_tag;     // what tells its outputs apart: "+blur.frag", ".sky_vs"
  std::string given_partner;  // its other stage, if --program has made this pair

  std::shared_ptr<const std::string> text;  // if it is not to be read from `path` when needed
  std::string label;                        // within a page or a module
  std::shared_ptr<const Embedding> embedding;
  std::vector<MacroOption> macros;  // after those of its settings

  std::string output_name() const { return output_stem + output_tag; }
  // "sky.vert", or "index.html#sky-vs"
  std::string title() const { return label.empty() ? path : path + '#' + label; }
};

// A shader on its own, or the stages of a program in pipeline order.
struct Job {
  std::vector<Shader> shaders;
  const Settings* settings = nullptr;  // what the stages share
  bool may_be_included = true;         // so its errors must wait until every includer is known
  std::shared_ptr<const Material> material;
  const Preset* likely_preset = nullptr;  // for where the settings name none

  bool is_program() const { return shaders.size() > 1; }
};

}  // namespace esslc::project
