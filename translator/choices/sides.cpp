#include "translator/choices/sides.h"

#include <algorithm>
#include <optional>
#include <span>
#include <unordered_set>

#include "translator/base/sources.h"
#include "translator/choices/branches.h"
#include "translator/choices/conditions.h"
#include "translator/rules/language.h"
#include "translator/rules/preprocess.h"
#include "translator/rules/target.h"

namespace esslc::choices {
namespace {

// Sides double with each macro, so their number and their size together are bounded.
constexpr std::size_t max_sides = 256;
constexpr std::size_t max_work = std::size_t{1} << 26;
constexpr std::size_t max_diagnostics = 300;  // more than one side can have

using Holds = Condition::Holds;

// The text of each stage. Nothing where no device can load the source.
using Outputs = std::optional<std::vector<std::string>>;

// Visits the diagnostics of each stage, and then those of linking, with their index in that order.
template <class Program, class Visit>
void for_each_list(Program& program, const Visit& visit) {
  for (std::size_t i = 0; i < program.stages.size(); ++i) visit(program.stages[i].diagnostics, i);
  visit(program.diagnostics, program.stages.size());
}

bool is_of(const Diagnostic& diagnostic, std::initializer_list<Rule> rules) {
  return std::ranges::count(rules, diagnostic.code, &Rule::code) != 0;
}

template <class Predicate>
bool any_error(const StagesResult& program, const Predicate& predicate) {
  bool is_found = false;
  for_each_list(program, [&](const std::vector<Diagnostic>& list, std::size_t) {
    for (const Diagnostic& each : list) {
      is_found = is_found || (each.severity == Severity::error && predicate(each));
    }
  });
  return is_found;
}

// The author turns such a device away, by #error or by requiring the extension.
bool is_deliberate(const Diagnostic& error) {
  return is_of(error, {rules::error_directive, rules::extension_unavailable});
}

// The shader has no fallback: it needs the feature outside the condition too.
bool shows_need(const Diagnostic& error) {
  return is_of(error, {rules::extension_disabled, rules::missing_precision});
}

bool is_in_source(const Diagnostic& error) {
  return !is_of(error, {rules::not_in_target, rules::not_in_webgl1});
}

bool is_foreign(const StagesResult& program) {
  const int version = program.stages.front().version;
  return version != 100 && version != 300;
}

// "with GL_A and without GL_B"
std::string describe(std::span<const DeviceMacro> macros) {
  std::string text;
  for (const DeviceMacro& macro : macros) {
    text += fmt::format("{}{} {}", text.empty() ? "" : " and ",
                        macro.is_defined ? "with" : "without", macro.name);
  }
  return text;
}

bool is_same_place(const Diagnostic& a, const Diagnostic& b) {
  return a.position.line == b.position.line && a.position.column == b.position.column &&
         a.position.file == b.position.file;
}

class Explorer {
 public:
  explicit Explorer(const Job& job) : job_(job), options_(job.options) {}

  StagesResult run(Side usual) {
    if (job_.translates) avoid_what_target_lacks(usual);
    if (!usual.result.ok) return std::move(usual.result);

    program_ = usual.result;
    usual_tests_ = usual.device.tested;
    Outputs outputs = explore(std::move(usual));
    if (is_past_limit_) report_limit();

    for (std::size_t i = 0; i < program_.stages.size(); ++i) {
      program_.stages[i].output = program_.ok && outputs ? std::move((*outputs)[i]) : "";
    }
    return std::move(program_);
  }

 private:
  Condition condition_of(const Side& side, std::string_view macro) const {
    const Target target = job_.translates ? options_.target : Target::essl;
    return condition_for(macro, side.result.stages.front().version, target);
  }

  // A target that never has an extension gets the side without it, if that one translates.
  void avoid_what_target_lacks(Side& usual) const {
    std::vector<DeviceMacro> lacking;
    for (const DeviceMacro& macro : usual.device.tested) {
      if (macro.is_defined && condition_of(usual, macro.name).holds == Holds::never) {
        lacking.push_back({macro.name, false});
      }
    }
    if (lacking.empty() || any_error(usual.result, is_in_source)) return;
    Side fallback = job_.compile(std::move(lacking), options_);
    if (fallback.result.ok) usual = std::move(fallback);
  }

  // Splits on each macro that the side has tested, in turn.
  Outputs explore(Side side) {
    std::vector<DeviceMacro>& tested = side.device.tested;
    std::erase_if(tested, [&](const DeviceMacro& macro) {
      return condition_of(side, macro.name).holds != Holds::sometimes;
    });
    if (tested.empty() || is_past_limit_) return conclude(side);

    const DeviceMacro macro = tested.front();
    const std::string test = condition_of(side, macro.name).test;
    const bool stages_differ =
        std::erase_if(tested, [&](const DeviceMacro& each) { return each.name == macro.name; }) > 1;
    std::vector<DeviceMacro> assumed = side.device.assumed;
    assumed.push_back(macro);
    side.device.assumed = assumed;
    Outputs with = stages_differ ? explore_anew(assumed) : explore(std::move(side));
    assumed.back().is_defined = !macro.is_defined;
    Outputs without = explore_anew(assumed);
    if (!macro.is_defined) std::swap(with, without);

    if (!with || !without) return with ? with : without;
    const Layout layout = options_.minify ? Layout::minified : Layout::lines;
    for (std::size_t i = 0; i < with->size(); ++i) {
      (*with)[i] = join_branches(test, (*with)[i], (*without)[i], layout);
    }
    return with;
  }

  Outputs explore_anew(const std::vector<DeviceMacro>& assumed) {
    is_past_limit_ = is_past_limit_ || ++side_count_ > max_sides || work_ > max_work;
    if (is_past_limit_) return {};
    if (!side_options_) {
      side_options_ = options_;
      side_options_->warnings_as_errors = side_options_->reflect = false;
    }
    Side side = job_.compile(assumed, *side_options_);
    work_ += side.device.work;
    return explore(std::move(side));
  }

  Outputs conclude(Side& side) {
    std::vector<std::string> outputs;
    for (std::size_t i = 0; i < program_.stages.size(); ++i) {
      Result& stage = side.result.stages[i];
      outputs.push_back(std::move(stage.output));
      add_includes(program_.stages[i].includes, stage.includes);
    }
    if (side.result.ok) return outputs;
    if (!any_error(side.result, is_deliberate)) report_faults(side);
    return {};
  }

  static void add_includes(std::vector<std::string>& all, const std::vector<std::string>& more) {
    if (all == more) return;
    const std::unordered_set<std::string> known(all.begin(), all.end());
    std::ranges::copy_if(more, std::back_inserter(all),
                         [&](const std::string& name) { return !known.contains(name); });
  }

  // A fault is an error if its side belongs in the output, and else a warning.
  void report_faults(Side& side) {
    std::vector<DeviceMacro> unusual = side.device.assumed;
    std::erase_if(unusual, [&](const DeviceMacro& macro) {
      return std::ranges::count(usual_tests_, macro) != 0 &&
             std::ranges::count(usual_tests_, macro.name, &DeviceMacro::name) == 1;
    });
    // glslang cannot judge code for an extension that it does not know.
    const bool is_beyond_glslang =
        is_foreign(side.result) && std::ranges::any_of(unusual, &DeviceMacro::is_defined);
    const bool is_in_output =
        job_.translates && !is_beyond_glslang && !any_error(side.result, shows_need);

    for_each_list(side.result, [&](std::vector<Diagnostic>& list, std::size_t index) {
      for (Diagnostic& fault : list) {
        if (fault.severity != Severity::error) continue;
        if (is_in_output) {
          fault.message = fmt::format("on a device {}: {}", describe(unusual), fault.message);
          fault.is_of_another_device = true;
          add(std::move(fault), index);
        } else if (auto warning =
                       make(rules::fails_on_some_devices, describe(unusual), fault.message)) {
          warning->position = std::move(fault.position);
          warning->notes = std::move(fault.notes);
          add(std::move(*warning), index);
        }
      }
    });
  }

  // A check gives the browser's verdict however many sides there are.
  void report_limit() {
    std::optional<Diagnostic> limit =
        make(job_.translates ? rules::too_many_sides : rules::sides_not_checked, max_sides);
    if (!limit) return;
    limit->position.file = job_.name;
    limit->help = "say which extensions the device has, with `--extensions`";
    add(std::move(*limit), program_.stages.size() - 1);
  }

  // Nothing for a warning that is silenced.
  template <class... Args>
  std::optional<Diagnostic> make(const Rule& rule, const Args&... args) const {
    const Sources none;
    Diagnostics diagnostics(none);
    diagnostics.start(options_, "");
    if (!diagnostics.report(rule, Location::none, args...).is_kept()) return {};
    return std::move(diagnostics.take().front());
  }

  // `index` is that of `for_each_list`. A fault that several sides share is told once.
  void add(Diagnostic diagnostic, std::size_t index) {
    const bool is_of_stage = index < program_.stages.size();
    std::vector<Diagnostic>& list =
        is_of_stage ? program_.stages[index].diagnostics : program_.diagnostics;
    if (diagnostic.severity == Severity::error) {
      program_.ok = false;
      if (is_of_stage) program_.stages[index].ok = false;
    }
    const auto is_twin = [&](const Diagnostic& other) {
      return other.code == diagnostic.code && is_same_place(other, diagnostic);
    };
    if (list.size() < max_diagnostics && std::ranges::none_of(list, is_twin)) {
      list.push_back(std::move(diagnostic));
    }
  }

  const Job& job_;
  const Options& options_;
  std::optional<Options> side_options_;  // copied at first need, as preludes may be large
  StagesResult program_;
  std::vector<DeviceMacro> usual_tests_;
  std::size_t side_count_ = 1;
  std::size_t work_ = 0;
  bool is_past_limit_ = false;
};

}  // namespace

StagesResult add_other_sides(Side usual, const Job& job) {
  return Explorer(job).run(std::move(usual));
}

}  // namespace esslc::choices
