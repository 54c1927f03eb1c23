#include "translator/preprocess/includes.h"

#include <cstdio>
#include <filesystem>
#include <memory>

namespace esslc::pp {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t max_source_size = max_source_mebibytes << 20;

// Empty for UTF-8. Without a byte order mark, the zeros in the first characters tell.
std::string_view wide_encoding_of(std::string_view text) {
  using namespace std::string_view_literals;
  if (text.starts_with("\xFF\xFE\0\0"sv) || text.starts_with("\0\0\xFE\xFF"sv)) return "UTF-32";
  if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF")) return "UTF-16";
  if (text.size() < 4) return {};
  const auto is_zero = [&](std::size_t index) { return text[index] == '\0'; };
  const bool alternates =
      is_zero(0) == is_zero(2) && is_zero(1) == is_zero(3) && is_zero(0) != is_zero(1);
  return alternates ? "UTF-16" : "";
}

// Reads no more than it takes to show that a file is past the limit.
std::optional<std::string> read_file(const fs::path& path) {
  std::error_code error;
  const std::uintmax_t size = fs::file_size(path, error);  // fails for all but regular files
  if (error) return {};
  const auto close = [](std::FILE* file) { std::fclose(file); };
  const std::unique_ptr<std::FILE, decltype(close)> file(std::fopen(path.c_str(), "rb"));
  if (!file) return {};
  std::string text(std::min<std::uintmax_t>(size, max_source_size + 1), '\0');
  text.resize(std::fread(text.data(), 1, text.size(), file.get()));
  if (std::ferror(file.get()) != 0) return {};
  return text;
}

// What tells a file on disk from others: "a/../b.glsl" is "b.glsl".
std::string normal_path(std::string_view path) {
  const fs::path given(path);
  const fs::path normal = given.lexically_normal();
  if (path.find("..") == path.npos) return normal.string();
  // After a symbolic link, ".." is not the folder that the path shows.
  std::error_code error;
  return fs::equivalent(given, normal, error) ? normal.string()
                                              : fs::weakly_canonical(given, error).string();
}

}  // namespace

void Includes::clear() {
  // Not `clear`, which would wipe all the buckets that the largest shader so far has needed.
  entries_ = decltype(entries_)();
  requests_ = decltype(requests_)();
  included_.clear();
  loaded_size_ = 0;
}

Includes::Entry* Includes::find(std::string_view spelling, std::string_view includer) {
  const auto [request, is_new] = requests_.try_emplace(std::string(spelling).append(includer));
  if (is_new) {
    request->second = read({spelling.substr(1, spelling.size() - 2), includer, spelling[0] == '<'});
  }
  return request->second;
}

Includes::Entry* Includes::read(const IncludeRequest& request) {
  const Options& options = *context_.options;
  if (options.read_include) {
    std::optional<File> file = options.read_include(request);
    return file ? keep(std::move(*file)) : nullptr;
  }

  const std::string own_folder = fs::path(request.includer).parent_path().string();
  if (!request.is_angled) {
    if (Entry* entry = read_from_disk(own_folder, request.name)) return entry;
  }
  for (const std::string& folder : options.include_folders) {
    if (Entry* entry = read_from_disk(folder, request.name)) return entry;
  }
  return nullptr;
}

Includes::Entry* Includes::read_from_disk(std::string_view folder, std::string_view name) {
  std::string path = normal_path((fs::path(folder) / name).string());
  if (const auto known = entries_.find(path); known != entries_.end()) return &known->second;
  std::optional<std::string> text = read_file(path);
  return text ? keep({std::move(path), std::move(*text)}) : nullptr;
}

Includes::Entry* Includes::keep(File file) {
  const auto [entry, is_new] = entries_.try_emplace(file.name);
  if (is_new) entry->second.file = std::move(file);
  return &entry->second;
}

Includes::Entry* Includes::entry_of_root(std::string_view name) {
  return keep({context_.options->read_include ? std::string(name) : normal_path(name), {}});
}

void Includes::note_inclusion(Entry& entry) {
  if (!entry.is_included) included_.push_back(entry.file.name);
  entry.is_included = true;
}

bool Includes::can_load(std::string_view text) const {
  return text.size() <= max_source_size - loaded_size_ && wide_encoding_of(text).empty();
}

Sources::Range Includes::load(std::string_view text, const Sources::Origin& origin) {
  if (can_load(text)) {
    loaded_size_ += text.size();
    return context_.sources.add_file(text, origin);
  }
  const Location start{context_.sources.add_file({}, origin).begin};
  const std::string_view encoding = wide_encoding_of(text);
  if (!encoding.empty()) context_.diagnostics->abandon(rules::wide_encoding, start, encoding);
  context_.diagnostics->abandon(rules::source_too_large, start, max_source_mebibytes);
}

}  // namespace esslc::pp
