#pragma once

#include <string_view>

#include "translator/project/order.h"

namespace esslc::cli {

// What stands before and after a command's options.
struct CommandHelp {
  std::string_view synopsis;
  std::string_view examples;
};

std::string_view general_help();
CommandHelp help_for(project::Command command);

}  // namespace esslc::cli
