#pragma once

#include <string_view>
#include <vector>

#include <esslc/diagnostic.h>

#include "translator/project/order.h"
#include "translator/project/plan/job.h"
#include "translator/project/scripts/modules.h"

namespace esslc::project {

struct InlineJobs {
  std::vector<Job> jobs;
  std::vector<Diagnostic> unchecked;
};

// For the shaders in a page, a component or a script. Each starts as a copy of `file`.
InlineJobs jobs_in(const Shader& file, std::string_view text, const Order& order, Modules& modules);

// Makes shader files that a script imports be judged as its strings are. It drops those that are
// only parts of shaders.
void treat_as_imported(Job& job, const Order& order, const Files& files);

}  // namespace esslc::project
