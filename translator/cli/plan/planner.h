#pragma once

#include <esslc/diagnostic.h>

#include "translator/cli/options/request.h"
#include "translator/cli/options/settings.h"
#include "translator/cli/plan/job.h"

namespace esslc::cli {

class JobSink {
 public:
  virtual ~JobSink() = default;

  virtual void take(Job job) = 0;
  // For a file or a folder that gives no job.
  virtual void take_problem(Diagnostic problem, Origin origin) = 0;
};

// Turns the request's paths into jobs, in a fixed order, and keeps none of them.
void plan(const Request& request, Projects& projects, JobSink& sink);

}  // namespace esslc::cli
