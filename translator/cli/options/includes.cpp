#include "translator/cli/options/includes.h"

#include "translator/cli/base/files.h"
#include "translator/cli/base/paths.h"
#include "translator/cli/base/text.h"
#include "translator/cli/containers/containers.h"

namespace esslc::cli {
namespace {

constexpr std::size_t most_bytes_kept = std::size_t{2} << 20;
constexpr std::size_t bytes_for_an_entry = 256;

}  // namespace

Includes::Includes(std::vector<std::string> folders, std::vector<std::string> suffixes)
    : folders_(std::move(folders)), suffixes_(std::move(suffixes)) {
  suffixes_.insert(suffixes_.begin(), "");
}

std::shared_ptr<const File> Includes::find(const IncludeRequest& request) const {
  std::string key(request.is_angled ? "<" : folder_of(request.includer));
  key.append(1, '\0').append(request.name);

  const std::lock_guard lock(mutex_);
  if (const auto known = found_.find(key); known != found_.end()) return known->second;
  if (bytes_kept_ > most_bytes_kept) {
    found_.clear();
    bytes_kept_ = 0;
  }
  std::shared_ptr<const File> file = search(request);
  bytes_kept_ += bytes_for_an_entry + (file ? file->text.size() : 0);
  found_.emplace(std::move(key), file);
  return file;
}

std::shared_ptr<const File> Includes::search(const IncludeRequest& request) const {
  if (request.name.find('\0') != std::string_view::npos) return nullptr;
  std::vector<std::string_view> folders(folders_.begin(), folders_.end());
  if (!request.is_angled) folders.insert(folders.begin(), folder_of(request.includer));
  for (const std::string_view folder : folders) {
    for (const std::string& suffix : suffixes_) {
      const std::string path = join(folder, request.name) + suffix;
      if (is_regular_file(path)) return std::make_shared<const File>(read_shader_part(path));
    }
  }
  return nullptr;
}

File read_shader_part(const std::string& path) {
  File file{path, read_file(path)};
  if (!is_module(path)) return file;
  const InlineShader shader = shaders_in(path, file.text)[0];
  const auto [line, column] = shader.place;
  // Blank space keeps the module's own lines and columns.
  return {path, std::string(line - 1, '\n').append(column - 1, ' ').append(shader.text)};
}

}  // namespace esslc::cli
