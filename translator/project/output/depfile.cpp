#include "translator/project/output/depfile.h"

#include "translator/project/base/problem.h"
#include "translator/project/base/text.h"

namespace esslc::project {
namespace {

// Make takes these for an assignment, a recipe, an order-only list, a pattern and a member of an
// archive. Ninja knows none of the escapes that would prevent that.
bool make_would_misread(std::string_view path, bool is_target) {
  return path.find_first_of(is_target ? "=;|%" : "=;|") != std::string_view::npos ||
         (path.ends_with(')') && contains(path, "("));
}

// As GCC writes them, which is what Make and Ninja read. A drive's colon stays as it is.
std::string escape(std::string_view path, std::string_view root) {
  std::string escaped(root.substr(0, root.find('/')));
  std::size_t backslashes = 0;
  for (const char c : path.substr(escaped.size())) {
    if (c == ' ' || c == '\t') escaped.append(backslashes + 1, '\\');
    if (c == '#' || c == ':') escaped += '\\';
    if (c == '$') escaped += '$';
    escaped += c;
    backslashes = c == '\\' ? backslashes + 1 : 0;
  }
  return escaped;
}

}  // namespace

std::string depfile_text(const Paths& paths, std::span<const std::string> targets,
                         const std::set<std::string>& inputs, bool make_reads_it) {
  const auto spell = [&](std::string_view path, bool is_target) {
    if (path.find_first_of("\r\n") != std::string_view::npos || path.ends_with('\\')) {
      fail(Problem::usage, path, "a depfile has no way to spell this name", "rename the file");
    }
    if (make_reads_it && make_would_misread(path, is_target)) {
      fail(Problem::usage, path, "no spelling of this name in a depfile suits both Make and Ninja",
           "rename the file, or give --depfile-for-ninja");
    }
    return escape(path, paths.root_of(path));
  };
  std::string text;
  for (const std::string& target : targets) text += spell(target, true) + ' ';
  text.back() = ':';
  for (const std::string& input : inputs) text.append(" \\\n  ") += spell(input, false);
  text += '\n';
  // With a rule of its own, a file that has since been deleted does not stop Make.
  for (const std::string& input : inputs) text += spell(input, false) + ":\n";
  return text;
}

}  // namespace esslc::project
