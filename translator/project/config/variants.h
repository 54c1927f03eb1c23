#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include <esslc/options.h>

namespace esslc::project {

// A macro and the values that it takes in turn. No value leaves it undefined.
struct Axis {
  std::string name;
  std::vector<std::optional<std::string>> values;
};

// The combinations of some axes, numbered so that the last axis changes fastest.
class Variants {
 public:
  static constexpr std::size_t limit = 4096;

  Variants() = default;
  // A later axis replaces an earlier one of its name.
  explicit Variants(std::span<const Axis> axes);

  bool has_axes() const { return !axes_.empty(); }
  std::size_t count() const { return count_; }
  std::vector<MacroOption> macros(std::size_t variant) const;
  std::string describe(std::size_t variant) const;  // "-DQUALITY=2 -UFOG"

 private:
  std::vector<Axis> axes_;
  std::size_t count_ = 1;
};

}  // namespace esslc::project
