#include "builtins/draw/restart.h"

namespace esslc::draw {

ScopedRestart::ScopedRestart(const Driver& driver, const Batch& batch, bool wanted)
    : driver_(driver), wanted_(wanted) {
  if (!batch.is_indexed()) return;
  if (driver.has_fixed_restart) {
    changed_fixed_ = change(gl::primitive_restart_fixed_index, wanted);
    if (wanted) return;  // it overrules the chosen index
  }
  if (!driver.primitive_restart_index) return;
  changed_chosen_ = change(gl::primitive_restart, wanted);
  if (wanted) {
    previous_index_ = driver.integer(gl::primitive_restart_index);
    driver.primitive_restart_index(batch.restart_index());
  }
}

ScopedRestart::~ScopedRestart() {
  if (changed_fixed_) set(gl::primitive_restart_fixed_index, !wanted_);
  if (changed_chosen_) set(gl::primitive_restart, !wanted_);
  if (previous_index_) driver_.primitive_restart_index(*previous_index_);
}

void ScopedRestart::set(gl::Enum capability, bool on) const {
  (on ? driver_.enable : driver_.disable)(capability);
}

bool ScopedRestart::change(gl::Enum capability, bool on) const {
  if ((driver_.is_enabled(capability) != 0) == on) return false;
  set(capability, on);
  return true;
}

}  // namespace esslc::draw
