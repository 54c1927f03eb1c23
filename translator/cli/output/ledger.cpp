#include "translator/cli/output/ledger.h"

#include "translator/cli/base/files.h"
#include "translator/cli/base/problem.h"

namespace esslc::cli {
namespace {

// As GCC writes them, which is what Make and Ninja read.
std::string escape_for_make(std::string_view path) {
  if (path.find_first_of("\r\n") != std::string_view::npos || path.ends_with('\\')) {
    fail(Problem::usage, path, "a depfile has no way to spell this name", "rename the file");
  }
  std::string escaped;
  std::size_t backslashes = 0;
  for (const char c : path) {
    if (c == ' ' || c == '\t') escaped.append(backslashes + 1, '\\');
    if (c == '#' || c == ':') escaped += '\\';
    if (c == '$') escaped += '$';
    escaped += c;
    backslashes = c == '\\' ? backslashes + 1 : 0;
  }
  return escaped;
}

}  // namespace

void Ledger::note_input(const std::string& path) {
  if (request_.depfile && !inputs_.contains(path) && is_regular_file(path)) inputs_.insert(path);
}

void Ledger::write_output(const std::string& path, std::string_view bytes) {
  write_file(path, bytes);
  if (request_.depfile) outputs_.push_back(path);
}

void Ledger::write_depfile() const {
  const auto& targets = request_.depfile_targets.empty() ? outputs_ : request_.depfile_targets;
  if (!request_.depfile || targets.empty()) return;
  std::string text;
  for (const std::string& target : targets) text += escape_for_make(target) + ' ';
  text.back() = ':';
  for (const std::string& input : inputs_) text.append(" \\\n  ") += escape_for_make(input);
  text += '\n';
  // With a rule of its own, a file that has since been deleted does not stop Make.
  for (const std::string& input : inputs_) text += escape_for_make(input) + ":\n";
  write_file(*request_.depfile, text);
}

}  // namespace esslc::cli
