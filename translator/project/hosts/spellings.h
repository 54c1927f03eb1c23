#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <string_view>
#include <unordered_map>
#include <unordered_set>

#include "translator/project/base/files.h"
#include "translator/project/base/mapped_text.h"

// Where else a name is spelt, which tells a name that a host supplies from a misspelt one.
namespace esslc::project {

struct Tally {
  int occurrences = 0;
  int declarations = 0;  // `uniform vec2 name`, `float name(`
  int definitions = 0;   // `#define name`, `defines.name`, `f('name')`

  Tally& add(const Tally& other, int times = 1);
};

// The words of some GLSL or JavaScript.
class Vocabulary {
 public:
  Vocabulary() = default;
  explicit Vocabulary(std::string_view text) { add(text); }

  void add(std::string_view text);
  Tally operator[](std::string_view word) const;

 private:
  std::unordered_map<std::uint64_t, Tally> by_digest_;
};

// Reads a project or a package when it is first asked about, which a run without undeclared names
// never does. Threads may share it.
class Spellings {
 public:
  explicit Spellings(const Files& files) : files_(files) {}

  // In the scripts and shaders around `file`, itself among them: those below its esslc.toml, or
  // else below the nearest package.json, or else below the current folder.
  Tally in_project(std::string_view name, const std::shared_ptr<const SourceFile>& file,
                   const std::string& project_file);
  Tally in_package(std::string_view name, const std::string& folder);

 private:
  struct Tree {
    Vocabulary words;
    std::unordered_map<std::string, std::uint64_t> contents;  // the digest of each file
  };

  // How a file differs from what the tree has, as when an editor pipes it in.
  struct Difference {
    Vocabulary added;
    Vocabulary removed;
  };

  std::string root_for(const std::string& path) const;
  const Tree& tree_at(const std::string& folder, bool takes_only_glsl);

  const Files& files_;
  std::mutex mutex_;
  std::map<std::string, Tree> trees_;
  std::map<std::string, Difference> differences_;  // by path
};

}  // namespace esslc::project
