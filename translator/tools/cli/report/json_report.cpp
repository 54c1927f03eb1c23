
#include "translator/base/format.h"
#include "translator/project/output/json.h"
#include "translator/tools/cli/report/report.h"
#include "translator/tools/cli/streams.h"

namespace esslc::cli {
namespace {

using namespace project;

class JsonReport final : public FormattedReport {
 public:
  JsonReport(std::FILE* stream, FileSystem& system)
      : lists_(sink_for(stream), system, "files", "programs") {}

  // The shaders of a page come one after another, and make one entry.
  void file(std::string_view path, bool ok, Diagnostics diagnostics) override {
    if (path != path_) close_file();
    path_ = path;
    ok_ &= ok;
    diagnostics_.insert(diagnostics_.end(), diagnostics.begin(), diagnostics.end());
  }

  void program(const Job& job, bool ok, Diagnostics diagnostics) override {
    std::string item = "{";
    for (const auto& [key, title] : stage_titles(job)) {
      item += fmt::format(R"("{}":{},)", key, dump(title));
    }
    lists_.second.add(
        fmt::format(R"({}"ok":{},"diagnostics":{}}})", item, ok, dump_all(diagnostics)));
  }

  void finish() override {
    close_file();
    lists_.close();
  }

 private:
  static std::string dump_all(Diagnostics diagnostics) {
    return diagnostics.empty() ? "[]" : dump(list_of(diagnostics, diagnostic_json));
  }

  void close_file() {
    if (!path_) return;
    lists_.first.add(fmt::format(R"({{"path":{},"ok":{},"diagnostics":{}}})", json_string(*path_),
                                 std::exchange(ok_, true), dump_all(diagnostics_)));
    diagnostics_.clear();
  }

  TwoLists lists_;
  std::optional<std::string> path_;
  bool ok_ = true;
  std::vector<Diagnostic> diagnostics_;
};

}  // namespace

std::unique_ptr<FormattedReport> make_json_report(std::FILE* stream, FileSystem& system) {
  return std::make_unique<JsonReport>(stream, system);
}

}  // namespace esslc::cli
