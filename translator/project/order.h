#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <esslc/diagnostic.h>
#include <esslc/options.h>

#include "translator/project/base/record_file.h"
#include "translator/project/config/layer.h"
#include "translator/target/target.h"

namespace esslc::project {

enum class Command : std::uint8_t { check, translate, preprocess, reflect, bundle };

struct ProgramPaths {
  std::string vertex;
  std::string fragment;
};

// The files that a run writes.
struct Destinations {
  std::optional<std::string> file;
  std::optional<std::string> folder;
  std::optional<std::string> base_folder;  // outputs are named by their inputs' paths below it
  bool has_reflection = false;             // as JSON, beside each output in `folder`
  std::optional<std::string> header;
  std::optional<std::string> header_prefix;
  std::optional<std::string> record;  // of this order alone, in place of the one in `folder`
  std::optional<std::string> depfile;
  std::vector<std::string> depfile_targets;
  bool make_reads_depfile = true;
};

// What a run is to do. Every path but those in `paths` is tidy, as Paths makes it.
struct Order {
  Command command = Command::check;
  std::vector<std::string> paths;  // files, folders, or "-" for standard input
  std::vector<ProgramPaths> programs;
  bool paths_are_changes = false;
  // A bundler has met the paths, and nobody has named them. So a check leaves out what is excluded,
  // says nothing of parts, and lets a shader file lack what its host adds, as a string may.
  bool paths_are_imported = false;
  bool links = true;
  std::string stdin_name = "<stdin>";

  Layer layer;                // it overrules esslc.toml
  std::string likely_preset;  // the name of a built-in one, for where no layer names a preset
  std::optional<std::string> config_file;
  bool finds_config = true;

  // Only its part on what is written. With it, `reflect` describes the translation. `bundle` takes
  // only `minify` from it.
  std::optional<Options> translation;
  Destinations to;
  bool prints = false;  // the shaders or the reflection go to standard output

  std::vector<Diagnostic> warnings;  // about the order itself, to be reported with the rest

  bool writes_shaders() const {
    return command == Command::translate || command == Command::bundle;
  }
  // It works on text alone, so it has no programs and no variants.
  bool is_textual() const { return command == Command::preprocess || command == Command::bundle; }
  Target target() const { return translation ? translation->target : Target::essl; }
  // Only with a folder or a record among the destinations.
  std::string record_path() const {
    return to.record ? *to.record : *to.folder + std::string(record_file_name);
  }
};

// What an output's name ends in, after a dot.
constexpr std::string_view suffix_for(Target target) { return row_of(target).suffix; }

}  // namespace esslc::project
