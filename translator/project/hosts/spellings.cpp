#include "translator/project/hosts/spellings.h"

#include <algorithm>
#include <array>

#include "translator/project/base/digest.h"
#include "translator/project/base/folders.h"
#include "translator/project/base/text.h"
#include "translator/project/containers/containers.h"

namespace esslc::project {
namespace {

constexpr std::size_t most_entries_searched = 20'000;
constexpr std::size_t most_bytes_searched = std::size_t{96} << 20;

bool is_glsl_type(std::string_view word) {
  constexpr auto scalars =
      std::to_array<std::string_view>({"float", "int", "uint", "bool", "void", "struct"});
  if (word.size() < 3) return false;
  if (std::ranges::count(scalars, word) != 0) return true;
  if (contains("biu", word.substr(0, 1))) word.remove_prefix(1);
  return word.starts_with("sampler") || ((word.starts_with("vec") || word.starts_with("mat")) &&
                                         word.size() > 3 && is_digit(word[3]));
}

bool is_storage_qualifier(std::string_view word) {
  return word == "uniform" || word == "varying" || word == "attribute";
}

// Takes the words of a text in turn, each with the punctuation before it.
class WordReader {
 public:
  explicit WordReader(std::string_view text) : text_(text) {}

  bool next() {
    before_previous_ = std::exchange(previous_, word_);
    mark_ = ' ';
    marks_ = 0;
    for (; at_ < text_.size() && !is_name_character(text_[at_]); ++at_) {
      const char c = text_[at_];
      if (c == '\\' && contains("nrt", text_.substr(at_ + 1, 1))) {
        ++at_;
      } else if (c > ' ') {
        note(c);
      }
    }
    if (at_ >= text_.size()) return false;
    const std::size_t start = at_;
    while (at_ < text_.size() && is_name_character(text_[at_])) ++at_;
    word_ = text_.substr(start, at_ - start);
    return true;
  }

  std::string_view word() const { return word_; }

  Tally tally() {
    const char following = at_ < text_.size() ? text_[at_] : ' ';
    const bool is_quoted = mark_ == following && contains("'\"`/", {&mark_, 1});
    const bool is_defined = (marks_ == 0 && previous_ == "define") ||
                            (previous_ == "defines" && mark_ == '.') ||
                            (is_quoted && !before_previous_.ends_with("Location"));
    return {1, declares(following) ? 1 : 0, is_defined ? 1 : 0};
  }

 private:
  void note(char mark) {
    mark_ = mark;
    ++marks_;
    if (mark == '(' || mark == '[') ++depth_;
    if (mark == ')' || mark == ']') --depth_;
    if (depth_ < 0 || contains(";{'\"`", {&mark, 1})) is_in_declaration_ = false;
  }

  bool declares(char following) {
    if (marks_ != 0) {
      const bool ends_block = mark_ == '}' && following == ';';
      return ends_block || (mark_ == ',' && is_in_declaration_ && depth_ == 0);
    }
    const bool follows_struct_name =
        !previous_.empty() && is_upper(previous_[0]) &&
        contains(";(=[", trim_start(text_.substr(at_, 2)).substr(0, 1)) && following != '\n';
    if (!is_glsl_type(previous_) && !is_storage_qualifier(before_previous_) &&
        !follows_struct_name) {
      return false;
    }
    is_in_declaration_ = true;
    depth_ = 0;
    return true;
  }

  std::string_view text_;
  std::size_t at_ = 0;
  std::string_view word_;
  std::string_view previous_;
  std::string_view before_previous_;
  char mark_ = ' ';  // the last before the word
  int marks_ = 0;
  bool is_in_declaration_ = false;
  int depth_ = 0;
};

bool may_hold_glsl(std::string_view path, std::optional<Stage> stage) {
  constexpr auto suffixes =
      std::to_array<std::string_view>({".glsl", ".essl", ".inc", ".chunk", ".fx"});
  return stage || is_container(path) || has_any_suffix(path, suffixes);
}

}  // namespace

Tally& Tally::add(const Tally& other, int times) {
  occurrences += times * other.occurrences;
  declarations += times * other.declarations;
  definitions += times * other.definitions;
  return *this;
}

void Vocabulary::add(std::string_view text) {
  for (WordReader reader(text); reader.next();) {
    if (!is_digit(reader.word()[0])) by_digest_[digest_of(reader.word())].add(reader.tally());
  }
}

Tally Vocabulary::operator[](std::string_view word) const {
  const auto found = by_digest_.find(digest_of(word));
  return found == by_digest_.end() ? Tally() : found->second;
}

std::string Spellings::root_for(const std::string& path) const {
  for (std::string_view folder = folder_of(path); folder != files_.root_of(folder);
       folder = folder_above(folder)) {
    if (files_.status(std::string(folder) + "package.json")) return std::string(folder);
  }
  std::string current = files_.absolute("");
  return path.starts_with(current) ? current : std::string(folder_of(path));
}

const Spellings::Tree& Spellings::tree_at(const std::string& folder, bool takes_only_glsl) {
  const auto [entry, is_new] = trees_.try_emplace(folder);
  Tree& tree = entry->second;
  if (!is_new) return tree;
  std::size_t entries = 0;
  std::size_t bytes = 0;
  std::string buffer;
  const auto goes_on = [&](const std::string&) {
    return ++entries <= most_entries_searched && bytes < most_bytes_searched;
  };
  const auto take = [&](const std::string& path, std::optional<Stage> stage) {
    const auto status =
        goes_on(path) && may_hold_glsl(path, stage) ? files_.status(path) : std::nullopt;
    if (!status || status->kind != FileKind::regular) return;
    const std::string_view text =
        without_byte_order_mark(files_.peek(path, *status, buffer).value_or(""));
    bytes += text.size();
    if (takes_only_glsl && !contains(text, "vec3 ") && !contains(text, "vec4 ") &&
        !contains(text, "vec2 ")) {
      return;
    }
    tree.words.add(text);
    tree.contents[path] = digest_of(text);
  };
  Folders(files_).walk(folder, {goes_on, take});
  return tree;
}

Tally Spellings::in_project(std::string_view name, const std::shared_ptr<const SourceFile>& file,
                            const std::string& project_file) {
  const std::lock_guard lock(mutex_);
  const std::string path = files_.absolute(file->path());
  const Tree& tree = tree_at(
      project_file.empty() ? root_for(path) : files_.absolute(folder_of(project_file)), false);
  const auto [entry, is_new] = differences_.try_emplace(path);
  Difference& difference = entry->second;
  const auto read = tree.contents.find(path);
  if (is_new && (read == tree.contents.end() || read->second != digest_of(file->text()))) {
    difference.added.add(file->text());
    const auto status = read == tree.contents.end() ? std::nullopt : files_.status(path);
    std::string buffer;
    if (status) difference.removed.add(files_.peek(path, *status, buffer).value_or(""));
  }
  return tree.words[name].add(difference.added[name]).add(difference.removed[name], -1);
}

Tally Spellings::in_package(std::string_view name, const std::string& folder) {
  const std::lock_guard lock(mutex_);
  return tree_at(files_.absolute(folder), true).words[name];
}

}  // namespace esslc::project
