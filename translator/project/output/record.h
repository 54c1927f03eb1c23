#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "translator/project/base/digest.h"
#include "translator/project/base/record_file.h"
#include "translator/project/base/spool.h"
#include "translator/project/order.h"

namespace esslc::project {

// What an output was made from. All is empty for one that many shaders make, such as a header.
struct Provenance {
  std::string_view source;   // empty for a pipe
  std::string_view stem;     // what the names of all that shader's outputs start with
  std::string_view root;     // the named file or folder through which the run came to the source
  std::string_view partner;  // the source's other stage, if --program gave it
};

// The record of the outputs in a folder, which runs on different sources and targets can share. A
// run adds what it writes, and deletes what it has made stale:
//
//   - the outputs of a shader that now has outputs of other names,
//   - whatever else came of the same named file or folder, for a target with the same suffix,
//   - the outputs of a source that is gone, if the run searched or was given a file in its folder.
//
// But a run cannot know the programs that other runs are given. So it leaves the outputs of a
// --program that it does not make itself, until one of that program's two files changes.
//
// In a record that is one order's own, all that the run does not write is stale. A shader with
// errors keeps its outputs, and a file that has changed since it was written is never deleted.
class Record {
 public:
  Record(const Order& order, const Files& files);

  const std::string& path() const { return path_; }

  void note_root(const std::string& root, FileKind kind);
  void note_failure(std::string_view source);
  void add(const std::string& output, FileId id, std::uint64_t content, const Provenance& from);

  // A run that is not whole may have missed shaders, so it deletes nothing.
  void save(bool run_is_whole, const std::function<bool(FileId)>& is_input);

 private:
  // A way from the record's folder, kept since the next output will likely take it too.
  struct Way {
    std::optional<std::string> destination;
    std::string from_here;
  };

  const std::string& follow(Way& way, std::string_view destination) const;
  std::string from_here(std::string_view path) const { return files_.relative(path, folder_); }
  std::uint64_t scope_of(std::string_view root);
  std::uint64_t program_text(const RecordEntry& entry);
  bool serves_another_run(const RecordEntry& entry);
  bool is_stale(const RecordEntry& entry, bool run_is_whole);
  bool has_lost_source(const RecordEntry& entry);
  void remove_if_untouched(const RecordEntry& entry, const std::optional<FileStatus>& record,
                           const std::function<bool(FileId)>& is_input);
  void update(bool run_is_whole, const std::function<bool(FileId)>& is_input);

  const Files& files_;
  bool is_private_;
  std::string path_;
  std::string folder_;  // absolute
  std::string_view suffix_;
  std::string config_;

  Way to_output_;
  Way to_source_;
  Way to_root_;
  Spool added_;
  std::uint64_t added_sum_ = 0;  // of the lines' digests
  DigestSet written_paths_;
  DigestSet written_files_;
  DigestSet written_families_;
  DigestSet written_programs_;
  DigestSet failed_sources_;
  DigestSet scopes_;
  DigestSet searched_folders_;
  DigestSet folders_of_named_files_;
  std::string buffer_;
};

}  // namespace esslc::project
