#include "translator/project/hosts/spellings.h"

#include <algorithm>
#include <array>
#include <bit>

#include "translator/base/characters.h"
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

bool is_quote(char c) { return c == '\'' || c == '"' || c == '`'; }

// How many letters, digits and underscores `text` starts with.
std::size_t word_size(std::string_view text) {
  std::size_t size = 0;
  for (; text.size() - size >= block_size; size += block_size) {
    const unsigned others = bits_of(~name_characters(load_block(&text[size])));
    if (others != 0) return size + static_cast<std::size_t>(std::countr_zero(others));
  }
  while (size < text.size() && is_name_character(text[size])) ++size;
  return size;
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
    word_ = text_.substr(at_, word_size(text_.substr(at_)));
    at_ += word_.size();
    return true;
  }

  std::string_view word() const { return word_; }

  Tally tally() {
    const char following = at_ < text_.size() ? text_[at_] : ' ';
    const bool is_quoted = mark_ == following && (is_quote(mark_) || mark_ == '/');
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
    if (depth_ < 0 || mark == ';' || mark == '{' || is_quote(mark)) is_in_declaration_ = false;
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

bool mentions_vectors(std::string_view text) {
  return contains(text, "vec3 ") || contains(text, "vec4 ") || contains(text, "vec2 ");
}

std::string project_folder_of(const Files& files, const std::string& path) {
  for (std::string_view folder = folder_of(path); folder != files.root_of(folder);
       folder = folder_above(folder)) {
    if (files.status(std::string(folder) + "package.json")) return std::string(folder);
  }
  std::string current = files.absolute("");
  return path.starts_with(current) ? current : std::string(folder_of(path));
}

}  // namespace

Tally& Tally::add(const Tally& other, int times) {
  occurrences += times * other.occurrences;
  declarations += times * other.declarations;
  definitions += times * other.definitions;
  return *this;
}

// Of the word's slot, or of the free one where it belongs.
std::size_t Vocabulary::index_for(std::uint64_t digest) const {
  for (auto index = static_cast<std::size_t>(digest);; ++index) {
    index &= slots_.size() - 1;
    if (slots_[index].digest == digest || slots_[index].tally.occurrences == 0) return index;
  }
}

void Vocabulary::grow() {
  for (const Slot& slot : std::exchange(slots_, std::vector<Slot>(2 * slots_.size()))) {
    if (slot.tally.occurrences != 0) slots_[index_for(slot.digest)] = slot;
  }
}

void Vocabulary::add(std::string_view text) {
  for (WordReader reader(text); reader.next();) {
    if (is_digit(reader.word()[0])) continue;
    const std::uint64_t digest = digest_of(reader.word());
    Slot& slot = slots_[index_for(digest)];
    slot.digest = digest;
    const bool is_new = slot.tally.add(reader.tally()).occurrences == 1;
    if (is_new && 2 * ++word_count_ > slots_.size()) grow();
  }
}

Tally Vocabulary::operator[](std::string_view word) const {
  return slots_[index_for(digest_of(word))].tally;
}

Spellings::Tree& Spellings::tree_at(const Files& files, const std::string& folder,
                                    bool takes_only_glsl) {
  const auto [entry, is_new] = trees_.try_emplace({folder, takes_only_glsl});
  Tree& tree = entry->second;
  if (!is_new) return tree;
  tree.takes_only_glsl = takes_only_glsl;
  std::size_t entries = 0;
  std::uint64_t bytes = 0;
  const auto goes_on = [&](const std::string&) {
    return ++entries <= most_entries_searched && bytes < most_bytes_searched;
  };
  const auto take = [&](const std::string& path, std::optional<Stage> stage) {
    const auto status =
        goes_on(path) && may_hold_glsl(path, stage) ? files.status(path) : std::nullopt;
    if (!status || status->kind != FileKind::regular) return;
    bytes += status->size;
    tree.unread.emplace(path, *status);
  };
  Folders(files).walk(folder, {goes_on, take});
  return tree;
}

// False if no unread file's path starts with `prefix`.
bool Spellings::read_next(const Files& files, Tree& tree, std::string_view prefix) {
  const auto next = tree.unread.lower_bound(prefix);
  if (next == tree.unread.end() || !next->first.starts_with(prefix)) return false;
  const auto file = tree.unread.extract(next);
  const std::string_view text =
      without_byte_order_mark(files.peek(file.key(), file.mapped(), buffer_).value_or(""));
  if (tree.takes_only_glsl && !mentions_vectors(text)) return true;
  tree.words.add(text);
  tree.digests[file.key()] = digest_of(text);
  return true;
}

Spellings::Difference Spellings::difference_of(const Files& files, Tree& tree,
                                               const std::string& path,
                                               const std::shared_ptr<const SourceFile>& file) {
  if (tree.unread.contains(path)) read_next(files, tree, path);
  const auto read = tree.digests.find(path);
  if (read != tree.digests.end() && read->second == digest_of(file->text())) return {file};
  const auto status = read == tree.digests.end() ? std::nullopt : files.status(path);
  const auto on_disk = status ? files.peek(path, *status, buffer_) : std::nullopt;
  return {file, Vocabulary(file->text()), Vocabulary(on_disk.value_or(""))};
}

bool Spellings::in_project(const Files& files, std::string_view name,
                           const std::shared_ptr<const SourceFile>& file,
                           const std::string& project_file, const Test& test) {
  const std::lock_guard lock(mutex_);
  const std::string path = files.absolute(file->path());
  const std::string root = project_file.empty() ? project_folder_of(files, path)
                                                : files.absolute(folder_of(project_file));
  Tree& tree = tree_at(files, root, false);
  if (difference_.file != file) difference_ = difference_of(files, tree, path, file);
  const Tally correction = difference_.added[name].add(difference_.removed[name], -1);
  for (std::string_view folder = folder_of(path); !test(tree.words[name].add(correction));) {
    if (tree.unread.empty()) return false;
    while (!read_next(files, tree, folder)) folder = folder_above(folder);
  }
  return true;
}

bool Spellings::in_package(const Files& files, std::string_view name, const std::string& folder,
                           const Test& test) {
  const std::lock_guard lock(mutex_);
  Tree& tree = tree_at(files, files.absolute(folder), true);
  while (!test(tree.words[name])) {
    if (!read_next(files, tree, "")) return false;
  }
  return true;
}

}  // namespace esslc::project
