#include "tests/draw/recorder.h"

#include <epoxy/gl.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <map>
#include <string_view>
#include <utility>

namespace esslc::test {
namespace {

Recorder* current = nullptr;

std::string show(long long value) { return std::to_string(value); }
std::string show(const void* offset) { return show(reinterpret_cast<std::intptr_t>(offset)); }
std::string show(const GLint* list) { return "[" + show(*list) + "]"; }
std::string show(const GLuint* list) { return "[" + show(*list) + "]"; }
std::string show(const void* const* list) { return "[" + show(*list) + "]"; }

using Table = std::map<std::string_view, void*>;

// A function that notes its arguments under the name by which it was last loaded.
template <int Id, typename... Arguments>
struct Noting {
  static inline std::string name;

  static void call(Arguments... arguments) {
    if (!current->is_recording) return;
    std::string text;
    ((text += (text.empty() ? "" : ", ") + show(arguments)), ...);
    current->calls.push_back(name + "(" + text + ")");
  }

  static void* load(std::string_view as) {
    name = as;
    return reinterpret_cast<void*>(&call);
  }
};

using Ints = const GLint*;
using Offsets = const void* const*;

// By name without its suffix.
const std::map<std::string_view, void* (*)(std::string_view)> noted = {
    {"glEnable", Noting<0, GLenum>::load},
    {"glDisable", Noting<1, GLenum>::load},
    {"glPrimitiveRestartIndex", Noting<2, GLuint>::load},
    {"glUniform1i", Noting<3, GLint, GLint>::load},
    {"glVertexAttribDivisor", Noting<4, GLuint, GLuint>::load},
    {"glDrawArrays", Noting<5, GLenum, GLint, GLint>::load},
    {"glDrawElements", Noting<6, GLenum, GLint, GLenum, const void*>::load},
    {"glDrawArraysInstanced", Noting<7, GLenum, GLint, GLint, GLint>::load},
    {"glDrawElementsInstanced", Noting<8, GLenum, GLint, GLenum, const void*, GLint>::load},
    {"glDrawArraysInstancedBaseInstance", Noting<9, GLenum, GLint, GLint, GLint, GLuint>::load},
    {"glDrawElementsInstancedBaseVertexBaseInstance",
     Noting<10, GLenum, GLint, GLenum, const void*, GLint, GLint, GLuint>::load},
    {"glMultiDrawArrays", Noting<11, GLenum, Ints, Ints, GLint>::load},
    {"glMultiDrawElements", Noting<12, GLenum, Ints, GLenum, Offsets, GLint>::load},
    {"glMultiDrawArraysInstanced", Noting<13, GLenum, Ints, Ints, Ints, GLint>::load},
    {"glMultiDrawElementsInstanced", Noting<14, GLenum, Ints, GLenum, Offsets, Ints, GLint>::load},
    {"glMultiDrawArraysInstancedBaseInstance",
     Noting<15, GLenum, Ints, Ints, Ints, const GLuint*, GLint>::load},
    {"glMultiDrawElementsInstancedBaseVertexBaseInstance",
     Noting<16, GLenum, Ints, GLenum, Offsets, Ints, Ints, const GLuint*, GLint>::load},
    {"glMultiDrawArraysIndirect", Noting<17, GLenum, const void*, GLint, GLint>::load},
    {"glMultiDrawElementsIndirect", Noting<18, GLenum, GLenum, const void*, GLint, GLint>::load},
};

const char* get_string(GLenum name) {
  if (name == GL_VERSION) return current->version.empty() ? nullptr : current->version.c_str();
  if (name == GL_RENDERER) return current->renderer.c_str();
  static std::string all;
  all.clear();
  for (const std::string& extension : current->extensions) all += extension + " ";
  return all.c_str();
}

GLint integer(GLenum name) {
  switch (name) {
    case GL_NUM_EXTENSIONS: return static_cast<GLint>(current->extensions.size());
    case GL_MAX_VERTEX_ATTRIBS:
    case GL_MAX_VERTEX_ATTRIB_BINDINGS: return 16;
    case GL_CURRENT_PROGRAM:
    case GL_ELEMENT_ARRAY_BUFFER_BINDING: return 1;
    case GL_VERTEX_ARRAY_BINDING: return current->vertex_array;
    case GL_TRANSFORM_FEEDBACK_ACTIVE: return current->transform_feedback_active;
    default: return 0;
  }
}

GLint index_in(const std::vector<std::string>& names, const char* name) {
  const auto found = std::ranges::find(names, name);
  return found == names.end() ? -1 : static_cast<GLint>(found - names.begin());
}

// Every input is a float, and every uniform an int.
template <std::vector<std::string> Recorder::* Names, GLenum Type>
void get_active(GLuint, GLuint index, GLint room, GLint*, GLint* size, GLenum* type, char* name) {
  *size = 1;
  *type = Type;
  std::snprintf(name, room, "%s", (current->*Names)[index].c_str());
}

GLint program_state(GLenum name) {
  switch (name) {
    case GL_LINK_STATUS: return GL_TRUE;
    case GL_ACTIVE_ATTRIBUTES: return static_cast<GLint>(current->inputs.size());
    case GL_ACTIVE_UNIFORMS: return static_cast<GLint>(current->uniforms.size());
    default: return 0;
  }
}

void buffer_data(GLenum, GLsizeiptr size, const void* data, GLenum) {
  if (!current->is_recording) return;
  current->last_upload.resize(size / sizeof(std::uint32_t));
  std::memcpy(current->last_upload.data(), data, size);
}

template <typename Function>
void* address(Function function) {
  return reinterpret_cast<void*>(+function);
}

template <typename... Arguments>
void* ignoring() {
  return address([](Arguments...) {});
}

const Table answering = {
    {"glGetString", address(get_string)},
    {"glGetStringi", address([](GLenum, GLuint i) { return current->extensions[i].c_str(); })},
    {"glGetIntegerv", address([](GLenum name, GLint* value) { *value = integer(name); })},
    {"glIsEnabled", address([](GLenum) -> GLboolean { return GL_FALSE; })},
    {"glIsProgram", address([](GLuint id) -> GLboolean { return id != 0; })},
    {"glIsBuffer", address([](GLuint id) -> GLboolean { return id != 0; })},
    {"glCheckFramebufferStatus", address([](GLenum) -> GLenum { return GL_FRAMEBUFFER_COMPLETE; })},
    {"glGetProgramiv",
     address([](GLuint, GLenum name, GLint* value) { *value = program_state(name); })},
    {"glGetActiveAttrib", address(get_active<&Recorder::inputs, GL_FLOAT>)},
    {"glGetActiveUniform", address(get_active<&Recorder::uniforms, GL_INT>)},
    {"glGetUniformIndices", address([](GLuint, GLint, const char* const* name, GLuint* index) {
       *index = index_in(current->uniforms, *name);
     })},
    {"glGetAttribLocation",
     address([](GLuint, const char* name) { return index_in(current->inputs, name); })},
    {"glGetUniformLocation",
     address([](GLuint, const char* name) { return index_in(current->uniforms, name); })},
    {"glGetBufferParameteriv", address([](GLenum, GLenum name, GLint* value) {
       *value = name == GL_BUFFER_SIZE ? 1024 : 0;
     })},
    {"glGetBufferParameteri64v", address([](GLenum, GLenum, GLint64* size) { *size = 1024; })},
    {"glGenBuffers", address([](GLint, GLuint* id) { *id = ++current->live_buffers; })},
    {"glDeleteBuffers", address([](GLint, const GLuint*) { --current->live_buffers; })},
    {"glBufferData", address(buffer_data)},
    {"glGetVertexAttribiv", address([](GLuint index, GLenum name, GLint* value) {
       // Attribute 0 is an enabled array of floats.
       const bool is_on =
           index == 0 && name != GL_VERTEX_ATTRIB_ARRAY_DIVISOR && name != GL_VERTEX_ATTRIB_BINDING;
       *value = name == GL_VERTEX_ATTRIB_ARRAY_TYPE ? GL_FLOAT : is_on;
     })},
    {"glGetIntegeri_v", ignoring<GLenum, GLuint, GLint*>()},
    {"glGetVertexAttribfv", ignoring<GLuint, GLenum, float*>()},
    {"glGetVertexAttribPointerv", ignoring<GLuint, GLenum, void**>()},
    {"glGetBufferSubData", ignoring<GLenum, GLintptr, GLsizeiptr, void*>()},
    {"glBindBuffer", ignoring<GLenum, GLuint>()},
    {"glBindVertexBuffer", ignoring<GLuint, GLuint, GLintptr, GLint>()},
    {"glVertexBindingDivisor", ignoring<GLuint, GLuint>()},
    {"glVertexAttribBinding", ignoring<GLuint, GLuint>()},
    {"glVertexAttribFormat", ignoring<GLuint, GLint, GLenum, GLboolean, GLuint>()},
    {"glVertexAttribIFormat", ignoring<GLuint, GLint, GLenum, GLuint>()},
    {"glVertexAttrib4f", ignoring<GLuint, float, float, float, float>()},
    {"glEnableVertexAttribArray", ignoring<GLuint>()},
    {"glDisableVertexAttribArray", ignoring<GLuint>()},
};

}  // namespace

Recorder::Recorder(std::string gl_version, std::vector<std::string> gl_extensions)
    : version(std::move(gl_version)), extensions(std::move(gl_extensions)) {
  current = this;
}

Recorder::~Recorder() { current = nullptr; }

void* Recorder::load(const char* name) {
  std::string_view stem = name;
  if (stem == current->withheld) return nullptr;
  for (const std::string_view suffix : {"ARB", "ANGLE", "EXT", "NV"}) {
    if (stem.ends_with(suffix)) stem.remove_suffix(suffix.size());
  }
  if (const auto found = noted.find(stem); found != noted.end()) return found->second(name);
  if (const auto found = answering.find(stem); found != answering.end()) return found->second;
  return address([] { std::abort(); });
}

std::vector<std::string> Recorder::take_calls() { return std::exchange(calls, {}); }

}  // namespace esslc::test
