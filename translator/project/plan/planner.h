#pragma once

#include <functional>
#include <memory>
#include <string>

#include <esslc/diagnostic.h>

#include "translator/project/base/folders.h"
#include "translator/project/config/settings.h"
#include "translator/project/order.h"
#include "translator/project/plan/job.h"

namespace esslc::project {

class JobSink {
 public:
  virtual ~JobSink() = default;

  // Each file and folder that the order names, by its absolute path. All come before any job.
  virtual void take_root(const std::string& path, FileKind kind) = 0;
  virtual void take_job(Job job) = 0;
  // For a file or a folder that gives no job.
  virtual void take_problem(Diagnostic problem, Origin origin) = 0;
  // For a file that gives no job since it lies where an output goes, though no record lists it.
  virtual void take_possible_output(const std::string& path) = 0;
};

// Turns the order's paths into jobs, in a fixed order, and keeps none of them.
void plan(const Order& order, Projects& projects, Folders& folders,
          const std::function<std::unique_ptr<InputFile>()>& open_standard_input, JobSink& sink);

}  // namespace esslc::project
