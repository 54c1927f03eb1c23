#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "translator/base/include_search.h"
#include "translator/front/preprocess/context.h"

namespace esslc::pp {

// Finds and reads the files that #include names, each once in a run.
class Includes {
 public:
  struct Entry {
    File file;
    bool is_included = false;
    bool is_once = false;      // it has been read, and is not to be read again
    bool is_surveyed = false;  // for #extension lines
  };

  explicit Includes(Context& context) : context_(context) {}

  void clear();

  // For the #include at `directive`. Null if there is no such file.
  Entry* find(const IncludeName& name, Location directive);
  Diagnostics::Report report_missing(const IncludeName& name) const;

  // For an #include that is carried out. `rest` is what follows its name, up to a `newline`.
  void finish_directive(const Token& directive, const Token* rest);
  void check_depth(const Token& directive, std::size_t depth) const;

  // For a prelude or the shader itself, which an #include may name too.
  Entry* entry_of_root(std::string_view name);

  void note_inclusion(Entry& entry);
  const std::vector<std::string>& included() const { return included_; }
  std::vector<std::string> take_included() { return std::move(included_); }

  // Hands a file's text to Sources, unless it is too large or not UTF-8.
  Sources::Range load(std::string_view text, const Sources::Origin& origin);
  // The same for a prelude or the shader itself.
  Sources::Range load_root(std::string_view text, const Sources::Origin& origin);
  bool has_looked_for_files() const { return !requests_.empty(); }
  std::size_t loaded_size() const { return loaded_size_; }
  // Whether `load` would take the text.
  bool can_load(std::string_view text) const;

 private:
  Entry* read(const IncludeRequest& request);
  Entry* keep(File file);

  Context& context_;
  std::unordered_map<std::string, Entry> entries_;    // by the file's name
  std::unordered_map<std::string, Entry*> requests_;  // by kind, name and includer
  std::vector<std::string> included_;
  std::size_t loaded_size_ = 0;
  std::size_t directive_count_ = 0;
};

}  // namespace esslc::pp
