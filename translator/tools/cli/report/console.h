#pragma once

#include <memory>
#include <string_view>

#include "translator/project/session.h"
#include "translator/tools/cli/report/progress.h"
#include "translator/tools/cli/report/report.h"
#include "translator/tools/cli/request.h"

namespace esslc::cli {

// Shares the standard streams among the report, the line of progress and the printed outputs.
class Console final : public project::Report {
 public:
  Console(const Request& request, const project::Paths& paths);

  void file(std::string_view path, bool ok, Diagnostics diagnostics) override;
  void program(const project::Job& job, bool ok, Diagnostics diagnostics) override;
  void progress(std::size_t shaders_done) override { progress_.count(shaders_done); }

  void print(std::string_view output);
  void finish(const project::Summary& summary);

 private:
  void prepare_for(Diagnostics diagnostics);

  const Request& request_;
  std::unique_ptr<FormattedReport> report_;
  Progress progress_;
};

}  // namespace esslc::cli
