#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <span>
#include <string_view>

#include <esslc/diagnostic.h>

#include "translator/project/base/folders.h"
#include "translator/project/base/problem.h"
#include "translator/project/base/spool.h"
#include "translator/project/file_system.h"
#include "translator/project/hosts/spellings.h"
#include "translator/project/order.h"
#include "translator/project/plan/job.h"
#include "translator/project/work/scheduler.h"

namespace esslc::project {

// Is told what a run finds, as it goes, in an order that does not depend on the scheduler.
class Report {
 public:
  using Diagnostics = std::span<const Diagnostic>;

  virtual ~Report() = default;

  virtual void file(std::string_view path, bool ok, Diagnostics diagnostics) = 0;
  virtual void program(const Job& job, bool ok, Diagnostics diagnostics) = 0;
  virtual void progress(std::size_t /*shaders_done*/) {}
};

// What runs that only read may share, one after another, for as long as no file changes.
struct Cache {
  Folders::Listings listings;
  Spellings spellings;
};

// All through which a run reaches the world.
struct Host {
  FileSystem& file_system;
  Report& report;
  const Bridge* bridge = nullptr;
  std::function<std::unique_ptr<InputFile>()> open_standard_input;  // for the path "-"
  Sink standard_output;                                             // for an order that prints
  MakeScheduler make_scheduler = make_serial_scheduler;
  Cache* cache = nullptr;
};

struct Summary {
  ExitStatus status = ExitStatus::all_well;
  std::size_t shaders = 0;
  std::size_t programs = 0;
  std::size_t errors = 0;
};

// Does all that was asked, and reports what went wrong.
//
//   planner -> jobs -> scheduler and workers -> verdicts, in order -> report and products -> ledger
Summary run(const Order& order, const Host& host);

}  // namespace esslc::project
