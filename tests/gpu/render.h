// Translates shaders and draws with them on the test's context.
#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include <esslc/options.h>

#include "tests/support/gl_context.h"
#include "tests/support/gl_objects.h"

namespace esslc::test {

inline constexpr Pixel white{255, 255, 255, 255};

// The text targets that the context's version is meant for.
std::vector<Target> context_targets();

inline bool is_legacy(Target target) {
  return target == Target::essl100 || target == Target::glsl120;
}

// Skips, as skips_without does, where the context has only legacy targets.
[[nodiscard]] bool skips_without_essl300();

struct ProgramText {
  std::string vertex;
  std::string fragment;
};

// Both fail the test if they cannot. The program is in use, with `corner` at location 0.
ProgramText translate_program(const ProgramText& source, const Options& options);
std::unique_ptr<GlProgram> use_program(const ProgramText& text);

// Feeds `corner` so that a strip of the four vertices from 4 * i on covers column i.
class Columns {
 public:
  explicit Columns(int count);

 private:
  GlBuffer corners_;
};

// Draws one pixel with the program in use.
Pixel draw_pixel();

// A vertex shader that only passes `corner` on, in ESSL 1.00 or 3.00.
std::string plain_vertex_shader(int version);

}  // namespace esslc::test
