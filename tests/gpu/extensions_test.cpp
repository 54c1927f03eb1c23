#include <doctest/doctest.h>
#include <epoxy/egl.h>

#include "tests/gpu/render.h"
#include "tests/support/skip.h"

namespace esslc::test {
namespace {

// Whether the context is desktop GL from `gl_version` on, or ES with the extension.
bool has_feature(int gl_version, const char* es_extension) {
  const GlContext& context = test_context();
  return context.is_gles() ? epoxy_has_gl_extension(es_extension)
                           : context.version().number >= gl_version;
}

// Calls `check` with the program in use, once for each target.
template <typename Check>
void for_each_target(const ProgramText& source, const Check& check) {
  for (const Target target : context_targets()) {
    const ProgramText text = translate_program(source, {.target = target});
    INFO(text.vertex, text.fragment);
    const auto program = use_program(text);
    check();
  }
}

class ScopedEnable {
 public:
  explicit ScopedEnable(GLenum capability) : capability_(capability) { glEnable(capability); }
  ~ScopedEnable() { glDisable(capability_); }
  ScopedEnable(const ScopedEnable&) = delete;
  ScopedEnable& operator=(const ScopedEnable&) = delete;

 private:
  GLenum capability_;
};

// Draws one pixel of four samples, and gives their mean.
Pixel draw_four_samples() {
  const GlFramebuffer resolved(1, 1);
  GLuint framebuffer = 0;
  GLuint colour = 0;
  glGenRenderbuffers(1, &colour);
  glBindRenderbuffer(GL_RENDERBUFFER, colour);
  glRenderbufferStorageMultisample(GL_RENDERBUFFER, 4, GL_RGBA8, 1, 1);
  glGenFramebuffers(1, &framebuffer);
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
  glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, colour);
  glClear(GL_COLOR_BUFFER_BIT);
  const Columns columns(1);
  glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);

  resolved.bind();
  glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer);
  glBlitFramebuffer(0, 0, 1, 1, 0, 0, 1, 1, GL_COLOR_BUFFER_BIT, GL_NEAREST);
  glDeleteFramebuffers(1, &framebuffer);
  glDeleteRenderbuffers(1, &colour);
  return resolved.read()[0];
}

TEST_SUITE_BEGIN("extensions");

TEST_CASE("a clip distance cuts a primitive, and a cull distance drops it (needs clip-distances)") {
  if (skips_without_essl300() ||
      skips_without(has_feature(33, "GL_EXT_clip_cull_distance"), "clip distances")) {
    return;
  }
  const ProgramText source{R"(#version 300 es
    #extension GL_ANGLE_clip_cull_distance : require
    in vec4 corner;
    void main() {
      gl_Position = corner;
      gl_ClipDistance[1] = corner.x + 0.75;
      gl_CullDistance[0] = gl_VertexID < 8 ? 1.0 : -1.0;
    })",
                           R"(#version 300 es
    out lowp vec4 result;
    void main() { result = vec4(1); })"};
  for_each_target(source, [] {
    // The draws cover four pixels each: the first is cut, and the third is culled.
    const GlFramebuffer framebuffer(16, 1);
    const Columns columns(4);
    const ScopedEnable clipping(GL_CLIP_DISTANCE1);
    for (const GLint first : {0, 8}) glDrawArrays(GL_TRIANGLE_STRIP, first, 4);
    std::vector<Pixel> expected(16);
    expected[2] = expected[3] = white;
    CHECK(framebuffer.read() == expected);
  });
}

TEST_CASE("the second colour is a blend factor (needs dual-source-blending)") {
  const bool crashes = test_context().renderer() == "softpipe" && is_legacy(context_targets()[0]);
  if (skips_without(has_feature(33, "GL_EXT_blend_func_extended"), "dual-source blending") ||
      skips_without(!crashes, "a gl_SecondaryFragColorEXT that does not crash it")) {
    return;
  }
  const ScopedEnable blending(GL_BLEND);
  glBlendFunc(GL_SRC1_COLOR, GL_ZERO);
  const ProgramText built_in{plain_vertex_shader(100), R"(
    #extension GL_EXT_blend_func_extended : require
    void main() { gl_FragColor = vec4(1, 1, 0, 1); gl_SecondaryFragColorEXT = vec4(.2, .4, 1, 1); })"};
  const ProgramText declared{plain_vertex_shader(300), R"(#version 300 es
    #extension GL_EXT_blend_func_extended : require
    layout(location = 0, index = 1) out mediump vec4 factor;
    layout(location = 0) out mediump vec4 colour;
    void main() { colour = vec4(1, 1, 0, 1); factor = vec4(.2, .4, 1, 1); })"};
  for (const Target target : context_targets()) {
    for (const ProgramText* source : {&built_in, &declared}) {
      const ProgramText text = translate_program(*source, {.target = target});
      const auto program = use_program(text);
      INFO(text.fragment);
      CHECK(draw_pixel() == Pixel{51, 102, 0, 255});
    }
  }
  glBlendFunc(GL_ONE, GL_ZERO);
}

TEST_CASE("each sample has its own ID, and a mask picks samples (needs sample-variables)") {
  if (skips_without_essl300() ||
      skips_without(has_feature(40, "GL_OES_sample_variables"), "sample variables")) {
    return;
  }
  const ProgramText source{plain_vertex_shader(300), R"(#version 300 es
    #extension GL_OES_sample_variables : require
    out mediump vec4 result;
    void main() {
      bool is_own_bit = gl_SampleMaskIn[0] == 1 << gl_SampleID;
      bool is_off_centre = gl_SamplePosition != vec2(0.5);
      result = vec4(gl_SampleID * 40, gl_NumSamples * 10, is_own_bit ? 80 : 0,
                    is_off_centre ? 200 : 0) / 255.0;
      gl_SampleMask[0] = 0xE;
    })"};
  for_each_target(source, [] { CHECK(draw_four_samples() == Pixel{60, 30, 60, 150}); });
}

TEST_CASE("an external sampler reads its image (needs external-images)") {
  const bool has_them =
      test_context().is_gles() && epoxy_has_gl_extension("GL_OES_EGL_image_external");
  if (skips_without(has_them, "GL_OES_EGL_image_external")) return;
  constexpr Pixel colour{10, 20, 30, 255};
  std::array<GLuint, 2> textures{};
  glGenTextures(2, textures.data());
  glBindTexture(GL_TEXTURE_2D, textures[0]);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, 1, 1, 0, GL_RGBA, GL_UNSIGNED_BYTE, colour.data());
  EGLDisplay display = eglGetCurrentDisplay();
  // NOLINTNEXTLINE(performance-no-int-to-ptr): EGL takes the texture's name as a pointer.
  auto* const name = reinterpret_cast<EGLClientBuffer>(std::uintptr_t{textures[0]});
  EGLImageKHR image =
      eglCreateImageKHR(display, eglGetCurrentContext(), EGL_GL_TEXTURE_2D_KHR, name, nullptr);
  REQUIRE(image != EGL_NO_IMAGE_KHR);
  glBindTexture(GL_TEXTURE_EXTERNAL_OES, textures[1]);
  glEGLImageTargetTexture2DOES(GL_TEXTURE_EXTERNAL_OES, image);

  const ProgramText source{plain_vertex_shader(100), R"(
    #extension GL_OES_EGL_image_external : require
    uniform samplerExternalOES video;
    void main() { gl_FragColor = texture2D(video, vec2(0.5)); })"};
  for (const Target target : context_targets()) {
    const auto program =
        use_program(translate_program(source, {.profile = Profile::gles, .target = target}));
    CHECK(draw_pixel() == colour);
  }
  eglDestroyImageKHR(display, image);
  glDeleteTextures(2, textures.data());
}

TEST_SUITE_END();

}  // namespace
}  // namespace esslc::test
