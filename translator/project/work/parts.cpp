#include "translator/project/work/parts.h"

#include <unordered_map>
#include <utility>

#include "translator/project/base/digest.h"
#include "translator/project/config/settings.h"

namespace esslc::project {

bool Parts::hold(const Verdict& verdict) {
  const Job& job = *verdict.job;
  if (!job.may_be_included) return false;
  const std::size_t parts_before = parts_.size();
  for (std::size_t i = 0; i < job.shaders.size(); ++i) {
    const Shader& shader = job.shaders[i];
    const StageVerdict& stage = verdict.stages[i];
    std::vector<std::string>* of_part = nullptr;
    if (stage.lacks_main || stage.lacks_stage) {
      parts_.push_back({held_.size(), i});
      of_part = &parts_.back().includes;
    }
    const auto note = [&](const std::string& path) {
      if (of_part) return of_part->push_back(path);
      included_by_shaders_.insert(path);
    };
    for (const std::string& path : stage.includes) note(path);
    for (const File& prelude :
         shader.settings->preludes(shader.stage ? shader.stage : stage.stage)) {
      note(prelude.name);
    }
  }
  if (parts_.size() == parts_before) return false;
  held_.push_back({job, verdict.stages[0].lacks_main && verdict.stages[0].lacks_stage});
  held_.back().job.may_be_included = false;
  return true;
}

// For each part, whether it is reached from a file that is judged.
std::vector<bool> Parts::find_included() const {
  std::unordered_multimap<std::uint64_t, std::size_t> by_file;
  for (std::size_t i = 0; i < parts_.size(); ++i) {
    const auto status = files_.status(held_[parts_[i].job].job.shaders[parts_[i].stage].path);
    if (status) by_file.emplace(digest_of(status->id), i);
  }
  const auto parts_among = [&](const auto& paths) {
    std::vector<std::size_t> found;
    for (const std::string& path : paths) {
      const auto status = files_.status(path);
      if (!status) continue;
      for (auto [same, end] = by_file.equal_range(digest_of(status->id)); same != end; ++same) {
        found.push_back(same->second);
      }
    }
    return found;
  };
  std::vector<std::vector<std::size_t>> edges(parts_.size());
  std::vector<bool> has_includer(parts_.size());
  for (std::size_t i = 0; i < parts_.size(); ++i) {
    edges[i] = parts_among(parts_[i].includes);
    for (const std::size_t other : edges[i]) {
      has_includer[other] = has_includer[other] || other != i;
    }
  }

  std::vector<bool> is_settled(parts_.size());
  std::vector<bool> is_included(parts_.size());
  const auto reach = [&](std::vector<std::size_t> waiting) {
    while (!waiting.empty()) {
      const std::size_t part = waiting.back();
      waiting.pop_back();
      if (is_settled[part]) continue;
      is_settled[part] = is_included[part] = true;
      waiting.insert(waiting.end(), edges[part].begin(), edges[part].end());
    }
  };
  reach(parts_among(included_by_shaders_));
  // First come the parts that nothing includes, and then those that are left, which form cycles.
  for (const bool takes_cycles : {false, true}) {
    for (std::size_t i = 0; i < parts_.size(); ++i) {
      if (is_settled[i] || (has_includer[i] && !takes_cycles)) continue;
      is_settled[i] = true;
      reach(edges[i]);
    }
  }
  return is_included;
}

std::vector<Parts::Released> Parts::release() {
  if (held_.empty()) return {};
  const std::vector<bool> is_included = find_included();
  for (std::size_t i = parts_.size(); i-- > 0;) {
    std::vector<Shader>& shaders = held_[parts_[i].job].job.shaders;
    if (is_included[i]) {
      shaders.erase(shaders.begin() + static_cast<std::ptrdiff_t>(parts_[i].stage));
    }
  }
  std::erase_if(held_, [](const Released& held) { return held.job.shaders.empty(); });
  parts_.clear();
  return std::exchange(held_, {});
}

}  // namespace esslc::project
