#include "translator/project/config/includes.h"

#include "translator/base/include_search.h"
#include "translator/project/base/text.h"
#include "translator/project/containers/containers.h"

namespace esslc::project {
namespace {

constexpr std::size_t most_bytes_kept = std::size_t{2} << 20;
constexpr std::size_t bytes_for_an_entry = 256;

}  // namespace

Includes::Includes(const Files& files, std::string_view root, std::vector<std::string> folders,
                   std::vector<std::string> suffixes)
    : files_(files), root_(root), folders_(std::move(folders)), suffixes_(std::move(suffixes)) {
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

std::vector<std::string> Includes::candidates(const IncludeRequest& request) const {
  std::vector<std::string> paths;
  if (request.name.find('\0') != std::string_view::npos) return paths;
  for (const IncludePlace& place :
       places_of_include(request, folder_of(request.includer), folders_, root_)) {
    const std::string path = files_.join(place.folder, place.name);
    for (const std::string& suffix : suffixes_) paths.push_back(path + suffix);
  }
  return paths;
}

std::shared_ptr<const File> Includes::search(const IncludeRequest& request) const {
  for (const std::string& path : candidates(request)) {
    if (files_.is_regular_file(path)) {
      return std::make_shared<const File>(read_shader_part(files_, path));
    }
  }
  return nullptr;
}

File read_shader_part(const Files& files, const std::string& path) {
  return {path, is_shader_module(path) ? chunk_in(path, files).text.text() : files.read(path)};
}

}  // namespace esslc::project
