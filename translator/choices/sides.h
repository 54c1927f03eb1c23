#pragma once

// What the device decides stays the device's to decide. A condition that tests an extension's macro
// or GL_FRAGMENT_PRECISION_HIGH gives a shader two sides. Each is compiled as a shader of its own,
// so nothing after the preprocessor knows of sides, and the outputs are joined under that test.

#include <functional>
#include <string_view>
#include <vector>

#include <esslc/options.h>
#include <esslc/result.h>

#include "translator/front/preprocess/device.h"

namespace esslc::choices {

// A program as one kind of device reads it.
struct Side {
  StagesResult result;
  Device device;
};

struct Job {
  // Compiles the program again, for a device with these macros.
  std::function<Side(std::vector<DeviceMacro> assumed, const Options& options)> compile;
  const Options& options;
  std::string_view name;    // of the last stage
  bool translates = false;  // to a text target
};

// `usual` is the side that the options choose, which gives the verdict and the reflection. The
// result has the faults of the other sides too and, for a translation, their text.
StagesResult add_other_sides(Side usual, const Job& job);

}  // namespace esslc::choices
