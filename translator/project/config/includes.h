#pragma once

#include <memory>
#include <mutex>
#include <string>
#include <unordered_map>
#include <vector>

#include <esslc/options.h>

#include "translator/project/base/files.h"

namespace esslc::project {

// Finds included files along one search path, and reads each of them once. Threads may share it.
class Includes {
 public:
  // `root` is the project's folder.
  Includes(const Files& files, std::string_view root, std::vector<std::string> folders,
           std::vector<std::string> suffixes);

  // Null if there is no such file.
  std::shared_ptr<const File> find(const IncludeRequest& request) const;

  // The paths that are tried, in order.
  std::vector<std::string> candidates(const IncludeRequest& request) const;

 private:
  std::shared_ptr<const File> search(const IncludeRequest& request) const;

  const Files& files_;
  std::string root_;
  std::vector<std::string> folders_;
  std::vector<std::string> suffixes_;

  mutable std::mutex mutex_;
  mutable std::unordered_map<std::string, std::shared_ptr<const File>> found_;
  mutable std::size_t bytes_kept_ = 0;
};

// An included file or a prelude. From a JavaScript module it takes the template string.
File read_shader_part(const Files& files, const std::string& path);

}  // namespace esslc::project
