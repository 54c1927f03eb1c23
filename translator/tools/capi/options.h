#pragma once

#include <optional>

#include <esslc/esslc.h>
#include <esslc/options.h>

#include "translator/tools/capi/failure.h"

struct esslc_options {
  esslc::Options options;
  std::optional<esslc::capi::Failure> failure;  // of the first setter that failed
};
