#pragma once

#include <memory>

#include "translator/project/file_system.h"

namespace esslc::cli {

// The machine's own files. An output replaces its file in one step, so that it is never seen half
// written. A symbolic link stays one, and a device or a pipe is just written to.
std::unique_ptr<project::FileSystem> make_disk();

std::unique_ptr<project::InputFile> open_standard_input();

}  // namespace esslc::cli
