#include "translator/project/work/verdict.h"

#include <algorithm>
#include <iterator>

#include "translator/base/format.h"
#include "translator/project/base/text.h"
#include "translator/project/config/settings.h"

namespace esslc::project {
namespace {

// Past this many for one shader, further variants add none.
constexpr std::size_t most_findings = 200;

}  // namespace

void Findings::add(std::vector<Diagnostic> diagnostics, std::size_t variant,
                   const Variants& variants) {
  if (!variants.has_axes()) {
    list_ = std::move(diagnostics);
    return;
  }
  for (Diagnostic& diagnostic : diagnostics) {
    const Position& at = diagnostic.position;
    const std::string key =
        fmt::format("{}:{}:{}:{}", at.file, at.line, at.column, diagnostic.message);
    auto known = occurrences_.find(key);
    if (known == occurrences_.end()) {
      if (list_.size() >= most_findings && (has_error_ || diagnostic.severity != Severity::error)) {
        continue;
      }
      has_error_ |= diagnostic.severity == Severity::error;
      known = occurrences_.emplace(key, Occurrences{list_.size(), variant}).first;
      list_.push_back(std::move(diagnostic));
    }
    ++known->second.count;
  }
}

void Findings::close(const Variants& variants) {
  for (const auto& [key, found] : occurrences_) {
    const std::size_t more = std::min(found.count, variants.count()) - 1;
    list_[found.index].message +=
        fmt::format(" (in the variant {}{})", variants.describe(found.first_variant),
                    more == 0 ? "" : fmt::format(", and {} more", more));
  }
}

void Outputs::add(std::string output) {
  // The first is hashed only when a second comes, which most shaders never see.
  if (indices_.size() == 1) by_hash_.emplace(std::hash<std::string>()(distinct_[0]), 0);
  if (!indices_.empty()) {
    const std::size_t hash = std::hash<std::string>()(output);
    for (auto [same, end] = by_hash_.equal_range(hash); same != end; ++same) {
      if (distinct_[same->second] == output) return indices_.push_back(same->second);
    }
    by_hash_.emplace(hash, distinct_.size());
  }
  indices_.push_back(distinct_.size());
  distinct_.push_back(std::move(output));
}

void Verdict::add(Task& task) {
  job = std::move(task.job);
  const Variants& variants = job->settings->variants;
  stages.resize(task.stages.size());
  ok &= task.ok;
  is_complete = task.variant + 1 == variants.count();
  for (std::size_t i = 0; i < job->shaders.size(); ++i) {
    StageVerdict& stage = stages[i];
    StageOutcome& outcome = task.stages[i];
    stage.ok &= outcome.ok;
    stage.has_output &= outcome.ok && (!outcome.output.empty() || task.ok);
    stage.lacks_main |= outcome.lacks_main;
    stage.lacks_stage |= outcome.lacks_stage;
    stage.stage = outcome.stage;
    std::ranges::move(outcome.includes, std::back_inserter(stage.includes));
    if (task.variant != 0) sort_and_deduplicate(stage.includes);
    stage.findings.add(std::move(outcome.diagnostics), task.variant, variants);
    if (is_complete) stage.findings.close(variants);
    if (!outcome.output.empty() || task.has_output) stage.outputs.add(std::move(outcome.output));
  }
  link_findings.add(std::move(task.link_diagnostics), task.variant, variants);
  if (is_complete) link_findings.close(variants);
  if (task.reflection) reflections.push_back(std::move(*task.reflection));
}

}  // namespace esslc::project
