#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "translator/project/base/digest.h"
#include "translator/project/base/files.h"
#include "translator/project/base/spool.h"
#include "translator/project/order.h"
#include "translator/project/output/record.h"
#include "translator/project/plan/job.h"

namespace esslc::project {

// Writes all the files of a run, so that none replaces an input or another of them.
//
// A shader may yet include any file, so what exists is left alone until every input is known. New
// files in the output folder are made at once. Each output is noted in a journal, with its bytes if
// they must wait, and `commit` checks the whole journal before it carries any of it out.
class Ledger {
 public:
  Ledger(const Order& order, Files& files);

  void note_root(const std::string& root, FileKind kind);
  void note_failure(std::string_view source);  // its earlier outputs stay
  // For a file that may be an earlier output or a user's own: it must not change.
  void protect(const std::string& path);

  void write_in_folder(const std::string& path, std::string_view bytes, const Shader& source);
  void write(const std::string& path, std::string_view bytes);

  // `run_is_whole` is false if some file or folder could not be read.
  void commit(bool run_is_whole);
  // In place of `commit`, or after it has failed.
  void abandon();

 private:
  enum class Action : std::uint8_t {
    none,   // it is new, and has been written
    touch,  // it has the right bytes; replacing it would cost several times as much
    write,
    stream,  // to a device or a pipe
  };

  struct Output {
    struct Facts {
      Action action;
      bool is_recorded;
      std::optional<FileStatus> status;  // of the file that is there
      std::uint64_t content;
    } facts;
    std::string path;
    std::string owner;  // the shader's title
    std::string source;
    std::string stem;
    std::string root;
    std::string partner;
    std::string bytes;
  };

  void spare_other_stages(const std::string& shader);
  Output::Facts survey(const std::string& path, std::string_view bytes, bool is_recorded);
  void append(const Output::Facts& facts, std::initializer_list<std::string_view> texts);
  template <typename Visit>
  void for_each_output(const Visit& visit);
  std::uint64_t place_of(const std::string& path, const std::optional<FileStatus>& status) const;
  void refuse_conflicts();
  void refuse_to_replace_input(const Output& output);
  [[noreturn]] void refuse_shared_place(std::uint64_t place);
  void carry_out(const Output& output);
  void save_record(bool run_is_whole);

  const Destinations& to_;
  const Files& files_;
  std::optional<Record> record_;
  Spool journal_;
  bool creates_at_once_ = true;
  DigestSet inputs_;
  DigestSet protected_;
  std::set<std::string> depfile_inputs_;
  std::vector<std::string> depfile_targets_;
  std::string buffer_;
};

}  // namespace esslc::project
