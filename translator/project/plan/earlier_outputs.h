#pragma once

#include <cstdint>
#include <string>
#include <unordered_map>
#include <unordered_set>

#include "translator/project/base/files.h"

namespace esslc::project {

// Lets a search tell the GLSL that earlier runs wrote from the shaders among which it lies.
class EarlierOutputs {
 public:
  explicit EarlierOutputs(const Files& files) : files_(files) {}

  // If there is a record at that path.
  void learn_from(const std::string& record);
  // Whether a record lists the file, and nobody has changed it.
  bool contain(const std::string& path);

 private:
  const Files& files_;
  std::unordered_set<std::string> records_;
  std::unordered_map<std::uint64_t, std::uint64_t> content_by_file_;
  std::string buffer_;
};

}  // namespace esslc::project
