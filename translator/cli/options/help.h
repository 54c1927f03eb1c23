#pragma once

#include <string_view>

#include "translator/cli/options/request.h"

namespace esslc::cli {

// What stands before and after a command's options.
struct CommandHelp {
  std::string_view synopsis;
  std::string_view examples;
};

std::string_view general_help();
CommandHelp help_for(Command command);

}  // namespace esslc::cli
