// GL objects that delete themselves. Each needs its context to be current, and works from GL 2.1
// (with framebuffer objects) and ES 2.0 on.
#pragma once

#include <epoxy/gl.h>

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace esslc::test {

struct AttributeBinding {
  const char* name;
  GLuint location;
};

class GlProgram {
 public:
  // Compiles and links. A failure shows in linked() and log().
  GlProgram(std::string_view vertex, std::string_view fragment,
            const std::vector<AttributeBinding>& bindings = {});
  ~GlProgram();
  GlProgram(const GlProgram&) = delete;
  GlProgram& operator=(const GlProgram&) = delete;

  // Links the same program object again, from other sources.
  void relink(std::string_view vertex, std::string_view fragment);

  GLuint id() const { return id_; }
  bool linked() const { return linked_; }
  const std::string& log() const { return log_; }
  GLint uniform(const char* name) const { return glGetUniformLocation(id_, name); }
  GLint attribute(const char* name) const { return glGetAttribLocation(id_, name); }

 private:
  GLuint id_;
  bool linked_ = false;
  std::string log_;
};

class GlBuffer {
 public:
  // Holds the contents of `items`, an array or a vector, and is left bound to `target`.
  template <typename Range>
  GlBuffer(GLenum target, const Range& items) {
    create(target, std::as_bytes(std::span(items)));
  }
  ~GlBuffer();
  GlBuffer(const GlBuffer&) = delete;
  GlBuffer& operator=(const GlBuffer&) = delete;

  GLuint id() const { return id_; }

 private:
  void create(GLenum target, std::span<const std::byte> bytes);

  GLuint id_ = 0;
};

// GL takes a place in a buffer as a pointer.
inline const void* buffer_offset(std::size_t bytes) {
  return reinterpret_cast<const void*>(bytes);  // NOLINT(performance-no-int-to-ptr)
}

using Pixel = std::array<std::uint8_t, 4>;

// An RGBA8 colour buffer with a depth buffer. It starts bound and cleared.
class GlFramebuffer {
 public:
  GlFramebuffer(int width, int height);
  ~GlFramebuffer();
  GlFramebuffer(const GlFramebuffer&) = delete;
  GlFramebuffer& operator=(const GlFramebuffer&) = delete;

  // Also sets the viewport.
  void bind() const;
  // Binds, and clears to the context's clear colour and depth.
  void clear() const;
  // Binds, and reads every pixel: bottom row first.
  std::vector<Pixel> read() const;

 private:
  int width_;
  int height_;
  GLuint framebuffer_ = 0;
  GLuint colour_ = 0;
  GLuint depth_ = 0;
};

}  // namespace esslc::test
