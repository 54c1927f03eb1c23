#include "tests/support/gl_context.h"

#include <epoxy/egl.h>

#include <array>
#include <cstdio>
#include <cstdlib>
#include <memory>
#include <stdexcept>

#include "tests/support/skip.h"

namespace esslc::test {
namespace {

std::string environment(const char* name, const char* fallback = "") {
  const char* value = std::getenv(name);
  return value ? value : fallback;
}

void require(bool condition, const char* what) {
  if (!condition) throw std::runtime_error(what);
}

EGLDisplay device_display(int index) {
  require(epoxy_has_egl_extension(EGL_NO_DISPLAY, "EGL_EXT_platform_device"),
          "EGL has no device platform");
  std::array<EGLDeviceEXT, 32> devices{};
  EGLint count = 0;
  eglQueryDevicesEXT(devices.size(), devices.data(), &count);
  require(index >= 0 && index < count, "ESSLC_EGL_DEVICE names no EGL device");
  return eglGetPlatformDisplayEXT(EGL_PLATFORM_DEVICE_EXT, devices[index], nullptr);
}

EGLDisplay surfaceless_display() {
  require(epoxy_has_egl_extension(EGL_NO_DISPLAY, "EGL_MESA_platform_surfaceless"),
          "EGL has no surfaceless platform");
  return eglGetPlatformDisplayEXT(EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY, nullptr);
}

EGLDisplay open_display() {
  require(epoxy_has_egl(), "libEGL is not installed");
  const std::string device = environment("ESSLC_EGL_DEVICE");
  EGLDisplay display = device.empty() ? surfaceless_display() : device_display(std::stoi(device));
  require(eglInitialize(display, nullptr, nullptr), "EGL found no driver");
  return display;
}

EGLenum egl_api(GlApi api) { return api == GlApi::gles ? EGL_OPENGL_ES_API : EGL_OPENGL_API; }

std::unique_ptr<GlContext> context_from_environment() {
  const std::string version = environment("ESSLC_TEST_GL", "gl3.3");
  const std::string driver = environment("ESSLC_TEST_DRIVER");
  try {
    auto context = std::make_unique<GlContext>(parse_gl_version(version));
    // zink names the Vulkan driver below it too, so only the start of the string tells.
    require(context->renderer().starts_with(driver), "another driver answered");
    return context;
  } catch (const std::runtime_error& error) {
    exit_for_missing(driver + " " + version + ": " + error.what());
  }
}

}  // namespace

GlVersion parse_gl_version(std::string_view name) {
  if (name.size() != 5 || name[3] != '.' || !(name.starts_with("gl") || name.starts_with("es"))) {
    throw std::invalid_argument("a GL version is written like gl3.3 or es2.0");
  }
  return {name.starts_with("es") ? GlApi::gles : GlApi::gl, (name[2] - '0') * 10 + name[4] - '0'};
}

GlContext::GlContext(GlVersion wanted) : display_(open_display()), version_(wanted) {
  require(eglBindAPI(egl_api(wanted.api)), "the driver lacks this API");
  const std::array<EGLint, 5> attributes = {EGL_CONTEXT_MAJOR_VERSION, wanted.number / 10,
                                            EGL_CONTEXT_MINOR_VERSION, wanted.number % 10,
                                            EGL_NONE};
  context_ = eglCreateContext(display_, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, attributes.data());
  require(context_ != EGL_NO_CONTEXT, "the driver lacks this version");
  make_current();
  version_.number = epoxy_gl_version();
  renderer_ = reinterpret_cast<const char*>(glGetString(GL_RENDERER));
  if (wanted.api == GlApi::gl && wanted.number >= 32) {
    GLuint vertex_array = 0;
    glGenVertexArrays(1, &vertex_array);
    glBindVertexArray(vertex_array);
  }
}

GlContext::~GlContext() {
  if (eglGetCurrentContext() == context_) {
    eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
  }
  eglDestroyContext(display_, context_);
}

void GlContext::make_current() const {
  eglBindAPI(egl_api(version_.api));
  require(eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, context_),
          "the context cannot be made current without a surface");
}

void* GlContext::load(const char* name) { return reinterpret_cast<void*>(eglGetProcAddress(name)); }

GlContext& test_context() {
  // Never destroyed: the driver may be gone by the time that statics are.
  static GlContext* const context = context_from_environment().release();
  context->make_current();
  return *context;
}

void exit_for_missing(std::string_view what) {
  const bool required = environment("CI") == "true";
  std::fprintf(stderr, "%s: %.*s\n", required ? "missing, and required under CI" : "skipped",
               static_cast<int>(what.size()), what.data());
  std::fflush(nullptr);
  std::_Exit(required ? EXIT_FAILURE : skip_exit_code);
}

}  // namespace esslc::test
