#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>

#include "translator/project/base/files.h"
#include "translator/project/scripts/script.h"

namespace esslc::project {

bool is_script(std::string_view path);  // .js, .tsx and the like

// Of a file that is all code.
std::unique_ptr<Script> scan_script(std::shared_ptr<const SourceFile> file);

// Finds and reads the files that scripts import, and keeps the latest for the next importer.
class Modules {
 public:
  struct Module {
    std::shared_ptr<const SourceFile> file;
    std::unique_ptr<Script> script;  // null for a shader file, whose text a bundler imports
  };

  explicit Modules(const Files& files) : files_(files) {}

  // Null unless the specifier is a relative path, and its file can be read.
  const Module* find(std::string_view specifier, std::string_view importer);
  // It ends the life of what `find` has given.
  void forget_if_large();

 private:
  std::optional<std::string> resolve(std::string_view specifier, std::string_view importer) const;

  const Files& files_;
  std::unordered_map<std::string, Module> by_path_;
  std::size_t bytes_kept_ = 0;
};

}  // namespace esslc::project
