#include "translator/project/output/depfile.h"

#include "translator/base/format.h"
#include "translator/project/base/problem.h"
#include "translator/project/base/text.h"
#include "translator/project/config/glob.h"

namespace esslc::project {
namespace {

// Make expands `a[1].vert`, and keeps it as it is only if nothing else fits.
bool expands_to_another_file(const Paths& paths, std::string_view path) {
  const std::size_t bracket = path.find('[');
  if (bracket == std::string_view::npos || contains(path, "\\")) return false;
  const std::string folder(folder_of(path.substr(0, bracket)));
  std::string_view rest = path.substr(folder.size());
  const std::string_view own_name = take_until(rest, '/');
  const Glob pattern(fmt::format("/{}", own_name));
  bool has_other = false;
  const auto consider = [&](std::string_view name, FileKind) {
    has_other |= name != own_name && pattern.matches(name);
  };
  failure_of([&] { paths.system().list(folder, [](std::string_view) { return true; }, consider); });
  return has_other;
}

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
    if (make_reads_it &&
        (make_would_misread(path, is_target) || expands_to_another_file(paths, path))) {
      fail(Problem::usage, path, "no spelling of this name in a depfile suits both Make and Ninja",
           "rename the file, or give --depfile-for-ninja");
    }
    return escape(path, paths.root_of(path));
  };
  std::string text;
  for (const std::string& target : targets) text += spell(target, true) + ' ';
  text.back() = ':';
  // With a rule of its own, a file that has since been deleted does not stop Make.
  std::string own_rules;
  for (const std::string& input : inputs) {
    const std::string name = spell(input, false);
    text.append(" \\\n  ") += name;
    own_rules.append(name) += ":\n";
  }
  return text + '\n' + own_rules;
}

}  // namespace esslc::project
