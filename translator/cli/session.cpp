#include "translator/cli/session.h"

#include <algorithm>
#include <set>
#include <unordered_set>

#include "translator/cli/output/product.h"
#include "translator/cli/output/progress.h"
#include "translator/cli/output/report.h"
#include "translator/cli/plan/changes.h"
#include "translator/cli/plan/planner.h"
#include "translator/cli/work/pool.h"

namespace esslc::cli {
namespace {

// A job with a file that is no whole shader, which is no fault if another shader includes it.
struct HeldJob {
  Job job;
  std::vector<bool> is_part;
  bool is_bare;  // it has neither a stage nor `main`
};

class Session final : public JobSink {
 public:
  explicit Session(const Request& request)
      : request_(request),
        projects_(request),
        changes_(request.paths_are_changes ? std::optional(Changes(request.paths)) : std::nullopt),
        ledger_(request),
        products_(make_products(request, ledger_)),
        report_(make_report(request)),
        pool_(request.command, request.threads, [this](Task& task) { collect(task); }) {}

  ExitStatus run() {
    std::size_t finished = 0;
    try {
      plan_all();
      release_held_jobs();
      if (!has_met_shader_ && !changes_ && status_ == ExitStatus::all_well) fail_for_no_shaders();
      progress_.erase();
      while (finished < products_.size()) products_[finished++]->finish();
      ledger_.write_depfile();
    } catch (const Failure& failure) {
      report_problem(failure.diagnostic);
      while (finished < products_.size()) products_[finished++]->abandon();
    }
    report_->finish();
    if (request_.command == Command::check && request_.format == Format::text &&
        status_ != ExitStatus::trouble) {
      progress_.summarise(shader_count_, program_count_, error_count_);
    }
    return status_;
  }

  void take(Job job) override {
    has_met_shader_ = true;
    if (!changes_ || changes_->affect(job)) submit(std::move(job));
  }

  void take_problem(Diagnostic problem, Origin origin) override {
    if (changes_ && origin != Origin::named) return;
    pool_.drain();  // to keep the order
    if (problem.code == code_of(Problem::not_checked)) {
      report_unchecked(std::move(problem), origin);
    } else {
      report_problem(problem);
    }
  }

 private:
  // What was planned before a failure is still done, as it would have been with one thread.
  void plan_all() {
    try {
      plan(request_, projects_, *this);
    } catch (const Failure&) {
      pool_.drain();
      throw;
    }
    pool_.drain();
  }

  [[noreturn]] void fail_for_no_shaders() const {
    fail(Problem::no_shaders, request_.paths.size() == 1 ? request_.paths[0] : "",
         "no shaders were found",
         "a search takes .vert, .frag, .glsl and the like; `stage` in esslc.toml adds other files");
  }

  void submit(Job job) {
    const std::size_t count = job.settings->variants.count();
    if (count > 1) read_once(job);
    const auto shared = std::make_shared<const Job>(std::move(job));
    for (std::size_t variant = 0; variant < count; ++variant) pool_.submit({shared, variant});
  }

  static void read_once(Job& job) {
    for (Shader& shader : job.shaders) {
      try {
        if (!shader.text) shader.text = std::make_shared<const std::string>(read_file(shader.path));
      } catch (const Failure&) {
        return;  // the worker meets the same, and reports it in its turn
      }
    }
  }

  void collect(Task& task) {
    progress_.count(task.job->shaders.size());
    for (const StageOutcome& stage : task.stages) {
      for (const std::string& path : stage.includes) note_part(path);
    }
    if (!verdict_) verdict_.emplace();
    verdict_->add(task);
    if (!verdict_->is_complete) return;
    note_inputs(*verdict_);
    if (!hold(*verdict_)) conclude(*verdict_);
    verdict_.reset();
  }

  void note_part(const std::string& path) {
    if (parts_.insert(path).second) ledger_.note_input(path);
  }

  void note_inputs(const Verdict& verdict) {
    for (std::size_t i = 0; i < verdict.job->shaders.size(); ++i) {
      const Shader& shader = verdict.job->shaders[i];
      ledger_.note_input(shader.path);
      for (const std::string& path : shader.settings->files) ledger_.note_input(path);
      const auto stage = shader.stage ? shader.stage : verdict.stages[i].stage;
      for (const File& prelude : shader.settings->preludes(stage)) note_part(prelude.name);
    }
  }

  bool hold(const Verdict& verdict) {
    const auto is_part = [](const StageVerdict& s) { return s.lacks_main || s.lacks_stage; };
    if (!verdict.job->may_be_included || std::ranges::none_of(verdict.stages, is_part))
      return false;
    const StageVerdict& first = verdict.stages[0];
    HeldJob held{.job = *verdict.job, .is_bare = first.lacks_main && first.lacks_stage};
    for (const StageVerdict& stage : verdict.stages) held.is_part.push_back(is_part(stage));
    held_.push_back(std::move(held));
    return true;
  }

  void release_held_jobs() {
    if (held_.empty()) return;
    std::set<FileId> included;
    for (const std::string& path : parts_) {
      if (const auto status = status_of_file(path)) included.insert(status->id);
    }
    for (HeldJob& held : std::exchange(held_, {})) {
      std::vector<Shader>& shaders = held.job.shaders;
      for (std::size_t i = shaders.size(); i-- > 0;) {
        const auto status = held.is_part[i] ? status_of_file(shaders[i].path) : std::nullopt;
        if (status && included.contains(status->id)) {
          shaders.erase(shaders.begin() + static_cast<std::ptrdiff_t>(i));
        }
      }
      if (!shaders.empty()) release(std::move(held));
    }
    pool_.drain();
  }

  void release(HeldJob held) {
    const Shader& shader = held.job.shaders[0];
    if (held.is_bare && (changes_ || shader.origin != Origin::named)) {
      pool_.drain();
      return report_unchecked(
          describe(Problem::not_checked, shader.path,
                   "not checked: it has no stage and no `main`, and no shader includes it",
                   "include it in a shader, or add it to `exclude` in esslc.toml"),
          shader.origin);
    }
    held.job.may_be_included = false;
    submit(std::move(held.job));
  }

  // It is an error if the user asked for this very file, and else a warning.
  void report_unchecked(Diagnostic problem, Origin origin) {
    const Options& options = projects_.settings_for(problem.position.file).options;
    if (std::ranges::count(options.silenced_warnings, problem.code) != 0) return;
    if (origin != Origin::named && !options.warnings_as_errors) {
      problem.severity = Severity::warning;
    }
    report_problem(problem);
  }

  void report_problem(const Diagnostic& problem) {
    weigh({&problem, 1});
    report_->file(problem.position.file, problem.severity == Severity::warning, {&problem, 1});
    // A tool's user must see why the run itself failed.
    if (status_of(problem) == ExitStatus::trouble && request_.format != Format::text &&
        !request_.prints_product()) {
      print_diagnostic(problem, colour_for(request_.colour));
    }
  }

  // Counts diagnostics that are about to be printed.
  Report::Diagnostics weigh(Report::Diagnostics diagnostics) {
    for (const Diagnostic& diagnostic : diagnostics) {
      progress_.erase();
      status_ = std::max(status_, status_of(diagnostic));
      if (diagnostic.severity == Severity::error) ++error_count_;
    }
    return diagnostics;
  }

  void conclude(const Verdict& verdict) {
    const std::vector<Shader>& shaders = verdict.job->shaders;
    if (!verdict.ok) status_ = std::max(status_, ExitStatus::shader_errors);
    for (std::size_t i = 0; i < shaders.size(); ++i) {
      const StageVerdict& stage = verdict.stages[i];
      if (!is_news(shaders[i], stage)) continue;
      ++shader_count_;
      report_->file(shaders[i].path, stage.ok, weigh(stage.findings.list()));
    }
    if (verdict.job->is_program()) {
      ++program_count_;
      report_->program(*verdict.job, verdict.ok, weigh(verdict.link_findings.list()));
    }
    for (const auto& product : products_) product->take(verdict);
  }

  // A stage that serves several programs is reported once, and again if it fails in only some.
  bool is_news(const Shader& shader, const StageVerdict& stage) {
    if (!shader.is_shared) return true;
    const auto [earlier, is_first] = shared_stages_.try_emplace(shader.path, stage.ok);
    return is_first || (!stage.ok && std::exchange(earlier->second, false));
  }

  const Request& request_;
  Projects projects_;
  std::optional<Changes> changes_;
  Ledger ledger_;
  std::vector<std::unique_ptr<Product>> products_;
  std::unique_ptr<Report> report_;
  Progress progress_;

  ExitStatus status_ = ExitStatus::all_well;
  bool has_met_shader_ = false;
  std::size_t shader_count_ = 0;
  std::size_t program_count_ = 0;
  std::size_t error_count_ = 0;
  std::optional<Verdict> verdict_;         // of the job whose variants are coming in
  std::unordered_set<std::string> parts_;  // included files and preludes
  std::unordered_map<std::string, bool> shared_stages_;
  std::vector<HeldJob> held_;

  Pool pool_;  // last, so that its threads end before what they use
};

}  // namespace

ExitStatus run(const Request& request) { return Session(request).run(); }

}  // namespace esslc::cli
