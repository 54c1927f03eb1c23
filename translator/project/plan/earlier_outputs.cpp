#include "translator/project/plan/earlier_outputs.h"

#include "translator/project/base/digest.h"
#include "translator/project/base/record_file.h"

namespace esslc::project {
namespace {

bool is_glsl(std::string_view path) { return path.ends_with(".glsl"); }

}  // namespace

void EarlierOutputs::learn_from(const std::string& record) {
  if (!files_.is_regular_file(record) || !records_.insert(files_.absolute(record)).second) return;
  read_record(files_, record, [&](const RecordEntry& entry, std::string_view) {
    if (!is_glsl(entry.path)) return;
    if (const auto status = files_.status(files_.resolve(entry.path, folder_of(record)))) {
      content_by_file_[digest_of(status->id)] = entry.content;
    }
  });
}

bool EarlierOutputs::contain(const std::string& path) {
  const auto status =
      is_glsl(path) && !content_by_file_.empty() ? files_.status(path) : std::nullopt;
  const auto listed =
      status ? content_by_file_.find(digest_of(status->id)) : content_by_file_.end();
  if (listed == content_by_file_.end()) return false;
  const auto bytes = files_.peek(path, *status, buffer_);
  return bytes && digest_of(*bytes) == listed->second;
}

}  // namespace esslc::project
