#include "tests/support/gl_objects.h"

#include <stdexcept>

namespace esslc::test {
namespace {

template <typename GetLog>
std::string info_log(GLuint object, GetLog get_log) {
  std::string log(16384, '\0');
  GLsizei length = 0;
  get_log(object, static_cast<GLsizei>(log.size()), &length, log.data());
  log.resize(length);
  return log;
}

GLuint compile(GLenum stage, std::string_view source) {
  const GLuint shader = glCreateShader(stage);
  const char* text = source.data();
  const auto length = static_cast<GLint>(source.size());
  glShaderSource(shader, 1, &text, &length);
  glCompileShader(shader);
  return shader;
}

}  // namespace

GlProgram::GlProgram(std::string_view vertex, std::string_view fragment,
                     const std::vector<AttributeBinding>& bindings)
    : id_(glCreateProgram()) {
  for (const auto& [name, location] : bindings) glBindAttribLocation(id_, location, name);
  relink(vertex, fragment);
}

GlProgram::~GlProgram() { glDeleteProgram(id_); }

void GlProgram::relink(std::string_view vertex, std::string_view fragment) {
  const std::array shaders = {compile(GL_VERTEX_SHADER, vertex),
                              compile(GL_FRAGMENT_SHADER, fragment)};
  for (const GLuint shader : shaders) glAttachShader(id_, shader);
  glLinkProgram(id_);
  log_.clear();
  for (const GLuint shader : shaders) {
    log_ += info_log(shader, glGetShaderInfoLog);
    glDetachShader(id_, shader);
    glDeleteShader(shader);
  }
  log_ += info_log(id_, glGetProgramInfoLog);
  GLint status = GL_FALSE;
  glGetProgramiv(id_, GL_LINK_STATUS, &status);
  linked_ = status == GL_TRUE;
}

void GlBuffer::create(GLenum target, std::span<const std::byte> bytes) {
  glGenBuffers(1, &id_);
  glBindBuffer(target, id_);
  glBufferData(target, static_cast<GLsizeiptr>(bytes.size()), bytes.data(), GL_STATIC_DRAW);
}

GlBuffer::~GlBuffer() { glDeleteBuffers(1, &id_); }

GlFramebuffer::GlFramebuffer(int width, int height) : width_(width), height_(height) {
  // A texture, since ES 2.0 has no RGBA8 renderbuffer.
  glGenTextures(1, &colour_);
  glBindTexture(GL_TEXTURE_2D, colour_);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE, nullptr);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
  glBindTexture(GL_TEXTURE_2D, 0);

  glGenRenderbuffers(1, &depth_);
  glBindRenderbuffer(GL_RENDERBUFFER, depth_);
  glRenderbufferStorage(GL_RENDERBUFFER, GL_DEPTH_COMPONENT16, width, height);

  glGenFramebuffers(1, &framebuffer_);
  bind();
  glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, colour_, 0);
  glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_RENDERBUFFER, depth_);
  if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
    throw std::runtime_error("the driver cannot draw to RGBA8 with 16 bits of depth");
  }
  clear();
}

GlFramebuffer::~GlFramebuffer() {
  glDeleteFramebuffers(1, &framebuffer_);
  glDeleteRenderbuffers(1, &depth_);
  glDeleteTextures(1, &colour_);
}

void GlFramebuffer::bind() const {
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_);
  glViewport(0, 0, width_, height_);
}

void GlFramebuffer::clear() const {
  bind();
  glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
}

std::vector<Pixel> GlFramebuffer::read() const {
  bind();
  std::vector<Pixel> pixels(static_cast<std::size_t>(width_) * height_);
  glReadPixels(0, 0, width_, height_, GL_RGBA, GL_UNSIGNED_BYTE, pixels.data());
  return pixels;
}

}  // namespace esslc::test
