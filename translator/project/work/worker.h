#pragma once

#include <array>
#include <cstddef>
#include <memory>
#include <vector>

#include <esslc/compiler.h>

#include "translator/project/base/files.h"
#include "translator/project/hosts/engines.h"
#include "translator/project/hosts/spellings.h"
#include "translator/project/order.h"
#include "translator/project/plan/job.h"

namespace esslc::project {

struct StageOutcome {
  bool ok = false;
  bool lacks_main = false;      // these two mark a file that may be
  bool lacks_stage = false;     // meant only to be included
  bool has_main_image = false;  // set only if it fails
  bool is_webgl = false;        // it is ESSL 1.00 or 3.00
  std::optional<Stage> stage;
  std::vector<Diagnostic> diagnostics;
  std::vector<std::string> includes;
  std::string output;
};

// One variant of one job, and what came of it.
struct Task {
  std::shared_ptr<const Job> job;
  std::size_t variant = 0;

  bool ok = false;
  bool has_output = false;  // even if that is empty, as a chunk of comments becomes
  std::vector<StageOutcome> stages;
  std::vector<Diagnostic> link_diagnostics;
  std::unique_ptr<Reflection> reflection;
};

// What one thread needs to do tasks.
class Worker {
 public:
  struct Context {
    const Order& order;
    const Files& files;
    const Bridge* bridge;
    Engines& engines;
    Spellings& spellings;
  };

  explicit Worker(const Context& context) : context_(context), compiler_(context.bridge) {}

  // What goes wrong, even a lack of memory, becomes a diagnostic of the task.
  void run(Task& task);

 private:
  static constexpr std::size_t most_stages = 5;

  void run_plainly(Task& task);
  Source load(const Task& task, std::size_t index);
  Result compile(const Source& source, const Options& options);
  void run_alone(Task& task, std::size_t index);
  void run_program(Task& task);
  void translate_sound_stages(Task& task);

  Context context_;
  Compiler compiler_;
  std::array<FileReader, most_stages> readers_;
  std::array<std::vector<MacroOption>, most_stages> macros_;
  std::array<std::string, most_stages> names_;
};

}  // namespace esslc::project
