#pragma once

#include <string>
#include <unordered_set>
#include <vector>

#include "translator/project/base/files.h"
#include "translator/project/work/verdict.h"

namespace esslc::project {

// A file without a stage or without `main` is no fault if a shader includes it. This holds back the
// jobs that have such a part until every includer is known.
class Parts {
 public:
  struct Released {
    Job job;       // without the parts that a shader includes
    bool is_bare;  // it is one file with neither a stage nor `main`
  };

  explicit Parts(const Files& files) : files_(files) {}

  // Is shown every verdict. True if it keeps the job, which is then not to be reported yet.
  bool hold(const Verdict& verdict);
  // What must be judged after all. Of parts that only include each other, that is the first.
  std::vector<Released> release();

 private:
  struct Part {
    std::size_t job;
    std::size_t stage;
    std::vector<std::string> includes;
  };

  std::vector<bool> find_included() const;

  const Files& files_;
  std::unordered_set<std::string> included_by_shaders_;
  std::vector<Released> held_;
  std::vector<Part> parts_;
};

}  // namespace esslc::project
