#include "tests/vulkan/gl_renderer.h"

#include <algorithm>
#include <bit>
#include <list>
#include <stdexcept>

#include "tests/support/gl_context.h"
#include "tests/support/gl_objects.h"

namespace esslc::test {
namespace {

using Kind = Shape::Kind;

void set_attribute(const GlProgram& program, const Attribute& attribute, const Values& values) {
  const GLint location = program.attribute(attribute.output_name.c_str());
  if (location < 0) return;
  const Shape shape(attribute.type);
  const std::vector<std::uint32_t> bits = values.of(attribute);
  for (std::uint32_t column = 0; column < shape.columns; ++column) {
    std::array<std::uint32_t, 4> padded{};
    std::copy_n(&bits[std::size_t{column} * shape.rows], shape.rows, padded.begin());
    if (shape.kind == Kind::floating) {
      glVertexAttrib4fv(location + column, std::bit_cast<std::array<float, 4>>(padded).data());
    } else if (shape.kind == Kind::integer) {
      glVertexAttribI4iv(location + column, std::bit_cast<std::array<int, 4>>(padded).data());
    } else {
      glVertexAttribI4uiv(location + column, padded.data());
    }
  }
}

void set_loose_uniform(GLint location, const Uniform& uniform, const Values& values) {
  const Shape shape(uniform.type);
  const std::vector<std::uint32_t> bits = values.of(uniform);
  const auto* floats = reinterpret_cast<const GLfloat*>(bits.data());
  const auto size = static_cast<GLsizei>(uniform.size);
  if (shape.columns > 1) {
    const decltype(glUniformMatrix2fv) setters[3][3] = {
        {glUniformMatrix2fv, glUniformMatrix2x3fv, glUniformMatrix2x4fv},
        {glUniformMatrix3x2fv, glUniformMatrix3fv, glUniformMatrix3x4fv},
        {glUniformMatrix4x2fv, glUniformMatrix4x3fv, glUniformMatrix4fv}};
    setters[shape.columns - 2][shape.rows - 2](location, size, GL_FALSE, floats);
  } else if (shape.kind == Kind::floating) {
    std::array{glUniform1fv, glUniform2fv, glUniform3fv, glUniform4fv}[shape.rows - 1](
        location, size, floats);
  } else if (shape.kind == Kind::unsigned_integer) {
    std::array{glUniform1uiv, glUniform2uiv, glUniform3uiv, glUniform4uiv}[shape.rows - 1](
        location, size, bits.data());
  } else {
    std::array{glUniform1iv, glUniform2iv, glUniform3iv, glUniform4iv}[shape.rows - 1](
        location, size, reinterpret_cast<const GLint*>(bits.data()));
  }
}

// The format and the type of a texture's texels.
std::array<GLenum, 3> format_of(const Shape& shape) {
  if (shape.is_shadow) return {GL_DEPTH_COMPONENT32F, GL_DEPTH_COMPONENT, GL_FLOAT};
  if (shape.kind == Kind::integer) return {GL_RGBA8I, GL_RGBA_INTEGER, GL_BYTE};
  if (shape.kind == Kind::floating) return {GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE};
  return {GL_RGBA8UI, GL_RGBA_INTEGER, GL_UNSIGNED_BYTE};
}

GLuint bind_new_texture(const Uniform& sampler, std::uint32_t element, const Sampling& sampling) {
  constexpr GLenum targets[] = {0, GL_TEXTURE_2D, GL_TEXTURE_3D, GL_TEXTURE_CUBE_MAP,
                                GL_TEXTURE_2D_ARRAY};
  const Shape shape(sampler.type);
  const GLenum target = targets[static_cast<int>(shape.texture)];
  const auto [internal, format, type] = format_of(shape);
  GLuint texture = 0;
  glGenTextures(1, &texture);
  glBindTexture(target, texture);
  glTexParameteri(target, GL_TEXTURE_MIN_FILTER, sampling.filter);
  // Mesa 22.3 picks among an integer texture's levels whatever the filter.
  if (sampling.filter == Sampling::first_level) glTexParameteri(target, GL_TEXTURE_MAX_LEVEL, 0);
  glTexParameteri(target, GL_TEXTURE_WRAP_S, sampling.wraps[0]);
  glTexParameteri(target, GL_TEXTURE_WRAP_T, sampling.wraps[1]);
  glTexParameteri(target, GL_TEXTURE_WRAP_R, sampling.wraps[2]);
  glTexParameteri(target, GL_TEXTURE_MAG_FILTER, sampling.blends_texels() ? GL_LINEAR : GL_NEAREST);
  glTexParameteri(target, GL_TEXTURE_COMPARE_FUNC, sampling.compare);
  if (shape.is_shadow) glTexParameteri(target, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);

  for (GLint i = 0; i < GLint{TextureLevel::count}; ++i) {
    const TextureLevel level(sampler, element, i);
    const auto side = static_cast<GLsizei>(level.side);
    if (target == GL_TEXTURE_3D || target == GL_TEXTURE_2D_ARRAY) {
      glTexImage3D(target, i, static_cast<GLint>(internal), side, side,
                   static_cast<GLsizei>(level.depth * level.layers), 0, format, type,
                   level.texels.data());
      continue;
    }
    for (std::uint32_t face = 0; face < level.layers; ++face) {
      glTexImage2D(target == GL_TEXTURE_2D ? target : GL_TEXTURE_CUBE_MAP_POSITIVE_X + face, i,
                   static_cast<GLint>(internal), side, side, 0, format, type,
                   &level.texels[std::size_t{face} * side * side]);
    }
  }
  return texture;
}

// Gives the textures, for the caller to delete.
std::vector<GLuint> set_uniforms(const GlProgram& program, const Reflection& reflection,
                                 const Values& values, const Sampling& sampling) {
  std::vector<GLuint> textures;
  for (const Uniform& uniform : reflection.uniforms) {
    const GLint location = program.uniform(uniform.output_name.c_str());
    if (location < 0) continue;
    if (Shape(uniform.type).texture == Shape::Texture::none) {
      set_loose_uniform(location, uniform, values);
      continue;
    }
    std::vector<GLint> units;
    for (std::uint32_t element = 0; element < uniform.size; ++element) {
      units.push_back(static_cast<GLint>(textures.size()));
      glActiveTexture(GL_TEXTURE0 + units.back());
      textures.push_back(bind_new_texture(uniform, element, sampling));
    }
    glUniform1iv(location, static_cast<GLsizei>(units.size()), units.data());
  }
  return textures;
}

BlockMember ask_for_member(const GlProgram& program, const Uniform& uniform) {
  const char* name = uniform.output_name.c_str();
  GLuint index = 0;
  glGetUniformIndices(program.id(), 1, &name, &index);
  const auto ask = [&](GLenum question) {
    GLint answer = 0;
    glGetActiveUniformsiv(program.id(), 1, &index, question, &answer);
    return static_cast<std::uint32_t>(answer);
  };
  return {"", ask(GL_UNIFORM_OFFSET), ask(GL_UNIFORM_ARRAY_STRIDE), ask(GL_UNIFORM_MATRIX_STRIDE),
          ask(GL_UNIFORM_IS_ROW_MAJOR) != 0};
}

std::list<GlBuffer> bind_blocks(const GlProgram& program, const Reflection& reflection,
                                const Values& values) {
  std::list<GlBuffer> buffers;
  for (const UniformBlock& block : reflection.blocks) {
    std::vector<std::byte> bytes(block.padded_size);
    for (const Uniform& uniform : members_of(block, reflection)) {
      write_member(uniform, ask_for_member(program, uniform), values, bytes.data());
    }
    const auto point = static_cast<GLuint>(buffers.size());
    glBindBufferBase(GL_UNIFORM_BUFFER, point, buffers.emplace_back(GL_UNIFORM_BUFFER, bytes).id());
    glUniformBlockBinding(program.id(),
                          glGetUniformBlockIndex(program.id(), block.output_name.c_str()), point);
  }
  return buffers;
}

void issue_draws(const GlProgram& program, const Scene& scene) {
  GLint id = 0;
  for (const Draw& draw : scene.draws) {
    const auto first = static_cast<GLint>(draw.first);
    glUniform1i(program.uniform("esslc_DrawID"), id++);
    glUniform1i(program.uniform("esslc_BaseVertex"), scene.is_indexed ? first : 0);
    glUniform1i(program.uniform("esslc_BaseInstance"), static_cast<GLint>(draw.base_instance));
    glDrawArraysInstanced(scene.has_points ? GL_POINTS : GL_TRIANGLES, first,
                          static_cast<GLsizei>(draw.count), static_cast<GLsizei>(draw.instances));
  }
}

}  // namespace

Picture draw_with_gl(const ProgramResult& translated, const Scene& scene, const Values& values) {
  test_context();
  const GlProgram program(translated.vertex.output, translated.fragment.output);
  if (!program.linked()) throw std::runtime_error(program.log());
  glUseProgram(program.id());
  const auto size = static_cast<int>(scene.size);
  const GlFramebuffer framebuffer(size, size);
  (scene.tests_depth ? glEnable : glDisable)(GL_DEPTH_TEST);
  glDepthRangef(scene.near, scene.far);
  // A run outside ctest gets desktop OpenGL, which ignores gl_PointSize unless it is told.
  if (epoxy_is_desktop_gl()) glEnable(GL_PROGRAM_POINT_SIZE);

  const Reflection& reflection = translated.reflection;
  for (const Attribute& attribute : reflection.attributes) {
    set_attribute(program, attribute, values);
  }
  const GlBuffer positions(GL_ARRAY_BUFFER, scene.positions);
  const GLint position = program.attribute(scene.position_name.c_str());
  glVertexAttribPointer(position, 4, GL_FLOAT, GL_FALSE, 0, nullptr);
  glEnableVertexAttribArray(position);
  const std::vector<GLuint> textures = set_uniforms(program, reflection, values, scene.sampling);
  const std::list<GlBuffer> blocks = bind_blocks(program, reflection, values);

  issue_draws(program, scene);
  glDisableVertexAttribArray(position);
  glDeleteTextures(static_cast<GLsizei>(textures.size()), textures.data());
  if (const GLenum error = glGetError(); error != GL_NO_ERROR) {
    throw std::runtime_error("OpenGL error " + std::to_string(error));
  }
  return framebuffer.read();
}

}  // namespace esslc::test
