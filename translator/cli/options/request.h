#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include <esslc/options.h>

#include "translator/cli/options/layer.h"

namespace esslc::cli {

enum class Command : std::uint8_t { check, translate, preprocess, reflect };
enum class Format : std::uint8_t { text, json, sarif, github };
enum class ColourChoice : std::uint8_t { automatic, always, never };

struct ProgramPaths {
  std::string vertex;
  std::string fragment;
};

// What the command line asks for.
struct Request {
  Command command = Command::check;
  std::vector<std::string> paths;
  std::vector<ProgramPaths> programs;
  bool paths_are_changes = false;
  bool links = true;
  std::string stdin_name = "<stdin>";

  Layer layer;
  Options output_options;  // only its part on what is written
  std::optional<std::string> config_file;
  bool finds_config = true;

  std::optional<std::string> output_file;
  std::optional<std::string> out_folder;
  std::optional<std::string> base_folder;
  std::optional<std::string> depfile;
  std::vector<std::string> depfile_targets;
  std::optional<std::string> header;
  std::optional<std::string> header_prefix;

  Format format = Format::text;
  ColourChoice colour = ColourChoice::automatic;
  unsigned threads = 0;  // 0 for one on each core

  // Whether standard output is taken, so that a report must go to standard error.
  bool prints_product() const {
    return command != Command::check && !output_file && !out_folder && !header;
  }
};

// Gives nothing if the arguments ask for help or the version, which it prints.
std::optional<Request> parse_arguments(std::span<char* const> arguments);

}  // namespace esslc::cli
