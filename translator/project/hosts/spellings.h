#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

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
  struct Slot {
    std::uint64_t digest = 0;
    Tally tally;  // without occurrences if the slot is free
  };

  std::size_t index_for(std::uint64_t digest) const;
  void grow();

  // Open addressing: counting a project's words takes twice as long with std::unordered_map.
  std::vector<Slot> slots_ = std::vector<Slot>(16);
  std::size_t word_count_ = 0;
};

// Reads a project or a package only as far as a question takes, nearest files first, and remembers
// what it has read. Threads may share it, and so may runs between which no file changes.
class Spellings {
 public:
  // Once it holds, it must hold for any larger tally. So the order of reading changes no answer.
  using Test = std::function<bool(Tally)>;

  // Whether the name passes the test in the scripts and shaders around `file`, itself among them:
  // those below its esslc.toml, or else below the nearest package.json, or else below the current
  // folder.
  bool in_project(const Files& files, std::string_view name,
                  const std::shared_ptr<const SourceFile>& file, const std::string& project_file,
                  const Test& test);
  bool in_package(const Files& files, std::string_view name, const std::string& folder,
                  const Test& test);

 private:
  struct Tree {
    bool takes_only_glsl = false;
    std::map<std::string, FileStatus, std::less<>> unread;   // by path
    std::unordered_map<std::string, std::uint64_t> digests;  // of the files that were read
    Vocabulary words;
  };

  // How a file differs from what its tree has, as when an editor pipes it in.
  struct Difference {
    std::shared_ptr<const SourceFile> file;
    Vocabulary added;
    Vocabulary removed;
  };

  Tree& tree_at(const Files& files, const std::string& folder, bool takes_only_glsl);
  bool read_next(const Files& files, Tree& tree, std::string_view prefix);
  Difference difference_of(const Files& files, Tree& tree, const std::string& path,
                           const std::shared_ptr<const SourceFile>& file);

  std::mutex mutex_;
  std::map<std::pair<std::string, bool>, Tree> trees_;
  Difference difference_;  // of the latest file to ask
  std::string buffer_;
};

}  // namespace esslc::project
