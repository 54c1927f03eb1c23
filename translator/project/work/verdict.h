#pragma once

#include <cstddef>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "translator/project/config/variants.h"
#include "translator/project/work/worker.h"

namespace esslc::project {

// The diagnostics of all variants: each once, with the first combination that gave it.
class Findings {
 public:
  void add(std::vector<Diagnostic> diagnostics, std::size_t variant, const Variants& variants);
  void close(const Variants& variants);

  std::vector<Diagnostic> take() { return std::move(list_); }

 private:
  struct Occurrences {
    std::size_t index;
    std::size_t first_variant;
    std::size_t count = 0;
  };

  std::vector<Diagnostic> list_;
  std::map<std::string, Occurrences> occurrences_;
  bool has_error_ = false;
};

// The outputs of all variants: each once, numbered as they first appear.
class Outputs {
 public:
  void add(std::string output);

  const std::vector<std::string>& distinct() const { return distinct_; }
  std::size_t index_of(std::size_t variant) const { return indices_[variant]; }

 private:
  std::vector<std::string> distinct_;
  std::vector<std::size_t> indices_;
  std::unordered_multimap<std::size_t, std::size_t> by_hash_;
};

struct StageVerdict {
  bool ok = true;
  bool has_output = true;  // in every variant
  bool lacks_main = false;
  bool lacks_stage = false;
  std::optional<Stage> stage;
  std::vector<std::string> includes;
  Findings findings;
  Outputs outputs;
};

// What came of a job, over all its variants.
struct Verdict {
  void add(Task& task);

  std::shared_ptr<const Job> job;
  bool ok = true;
  bool is_complete = false;
  std::vector<StageVerdict> stages;
  Findings link_findings;
  std::vector<Reflection> reflections;  // one for each variant, if they were asked for
};

}  // namespace esslc::project
