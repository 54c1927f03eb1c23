#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>

#include "translator/project/base/files.h"
#include "translator/project/order.h"

namespace esslc::cli {

enum class Format : std::uint8_t { text, json, sarif, github };
enum class ColourChoice : std::uint8_t { automatic, always, never };

// What the command line asks for.
struct Request {
  project::Order order;
  Format format = Format::text;
  ColourChoice colour = ColourChoice::automatic;
  unsigned threads = 0;  // 0 for one on each core
};

// Gives nothing if the arguments ask for help or the version, which it prints.
std::optional<Request> parse_arguments(std::span<const std::string> arguments,
                                       const project::Files& files);

}  // namespace esslc::cli
