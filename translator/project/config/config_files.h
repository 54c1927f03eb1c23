#pragma once

#include <string>
#include <string_view>
#include <vector>

#include <esslc/diagnostic.h>
#include <esslc/limits.h>

#include "translator/project/config/glob.h"
#include "translator/project/config/layer.h"
#include "translator/project/config/presets.h"

namespace esslc::project {

struct Override {
  std::vector<Glob> files;
  Layer layer;
  Position position;
};

// Every vertex shader listed makes a program with every fragment shader listed.
struct ProgramRule {
  std::vector<std::string> vertex;  // paths or globs, from the project's folder
  std::vector<std::string> fragment;
  std::vector<std::string> both;  // files that each hold a whole program
  Position position;
};

// An esslc.toml. The paths in its layers start from the current folder, as its own does.
struct ProjectFile {
  std::string path;
  Layer layer;
  std::vector<Override> overrides;
  std::vector<ProgramRule> programs;
  std::vector<Glob> excluded;
};

// A mistake in any of these files is thrown as a Failure that points at it.
ProjectFile read_project_file(const Files& files, const std::string& path);
Preset read_preset_file(const Files& files, const std::string& path);
Preset read_built_in_preset(std::string_view name);
Limits read_limits_file(const Files& files, const std::string& path);

}  // namespace esslc::project
