#include "translator/cli/options/glob.h"

#include <fnmatch.h>

#include <algorithm>
#include <span>

#include <fmt/format.h>

#include "translator/cli/base/problem.h"
#include "translator/cli/base/text.h"

namespace esslc::cli {
namespace {

constexpr std::size_t most_alternatives = 256;
constexpr std::size_t longest_pattern = 1024;

// Whether the parts match the start of the path. Only the latest `**` ever needs another try.
bool matches_start(std::span<const std::string> parts, std::string_view path) {
  std::span<const std::string> after_stars;
  std::string_view retry_path;
  while (!parts.empty()) {
    if (parts[0] == "**") {
      parts = after_stars = parts.subspan(1);
      retry_path = path;
    } else if (path.empty()) {
      return false;
    } else if (fnmatch(parts[0].c_str(), std::string(take_until(path, '/')).c_str(), 0) == 0) {
      parts = parts.subspan(1);
    } else {
      take_until(retry_path, '/');
      parts = after_stars;
      path = retry_path;
      if (parts.empty()) return false;
    }
  }
  return true;
}

}  // namespace

Glob::Glob(std::string_view pattern) : is_exception_(pattern.starts_with('!')) {
  if (is_exception_) pattern.remove_prefix(1);
  if (pattern.empty()) fail_usage("a pattern cannot be empty");
  if (pattern.size() > longest_pattern) {
    fail_usage(fmt::format("a pattern cannot be longer than {} bytes", longest_pattern));
  }
  if (contains(pattern, "\\")) {
    fail_usage("a pattern cannot hold `\\`", "separate folders with `/`");
  }
  add(pattern);
}

void Glob::add(std::string_view pattern) {
  const std::size_t close = pattern.find('}');
  const std::size_t open = pattern.rfind('{', close);
  if (close != std::string_view::npos && open != std::string_view::npos) {
    for (const std::string& choice : split_list(pattern.substr(open + 1, close - open - 1))) {
      add(fmt::format("{}{}{}", pattern.substr(0, open), choice, pattern.substr(close + 1)));
    }
    return;
  }
  if (alternatives_.size() == most_alternatives) {
    fail_usage(fmt::format("a pattern cannot have more than {} alternatives", most_alternatives));
  }
  std::vector<std::string>& parts = alternatives_.emplace_back();
  if (!contains(pattern.substr(0, pattern.size() - 1), "/")) parts.emplace_back("**");
  while (!pattern.empty()) {
    const std::string_view part = take_until(pattern, '/');
    if (!part.empty() && part != ".") parts.emplace_back(part);
  }
}

bool Glob::matches(std::string_view relative_path) const {
  return std::ranges::any_of(
      alternatives_, [&](const auto& parts) { return matches_start(parts, relative_path); });
}

bool Glob::has_wildcards(std::string_view pattern) {
  return pattern.find_first_of("*?[{") != std::string_view::npos;
}

bool selects(const std::vector<Glob>& globs, std::string_view relative_path) {
  const auto last = std::find_if(globs.rbegin(), globs.rend(),
                                 [&](const Glob& glob) { return glob.matches(relative_path); });
  return last != globs.rend() && !last->is_exception();
}

}  // namespace esslc::cli
