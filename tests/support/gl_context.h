// A headless GL or GLES context for tests, benchmarks and examples.
#pragma once

#include <epoxy/gl.h>

#include <cstdint>
#include <string>
#include <string_view>

namespace esslc::test {

enum class GlApi : std::uint8_t { gl, gles };

struct GlVersion {
  GlApi api;
  int number;  // 33 for 3.3
};

// Reads "gl3.3" or "es2.0". Throws std::invalid_argument on anything else.
GlVersion parse_gl_version(std::string_view name);

// A context with no surface, current on this thread from construction on. Desktop GL has the core
// profile from 3.2 on, and then comes with a vertex array object bound.
//
// ESSLC_EGL_DEVICE=N takes the Nth EGL device in place of the surfaceless platform.
class GlContext {
 public:
  // Throws std::runtime_error if no driver offers `wanted` or a later version.
  explicit GlContext(GlVersion wanted);
  ~GlContext();
  GlContext(const GlContext&) = delete;
  GlContext& operator=(const GlContext&) = delete;

  void make_current() const;

  // What the driver gave, which may be later than what was wanted.
  GlVersion version() const { return version_; }
  bool is_gles() const { return version_.api == GlApi::gles; }
  const std::string& renderer() const { return renderer_; }

  // The function loader to hand to libraries.
  static void* load(const char* name);

 private:
  void* display_;
  void* context_ = nullptr;
  GlVersion version_;
  std::string renderer_;
};

// The process's shared context, made current. Its version is ESSLC_TEST_GL's (default gl3.3), and
// its driver must be ESSLC_TEST_DRIVER, if that is set; esslc_add_gpu_test sets both.
//
// Ends the process if there is no such driver: as a failure under CI=true, else as a skip.
GlContext& test_context();

// Ends the process for want of a driver or a browser, in the same way.
[[noreturn]] void exit_for_missing(std::string_view what);

}  // namespace esslc::test
