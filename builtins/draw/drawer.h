#pragma once

#include <array>

#include <esslc/draw.h>

#include "builtins/draw/driver.h"
#include "builtins/draw/paths.h"
#include "builtins/draw/programs.h"
#include "builtins/draw/refusal.h"
#include "builtins/draw/state_checks.h"
#include "builtins/draw/validate.h"

namespace esslc::draw {

// All that the library keeps for one GL context. Its functions refuse what is wrong.
class Drawer {
 public:
  Drawer(esslc_draw_loader loader, const esslc_draw_settings& settings);

  esslc_draw_features features() const;
  esslc_draw_advice advise() const;
  void prefer(esslc_draw_path path);
  void set_trusted(bool is_trusted) { is_trusted_ = is_trusted; }
  Programs& programs() { return programs_; }

  esslc_draw_path draw(const Call& call);

  void set_divisor(gl::Uint index, gl::Uint divisor) const;
  gl::Uint divisor(gl::Uint index) const;

 private:
  esslc_draw_source fastest_source() const;
  std::array<esslc_draw_path, 3> paths_by_speed(const Job& job) const;
  bool may_read_built_in(const Program& program) const;
  // Gives ESSLC_DRAW_PATH_NONE if it has drawn nothing.
  esslc_draw_path try_paths(const Job& job);
  bool try_draw(esslc_draw_path path, const Job& job);
  void check_divisor_index(gl::Uint index) const;

  Driver driver_;
  bool is_webgl2_;
  StateChecks state_checks_;
  bool is_trusted_ = false;
  esslc_draw_path preferred_ = ESSLC_DRAW_PATH_NONE;
  Programs programs_{driver_};
  LoopPath loop_{driver_};
  DirectPath direct_{driver_};
  IndirectPath indirect_{driver_};
};

}  // namespace esslc::draw
