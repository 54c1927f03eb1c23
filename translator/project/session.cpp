#include "translator/project/session.h"

#include <algorithm>
#include <unordered_map>
#include <unordered_set>
#include <utility>

#include "translator/base/format.h"
#include "translator/project/config/unmatched_overrides.h"
#include "translator/project/containers/containers.h"
#include "translator/project/output/product.h"
#include "translator/project/plan/changes.h"
#include "translator/project/plan/planner.h"
#include "translator/project/work/parts.h"

namespace esslc::project {
namespace {

// A stage can be in several programs, so an error in linking names every file of this one.
void name_every_stage(Diagnostic& diagnostic, const Job& job) {
  for (const Shader& shader : job.shaders) {
    const auto is_there = [&](const Note& note) { return note.position.file == shader.path; };
    if (diagnostic.position.file == shader.path ||
        std::ranges::any_of(diagnostic.notes, is_there)) {
      continue;
    }
    diagnostic.notes.push_back(
        {{.file = shader.path}, fmt::format("the program's {} shader", name_of(*shader.stage))});
  }
}

class Session final : public JobSink {
 public:
  Session(const Order& order, const Host& host)
      : order_(order),
        host_(host),
        files_(host.file_system),
        folders_(files_, host.cache ? &host.cache->listings : nullptr),
        projects_(order, folders_),
        engines_(files_),
        ledger_(order, files_),
        parts_(files_),
        unsaid_(order.warnings),
        scheduler_(host.make_scheduler(
            {order, files_, host.bridge, engines_, host.cache ? host.cache->spellings : spellings_},
            [this](Task& task) { collect(task); })) {}

  Summary run() {
    if (const auto failure = failure_of([this] { work(); })) {
      report_problem(*failure);
      while (finished_products_ < products_.size()) products_[finished_products_++]->abandon();
      if (const auto further = failure_of([this] { ledger_.abandon(); })) report_problem(*further);
    }
    return summary_;
  }

  void take_root(const std::string& path, FileKind kind) override {
    has_searched_ |= kind == FileKind::folder;
    // A linter's runner names every changed script, whether or not it holds a shader.
    expects_shaders_ |= order_.command != Command::check || kind == FileKind::folder ||
                        is_page(path) || !is_container(path);
    ledger_.note_root(path, kind);
  }

  void take_job(Job job) override {
    has_met_shader_ = true;
    if (!changes_ || changes_->affect(job)) submit(std::move(job));
  }

  void take_problem(Diagnostic problem, Origin origin) override {
    if (changes_ && origin != Origin::named) return;
    scheduler_->drain();  // to keep the order
    if (problem.code == code_of(Problem::not_checked)) {
      has_met_shader_ |= order_.command == Command::check && problem.position.line != 0;
      report_unchecked(std::move(problem), origin);
    } else {
      report_problem(problem);
    }
  }

  void take_possible_output(const std::string& path) override { ledger_.protect(path); }

 private:
  void work() {
    if (order_.paths_are_changes) changes_.emplace(order_.paths, files_);
    products_ = make_products(order_, ledger_, host_.file_system, host_.standard_output);
    plan_all();
    for (Parts::Released& released : parts_.release()) release(std::move(released));
    scheduler_->drain();
    report_idle_settings();
    if (!changes_ && expects_shaders_ &&
        !(order_.paths_are_imported && order_.command == Command::check) &&
        summary_.status == ExitStatus::all_well) {
      require_shaders();
    }
    while (finished_products_ < products_.size()) products_[finished_products_++]->finish();
    ledger_.commit(summary_.status != ExitStatus::trouble);
  }

  // What was planned before a failure is still done, as it would have been with one thread.
  void plan_all() {
    try {
      plan(order_, projects_, folders_, host_.open_standard_input, *this);
    } catch (const Failure&) {
      scheduler_->drain();
      throw;
    }
    if (changes_) {
      for (Job& job : changes_->take_orphans()) submit(std::move(job));
    }
    scheduler_->drain();
  }

  void report_idle_settings() {
    for (Diagnostic& warning : unmatched_overrides(projects_, folders_, has_searched_)) {
      const Options& options = projects_.settings_for(warning.position.file).options;
      report_warning(std::move(warning), options);
    }
    if (order_.layer.api && is_all_webgl_ && !changes_ && first_settings_) {
      unsaid_.push_back(unused_option("`--api` does nothing for ESSL 1.00 and 3.00"));
    }
    for (Diagnostic& warning : unsaid_) {
      report_warning(std::move(warning),
                     (first_settings_ ? *first_settings_ : projects_.settings_for("")).options);
    }
  }

  void require_shaders() const {
    const std::string_view place = order_.paths.size() == 1 ? order_.paths[0] : std::string_view();
    if (!has_met_shader_) {
      fail(Problem::no_shaders, place, "no shaders were found",
           "a search takes .vert, .frag, .glsl and the like, and a check also strings that define "
           "`main`; `stage` in esslc.toml adds other files");
    }
    if (order_.writes_shaders() && !has_output_) {
      fail(Problem::no_shaders, place,
           "there is nothing to write: these are only parts of shaders");
    }
  }

  void submit(Job job) {
    const std::size_t count = job.settings->variants.count();
    if (count > 1) read_once(job);
    const auto shared = std::make_shared<const Job>(std::move(job));
    for (std::size_t variant = 0; variant < count; ++variant) scheduler_->submit({shared, variant});
  }

  // If a file cannot be read, the worker meets the same and reports it in its turn.
  void read_once(Job& job) const {
    for (Shader& shader : job.shaders) {
      if (shader.text) continue;
      failure_of(
          [&] { shader.text = std::make_shared<const std::string>(files_.read(shader.path)); });
    }
  }

  void collect(Task& task) {
    host_.report.progress(task.job->shaders.size());
    for (StageOutcome& stage : task.stages) set_aside_unused_options(stage.diagnostics);
    set_aside_unused_options(task.link_diagnostics);
    is_all_webgl_ &= std::ranges::all_of(task.stages, &StageOutcome::is_webgl);
    if (!verdict_) verdict_.emplace();
    verdict_->add(task);
    if (!verdict_->is_complete) return;
    if (!parts_.hold(*verdict_)) conclude(*verdict_);
    verdict_.reset();
  }

  // Each translation repeats them, and the run says them once.
  void set_aside_unused_options(std::vector<Diagnostic>& diagnostics) {
    const auto is_unused = [](const Diagnostic& d) { return d.code == unused_option_code; };
    for (const Diagnostic& diagnostic : diagnostics) {
      if (is_unused(diagnostic) && unused_options_.insert(diagnostic.message).second) {
        unsaid_.push_back(diagnostic);
      }
    }
    std::erase_if(diagnostics, is_unused);
  }

  void release(Parts::Released released) {
    const Shader& shader = released.job.shaders[0];
    if (!released.is_bare || (!changes_ && shader.origin == Origin::named)) {
      return submit(std::move(released.job));
    }
    scheduler_->drain();
    report_unchecked(
        describe(Problem::not_checked, shader.path,
                 "not checked: it has no stage and no `main`, and no shader includes it",
                 "include it in a shader, or add it to `exclude` in esslc.toml"),
        shader.origin);
  }

  // False if it is silenced.
  static bool apply_settings(Diagnostic& warning, const Options& options) {
    if (options.warnings_as_errors) warning.severity = Severity::error;
    return std::ranges::count(options.silenced_warnings, warning.code) == 0;
  }

  void report_warning(Diagnostic warning, const Options& options) {
    if (apply_settings(warning, options)) report_problem(warning);
  }

  // It is an error if the user asked for this very file, and else a warning.
  void report_unchecked(Diagnostic problem, Origin origin) {
    const Options& options = projects_.settings_for(problem.position.file).options;
    if (origin != Origin::named) problem.severity = Severity::warning;
    report_warning(std::move(problem), options);
  }

  void report_problem(const Diagnostic& problem) {
    if (problem.severity == Severity::error) ledger_.note_failure(problem.position.file);
    host_.report.file(problem.position.file, problem.severity == Severity::warning,
                      counted({&problem, 1}));
  }

  Report::Diagnostics counted(Report::Diagnostics diagnostics) {
    for (const Diagnostic& diagnostic : diagnostics) {
      summary_.status = std::max(summary_.status, status_of(diagnostic));
      if (diagnostic.severity == Severity::error) ++summary_.errors;
    }
    return diagnostics;
  }

  void conclude(Verdict& verdict) {
    const Job& job = *verdict.job;
    if (!verdict.ok) summary_.status = std::max(summary_.status, ExitStatus::shader_errors);
    for (std::size_t i = 0; i < job.shaders.size(); ++i) {
      const Shader& shader = job.shaders[i];
      if (is_news(shader, verdict.stages[i])) report_stage(shader, verdict.stages[i]);
      has_output_ |= gets_output(verdict, i);
      if (!verdict.stages[i].has_output) ledger_.note_failure(shader.path);
    }
    if (job.is_program()) {
      ++summary_.programs;
      std::vector<Diagnostic> diagnostics = verdict.link_findings.take();
      if (job.shaders[0].embedding) drop_repeated(diagnostics);
      for (Diagnostic& diagnostic : diagnostics) {
        if (diagnostic.severity == Severity::error) name_every_stage(diagnostic, job);
      }
      host_.report.program(job, verdict.ok, counted(diagnostics));
    }
    for (const auto& product : products_) {
      product->take(verdict);
      for (Diagnostic& warning : product->take_warnings()) {
        report_warning(std::move(warning), job.settings->options);
      }
    }
  }

  // Warnings about the run go with the next shader, and follow its settings.
  void report_stage(const Shader& shader, StageVerdict& stage) {
    if (++summary_.shaders == 1) first_settings_ = shader.settings;
    std::vector<Diagnostic> diagnostics = stage.findings.take();
    if (shader.embedding || !shader.label.empty()) drop_repeated(diagnostics);
    bool ok = stage.ok;
    for (Diagnostic& warning : std::exchange(unsaid_, {})) {
      if (!apply_settings(warning, shader.settings->options)) continue;
      ok &= warning.severity == Severity::warning;
      diagnostics.push_back(std::move(warning));
    }
    host_.report.file(shader.path, ok, counted(diagnostics));
  }

  // Many shaders of a script may hold one constant, and both stages of a file one function.
  void drop_repeated(std::vector<Diagnostic>& diagnostics) {
    std::erase_if(diagnostics, [this](const Diagnostic& diagnostic) {
      const Position& at = diagnostic.position;
      return !said_.insert(digest_of(at.file, at.line, at.column, diagnostic.message)).second;
    });
  }

  // A stage that serves several programs is reported once, and again if it fails in only some.
  bool is_news(const Shader& shader, const StageVerdict& stage) {
    if (!shader.is_shared) return true;
    const auto [earlier, is_first] = shared_stages_.try_emplace(shader.path, stage.ok);
    return is_first || (!stage.ok && std::exchange(earlier->second, false));
  }

  const Order& order_;
  const Host& host_;
  Files files_;
  Folders folders_;
  Projects projects_;
  Engines engines_;
  Spellings spellings_;
  std::optional<Changes> changes_;
  Ledger ledger_;
  std::vector<std::unique_ptr<Product>> products_;
  std::size_t finished_products_ = 0;
  Parts parts_;

  Summary summary_;
  bool has_searched_ = false;
  bool expects_shaders_ = false;
  bool has_met_shader_ = false;
  bool has_output_ = false;
  bool is_all_webgl_ = true;
  std::optional<Verdict> verdict_;  // of the job whose variants are coming in
  std::unordered_map<std::string, bool> shared_stages_;
  std::unordered_set<std::string> unused_options_;
  std::unordered_set<std::uint64_t> said_;
  std::vector<Diagnostic> unsaid_;  // warnings about the run as a whole
  const Settings* first_settings_ = nullptr;

  std::unique_ptr<Scheduler> scheduler_;  // last, so that its threads end before what they use
};

}  // namespace

Summary run(const Order& order, const Host& host) {
  Summary summary{.status = ExitStatus::trouble, .errors = 1};
  if (const auto failure = failure_of([&] { summary = Session(order, host).run(); })) {
    host.report.file(failure->position.file, false, {&*failure, 1});
  }
  return summary;
}

}  // namespace esslc::project
