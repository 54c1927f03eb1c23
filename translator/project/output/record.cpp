#include "translator/project/output/record.h"

#include <algorithm>
#include <array>

#include "translator/project/base/problem.h"

namespace esslc::project {
namespace {

std::uint64_t program_of(const RecordEntry& entry) {
  return digest_of(entry.source, entry.partner);
}

}  // namespace

Record::Record(const Order& order, const Files& files)
    : files_(files),
      is_private_(order.to.record.has_value()),
      path_(order.record_path()),
      folder_(files.absolute(folder_of(path_))),
      suffix_(suffix_for(order.target())),
      config_(order.config_file ? from_here(*order.config_file) : ""),
      added_(files.system()) {
  if (is_private_ && !read_record(files, path_, [](const RecordEntry&, std::string_view) {})) {
    fail(Problem::output_conflict, path_,
         "this is no record of outputs, and --record would replace it");
  }
}

const std::string& Record::follow(Way& way, std::string_view destination) const {
  if (way.destination != destination) way = {std::string(destination), from_here(destination)};
  return way.from_here;
}

// Another esslc.toml can take other shaders from the same folder.
std::uint64_t Record::scope_of(std::string_view root) {
  return digest_of(follow(to_root_, root), suffix_, config_);
}

void Record::note_root(const std::string& root, FileKind kind) {
  scopes_.insert(scope_of(root));
  if (kind == FileKind::folder) searched_folders_.insert(digest_of(root));
  if (kind == FileKind::regular) folders_of_named_files_.insert(digest_of(folder_of(root)));
}

void Record::note_failure(std::string_view source) {
  failed_sources_.insert(digest_of(from_here(source)));
  failed_sources_.insert(digest_of(std::string_view()));  // a header or a pipe's output
}

void Record::add(const std::string& output, FileId id, std::uint64_t content,
                 const Provenance& from) {
  const auto to_file = [this](Way& way, std::string_view path) {
    return std::string(follow(way, folder_of(path))).append(file_name(path));
  };
  RecordEntry entry{.path = to_file(to_output_, output), .content = content};
  if (!from.source.empty()) entry.source = to_file(to_source_, from.source);
  entry.family = digest_of(entry.source, from.stem, suffix_);
  if (!from.root.empty()) entry.scope = scope_of(from.root);
  if (!from.source.empty() && !from.partner.empty()) {
    entry.partner = from_here(from.partner);
    entry.program_text = program_text(entry);
    written_programs_.insert(program_of(entry));
  }
  const std::string line = line_for(entry);
  added_.append(line);
  added_sum_ += digest_of(line);
  written_paths_.insert(digest_of(entry.path));
  written_files_.insert(digest_of(id));
  written_families_.insert(entry.family);
}

std::uint64_t Record::program_text(const RecordEntry& entry) {
  Digest digest;
  for (const std::string& file : {entry.source, entry.partner}) {
    const std::string path = files_.resolve(file, folder_);
    const std::optional<FileStatus> status = files_.status(path);
    if (!status || status->kind != FileKind::regular) continue;
    digest.add(files_.peek(path, *status, buffer_).value_or(""));
  }
  return digest.value();
}

bool Record::serves_another_run(const RecordEntry& entry) {
  if (entry.partner.empty() || written_programs_.contains(program_of(entry))) return false;
  if (program_text(entry) == entry.program_text) return true;
  // That run may be going on now, with its outputs renewed and its entries still to come.
  const auto output = files_.status(files_.resolve(entry.path, folder_));
  return output && std::ranges::all_of(std::array{entry.source, entry.partner}, [&](auto& file) {
           const auto status = files_.status(files_.resolve(file, folder_));
           return status && status->modified < output->modified;
         });
}

bool Record::has_lost_source(const RecordEntry& entry) {
  if (entry.source.empty()) return false;
  const std::string source = files_.resolve(entry.source, folder_);
  bool is_in_view = folders_of_named_files_.contains(digest_of(folder_of(source)));
  for (auto folder = folder_of(source); !is_in_view && !folder.empty();
       folder = folder_above(folder)) {
    is_in_view = searched_folders_.contains(digest_of(folder));
  }
  return is_in_view && !files_.status(source);
}

bool Record::is_stale(const RecordEntry& entry, bool run_is_whole) {
  if (!run_is_whole || failed_sources_.contains(digest_of(entry.source))) return false;
  if (is_private_ || has_lost_source(entry)) return true;
  return (written_families_.contains(entry.family) || scopes_.contains(entry.scope)) &&
         !serves_another_run(entry);
}

void Record::remove_if_untouched(const RecordEntry& entry, const std::optional<FileStatus>& record,
                                 const std::function<bool(FileId)>& is_input) {
  if (!is_private_ && files_.leads_outside(files_.tidy(entry.path))) return;
  const std::string path = files_.spelt_like(files_.resolve(entry.path, folder_), path_);
  const std::optional<FileStatus> status = files_.status(path);
  if (!status || status->kind != FileKind::regular || files_.system().link_target(path)) return;
  // Where letter case is ignored, an old name can lead to an output of this run.
  if (!status->has_hard_links && written_files_.contains(digest_of(status->id))) return;
  // Another order, with another record, may have taken the file over.
  if (is_private_ && record && status->modified > record->modified) return;
  const auto bytes = is_input(status->id) ? std::nullopt : files_.peek(path, *status, buffer_);
  if (bytes && digest_of(*bytes) == entry.content) {
    writing(path, [&] { files_.system().remove(path); });
  }
}

void Record::update(bool run_is_whole, const std::function<bool(FileId)>& is_input) {
  const std::optional<FileStatus> status = files_.status(path_);
  Spool kept(files_.system());
  std::uint64_t dropped_sum = 0;
  read_record(files_, path_, [&](const RecordEntry& entry, std::string_view line) {
    if (!written_paths_.contains(digest_of(entry.path))) {
      if (!is_stale(entry, run_is_whole)) return kept.append(line);
      remove_if_untouched(entry, status, is_input);
    }
    dropped_sum += digest_of(line);
  });
  writing(path_, [&] {
    if (dropped_sum == added_sum_) {
      if (is_private_ && status) files_.system().touch(path_);
      return;
    }
    const std::unique_ptr<OutputFile> file = files_.system().create(path_);
    const Sink sink = [&](std::string_view bytes) { file->write(bytes); };
    sink(record_heading);
    kept.pour(sink);
    added_.pour(sink);
    file->commit();
  });
}

void Record::save(bool run_is_whole, const std::function<bool(FileId)>& is_input) {
  if (is_private_) return update(run_is_whole, is_input);
  files_.system().exclusively(folder_, [&] { update(run_is_whole, is_input); });
}

}  // namespace esslc::project
