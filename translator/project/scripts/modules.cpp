#include "translator/project/scripts/modules.h"

#include <algorithm>
#include <array>
#include <utility>

#include <esslc/enums.h>

#include "translator/project/base/problem.h"
#include "translator/project/base/text.h"

namespace esslc::project {
namespace {

constexpr std::size_t module_bytes_kept = std::size_t{2} << 20;
constexpr std::size_t module_bytes_for_one_importer = std::size_t{32} << 20;

// In the order in which bundlers try them.
constexpr std::array<std::string_view, 8> script_suffixes{".mjs", ".js",  ".mts", ".ts",
                                                          ".jsx", ".tsx", ".cjs", ".cts"};

}  // namespace

bool is_script(std::string_view path) { return has_any_suffix(path, script_suffixes); }

std::unique_ptr<Script> scan_script(std::shared_ptr<const SourceFile> file) {
  const std::array code{file->range_of(file->text())};
  const Jsx jsx = has_suffix(file->path(), "ts") ? Jsx::off : Jsx::on;
  return std::make_unique<Script>(std::move(file), code, jsx);
}

std::optional<std::string> Modules::resolve(std::string_view specifier,
                                            std::string_view importer) const {
  std::string path = files_.join(folder_of(importer), specifier);
  if (files_.is_regular_file(path)) return path;
  // TypeScript names a module by its output: `./fog.js` for fog.ts.
  if (const std::size_t at = path.rfind("js"); is_script(path) && at != path.npos) {
    const std::string typed = std::string(path).replace(at, 2, "ts");
    for (const std::string& candidate : {typed, typed + 'x'}) {
      if (files_.is_regular_file(candidate)) return candidate;
    }
  }
  for (const std::string& stem : {path, files_.tidy_folder(path) + "index"}) {
    for (const std::string_view suffix : script_suffixes) {
      std::string candidate = stem + std::string(suffix);
      if (files_.is_regular_file(candidate)) return candidate;
    }
  }
  return std::nullopt;
}

const Modules::Module* Modules::find(std::string_view specifier, std::string_view importer) {
  std::string_view query = specifier;
  specifier = take_until(query, '?');
  const bool is_raw = query == "raw";
  if (!specifier.starts_with('.') || (!query.empty() && !is_raw)) return nullptr;
  const std::optional<std::string> path = resolve(specifier, importer);
  if (!path) return nullptr;
  const bool is_text = is_raw || stage_in_name(*path) || has_suffix(*path, ".glsl");
  if (is_text == is_script(*path)) return nullptr;
  const auto [entry, is_new] = by_path_.try_emplace(*path);
  Module& module = entry->second;
  if (is_new && bytes_kept_ < module_bytes_for_one_importer) {
    failure_of([&] {
      auto file = std::make_shared<const SourceFile>(*path, FileReader().read(files_, *path));
      if (!is_text) module.script = scan_script(file);
      bytes_kept_ += file->text().size();
      module.file = std::move(file);
    });
  }
  return module.file ? &module : nullptr;
}

void Modules::forget_if_large() {
  if (bytes_kept_ <= module_bytes_kept) return;
  by_path_.clear();
  bytes_kept_ = 0;
}

}  // namespace esslc::project
