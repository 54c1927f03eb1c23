#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include <esslc/options.h>

// All that the library does with the disk. A shader may come from anyone, and a diagnostic quotes
// what it includes, so nothing outside the caller's include folders is ever read.
namespace esslc::pp {

// The normal path of the file, if it lies in one of the folders once its links are followed.
std::optional<std::string> find_in_folders(const IncludeRequest& request,
                                           std::span<const std::string> folders);

// What tells a file on disk from others: "a/../b.glsl" is "b.glsl".
std::string normal_path(std::string_view path);

std::optional<std::string> read_at_most(const std::string& path, std::size_t size);

}  // namespace esslc::pp
