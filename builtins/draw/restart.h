#pragma once

#include <optional>

#include "builtins/draw/batch.h"
#include "builtins/draw/driver.h"

namespace esslc::draw {

// While it lives, an indexed batch has primitive restart as WebGL has it, whatever the host set.
class ScopedRestart {
 public:
  ScopedRestart(const Driver& driver, const Batch& batch, bool wanted);
  ~ScopedRestart();
  ScopedRestart(const ScopedRestart&) = delete;
  ScopedRestart& operator=(const ScopedRestart&) = delete;

 private:
  void set(gl::Enum capability, bool on) const;
  // Sets it, and tells whether it had to.
  bool change(gl::Enum capability, bool on) const;

  const Driver& driver_;
  bool wanted_;
  bool changed_fixed_ = false;
  bool changed_chosen_ = false;  // desktop GL's older kind, whose index the host chooses
  std::optional<gl::Uint> previous_index_;
};

}  // namespace esslc::draw
