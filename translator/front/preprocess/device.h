#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace esslc {

inline constexpr std::string_view high_precision_macro = "GL_FRAGMENT_PRECISION_HIGH";

// A macro that some devices define and others do not: an extension's, or `high_precision_macro`.
struct DeviceMacro {
  std::string name;
  bool is_defined = false;

  bool operator==(const DeviceMacro&) const = default;
};

// The device that the preprocessor reads a shader for. It lasts over the stages of a program.
struct Device {
  // Given by the caller. Any other macro is as the options say.
  std::vector<DeviceMacro> assumed;

  // Filled in by the preprocessor: the other macros that conditions have tested, in order. One is
  // here twice if two stages got different answers.
  std::vector<DeviceMacro> tested;
  std::size_t work = 0;  // bytes read and tokens made

  std::optional<bool> assumes(std::string_view name) const {
    const auto found = std::ranges::find(assumed, name, &DeviceMacro::name);
    return found == assumed.end() ? std::nullopt : std::optional(found->is_defined);
  }

  void note_test(std::string_view name, bool is_defined) {
    // More than this have too many sides to be followed anyway.
    constexpr std::size_t enough = 1000;
    if (assumes(name) || tested.size() == enough) return;
    DeviceMacro macro{std::string(name), is_defined};
    if (std::ranges::count(tested, macro) == 0) tested.push_back(std::move(macro));
  }
};

}  // namespace esslc
