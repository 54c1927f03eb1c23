#include "translator/project/config/glob.h"

#include <algorithm>
#include <map>
#include <optional>

#include "translator/base/format.h"
#include "translator/project/base/paths.h"
#include "translator/project/base/problem.h"
#include "translator/project/base/text.h"

namespace esslc::project {
namespace {

constexpr std::size_t most_alternatives = 256;
constexpr std::size_t longest_pattern = 1024;

// Takes `?`, a set such as `[!a-z]`, or a plain character off the pattern, and tests `c` against
// it.
bool take_matching(std::string_view& pattern, char32_t c) {
  const bool is_negated = pattern.starts_with("[!") || pattern.starts_with("[^");
  const std::size_t first = is_negated ? 2 : 1;
  const std::size_t close = pattern[0] == '[' ? pattern.find(']', first + 1) : pattern.npos;
  if (close == pattern.npos) {
    const char32_t wanted = take_code_point(pattern);
    return wanted == '?' || wanted == c;
  }
  std::string_view set = pattern.substr(first, close - first);
  pattern.remove_prefix(close + 1);
  while (!set.empty()) {
    const char32_t low = take_code_point(set);
    const bool is_range = set.size() > 1 && set[0] == '-';
    if (is_range) set.remove_prefix(1);
    const char32_t high = is_range ? take_code_point(set) : low;
    if (c >= low && c <= high) return !is_negated;
  }
  return is_negated;
}

// Only the latest `*` ever needs another try.
bool matches_name(std::string_view pattern, std::string_view name) {
  std::optional<std::string_view> after_star;
  std::string_view retry_name;
  while (!name.empty()) {
    if (pattern.starts_with('*')) {
      after_star = pattern = pattern.substr(1);
      retry_name = name;
    } else if (pattern.empty() || !take_matching(pattern, take_code_point(name))) {
      if (!after_star) return false;
      take_code_point(retry_name);
      pattern = *after_star;
      name = retry_name;
    }
  }
  return pattern.find_first_not_of('*') == pattern.npos;
}

enum class AnchorPlace : std::uint8_t { start, end, inside };

// Plain text that a name must have in order to match.
struct Anchor {
  AnchorPlace place;
  std::string_view text;

  bool operator<(const Anchor& other) const {
    return std::pair(place, text) < std::pair(other.place, other.text);
  }
};

// Those of one alternative. "fx*_blur_*.frag" has "fx", ".frag" and "_blur_".
std::vector<Anchor> anchors_of(std::span<const std::string> parts) {
  std::vector<Anchor> anchors;
  for (const std::string_view part : parts) {
    anchors.push_back({AnchorPlace::start, part.substr(0, part.find_first_of("*?["))});
    anchors.push_back({AnchorPlace::end, part.substr(part.find_last_of("*?]") + 1)});
  }
  for (const std::string_view part : parts) {
    const std::string_view plain = part.substr(0, part.find('['));
    for (std::size_t star = plain.find_first_of("*?"), next = 0;
         star != plain.npos && (next = plain.find_first_of("*?", star + 1)) != plain.npos;
         star = next) {
      anchors.push_back({AnchorPlace::inside, plain.substr(star + 1, next - star - 1)});
    }
  }
  return anchors;
}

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
    } else if (matches_name(parts[0], take_until(path, '/'))) {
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
  fixed_folder_ = folder_of(pattern.substr(0, pattern.find_first_of("*?[{")));
  if (fixed_folder_.starts_with('/')) fixed_folder_.erase(0, 1);
  if (!contains(pattern.substr(0, pattern.size() - 1), "/")) fixed_folder_.clear();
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

bool Glob::is_pattern(std::string_view text) {
  return text.starts_with('!') || text.find_first_of("*?[{") != std::string_view::npos;
}

GlobLists::GlobLists(const std::vector<std::span<const Glob>>& lists) {
  std::map<Anchor, std::size_t> uses;
  for (std::uint32_t list = 0; list < lists.size(); ++list) {
    for (const Glob& glob : lists[list]) {
      members_.push_back({&glob, list});
      for (const auto& parts : glob.alternatives_) {
        for (const Anchor& anchor : anchors_of(parts)) ++uses[anchor];
      }
    }
  }
  // Each alternative is filed under its rarest anchor. The empty one, which every name has, is
  // last.
  const auto rank = [&](const Anchor& a) { return std::pair(a.text.empty(), uses[a]); };
  for (std::uint32_t member = 0; member < members_.size(); ++member) {
    for (const auto& parts : members_[member].glob->alternatives_) {
      Anchor best{};
      for (const Anchor& anchor : anchors_of(parts)) {
        if (rank(anchor) < rank(best)) best = anchor;
      }
      Index& index = indices_[static_cast<std::size_t>(best.place)];
      index.members[best.text].push_back(member);
      index.lengths.insert(best.text.size());
    }
  }
}

std::vector<std::uint32_t> GlobLists::selecting(std::string_view relative_path) const {
  std::vector<std::uint32_t> candidates;
  for (std::string_view rest = relative_path; !rest.empty();) {
    const std::string_view name = take_until(rest, '/');
    for (const AnchorPlace place : {AnchorPlace::start, AnchorPlace::end, AnchorPlace::inside}) {
      const Index& index = indices_[static_cast<std::size_t>(place)];
      for (const std::size_t length : index.lengths) {
        if (length > name.size()) break;
        const std::size_t first = place == AnchorPlace::end ? name.size() - length : 0;
        const std::size_t last = place == AnchorPlace::start ? 0 : name.size() - length;
        for (std::size_t start = first; start <= last; ++start) {
          const auto found = index.members.find(name.substr(start, length));
          if (found != index.members.end()) append(candidates, found->second);
        }
      }
    }
  }
  sort_and_deduplicate(candidates);

  std::vector<std::uint32_t> selected;
  for (const std::uint32_t candidate : candidates) {
    const auto [glob, list] = members_[candidate];
    if (!glob->matches(relative_path)) continue;
    if (!selected.empty() && selected.back() == list) selected.pop_back();
    if (!glob->is_exception()) selected.push_back(list);
  }
  return selected;
}

}  // namespace esslc::project
