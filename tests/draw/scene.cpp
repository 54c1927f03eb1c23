#include "tests/draw/scene.h"

#include <algorithm>
#include <bit>
#include <cstring>
#include <stdexcept>

namespace esslc::test {
namespace {

// Items before the first in each buffer, so that the reference can point below it.
constexpr int margin = 8;

bool has(int gl, int es, std::initializer_list<const char*> extensions = {}) {
  const int since = epoxy_is_desktop_gl() ? gl : es;
  return (since != 0 && epoxy_gl_version() >= since) ||
         std::ranges::any_of(extensions, epoxy_has_gl_extension);
}

bool string_has(GLenum name, const char* part) {
  return std::strstr(reinterpret_cast<const char*>(glGetString(name)), part) != nullptr;
}

std::vector<float> with_margin(std::vector<float> items, int floats_per_item) {
  items.insert(items.begin(), margin * floats_per_item, 0);
  return items;
}

void point_array(GLuint location, const GlBuffer& buffer, int floats, int first) {
  glBindBuffer(GL_ARRAY_BUFFER, buffer.id());
  glVertexAttribPointer(location, floats, GL_FLOAT, GL_FALSE, 0,
                        buffer_offset(sizeof(float) * floats * (margin + first)));
  glEnableVertexAttribArray(location);
}

void add_attribute_state(const Features& features, GLuint index, std::vector<GLint>& state) {
  std::vector<GLenum> names = {
      GL_VERTEX_ATTRIB_ARRAY_ENABLED,    GL_VERTEX_ATTRIB_ARRAY_SIZE,
      GL_VERTEX_ATTRIB_ARRAY_TYPE,       GL_VERTEX_ATTRIB_ARRAY_STRIDE,
      GL_VERTEX_ATTRIB_ARRAY_NORMALIZED, GL_VERTEX_ATTRIB_ARRAY_BUFFER_BINDING};
  if (features.divisors) names.push_back(GL_VERTEX_ATTRIB_ARRAY_DIVISOR);
  if (features.vertex_bindings) {
    names.insert(names.end(), {GL_VERTEX_ATTRIB_ARRAY_INTEGER, GL_VERTEX_ATTRIB_BINDING,
                               GL_VERTEX_ATTRIB_RELATIVE_OFFSET});
    for (const GLenum name : {GL_VERTEX_BINDING_BUFFER, GL_VERTEX_BINDING_OFFSET,
                              GL_VERTEX_BINDING_STRIDE, GL_VERTEX_BINDING_DIVISOR}) {
      glGetIntegeri_v(name, index, &state.emplace_back());
    }
  }
  for (const GLenum name : names) glGetVertexAttribiv(index, name, &state.emplace_back());
  if (index == 0) return;  // it has no current value in old GL
  std::array<float, 4> current{};
  glGetVertexAttribfv(index, GL_CURRENT_VERTEX_ATTRIB, current.data());
  for (const float value : current) state.push_back(std::bit_cast<GLint>(value));
}

}  // namespace

Features::Features()
    : is_mesa(string_has(GL_VERSION, "Mesa")),
      is_zink(string_has(GL_RENDERER, "zink")),
      is_software(string_has(GL_RENDERER, "llvmpipe") || string_has(GL_RENDERER, "softpipe")),
      draw_id(has(46, 0, {"GL_ARB_shader_draw_parameters", "GL_ANGLE_multi_draw"})),
      direct(has(21, 0, {"GL_EXT_multi_draw_arrays", "GL_ANGLE_multi_draw"})),
      indirect(has(43, 0, {"GL_ARB_multi_draw_indirect", "GL_EXT_multi_draw_indirect"})),
      instancing(has(31, 30, {"GL_ARB_draw_instanced", "GL_EXT_draw_instanced"})),
      divisors(has(33, 30, {"GL_ARB_instanced_arrays", "GL_EXT_instanced_arrays"})),
      base_instance(has(42, 0, {"GL_ARB_base_instance", "GL_EXT_base_instance"})),
      fixed_restart(has(43, 30, {"GL_ARB_ES3_compatibility"})),
      chosen_restart(has(31, 0)),
      vertex_bindings(has(43, 31, {"GL_ARB_vertex_attrib_binding"})),
      buffer_storage(has(44, 0, {"GL_ARB_buffer_storage", "GL_EXT_buffer_storage"})),
      default_vertex_array(!has(31, 0) || epoxy_has_gl_extension("GL_ARB_compatibility")) {}

bool Picture::is_blank() const { return *this == Picture{std::vector<Pixel>(pixels.size())}; }

bool Picture::operator==(const Picture& other) const {
  return pixels.size() == other.pixels.size() &&
         std::memcmp(pixels.data(), other.pixels.data(), pixels.size() * sizeof(Pixel)) == 0;
}

std::string Picture::difference_from(const Picture& expected) const {
  if (*this == expected) return "";
  const auto [got, wanted] = std::ranges::mismatch(pixels, expected.pixels);
  if (got == pixels.end() || wanted == expected.pixels.end()) return "the sizes differ";
  std::string text = "pixel " + std::to_string(got - pixels.begin()) + " is";
  for (const int value : *got) text.append(" ").append(std::to_string(value));
  text += ", not";
  for (const int value : *wanted) text.append(" ").append(std::to_string(value));
  return text;
}

Program::Program(const Sources& sources)
    : GlProgram(sources.vertex, sources.fragment,
                {{"position", position_location}, {"instance", instance_location}}),
      reflection(sources.reflection) {
  if (!linked()) throw std::runtime_error(log() + sources.vertex + sources.fragment);
}

void Canvas::start(const GlProgram& program) const {
  clear();
  glUseProgram(program.id());
  glUniform1f(program.uniform("columns"), static_cast<float>(columns_));
}

Scene& Scene::shared() {
  static Scene* const scene = new Scene;  // outlives the driver, like its context
  return *scene;
}

Scene::Scene()
    : target(draw::Context(GlContext::load).advice().target),
      positions_(GL_ARRAY_BUFFER, with_margin(positions(), 2)),
      instances_(GL_ARRAY_BUFFER, with_margin(instance_data(), 3)),
      reference_(reference_sources(target)) {
  if (has(30, 30)) {
    GLuint vertex_array = 0;
    glGenVertexArrays(1, &vertex_array);
    glBindVertexArray(vertex_array);
  }
  for (const GLenum type : index_types) {
    elements_.try_emplace(type, GL_ELEMENT_ARRAY_BUFFER, index_bytes(type));
  }
  glEnable(GL_BLEND);
  glBlendFunc(GL_ONE, GL_ONE);
}

const Program& Scene::program(Shader shader, DrawIdMode mode) {
  const auto found = programs_.find({shader, mode});
  if (found != programs_.end()) return found->second;
  return programs_.try_emplace({shader, mode}, translated_sources(shader, target, mode))
      .first->second;
}

std::vector<DrawIdMode> Scene::modes() const {
  std::vector<DrawIdMode> modes = {DrawIdMode::automatic, DrawIdMode::uniform,
                                   DrawIdMode::attribute};
  if (features.draw_id) modes.push_back(DrawIdMode::native);
  return modes;
}

void Scene::point_arrays(int base_vertex) const {
  point_array(position_location, positions_, 2, base_vertex);
  point_array(instance_location, instances_, 3, base_vertex);
}

void Scene::bind(const Recipe& recipe) const {
  point_arrays(0);
  if (features.divisors) glVertexAttribDivisor(instance_location, recipe.divisor);
  glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, elements_.at(recipe.type).id());
}

draw::Result Scene::draw(draw::Context& context, const GlProgram& program,
                         const Draws& draws) const {
  canvas.start(program);
  bind(draws.recipe);
  return draws.issue(context);
}

Picture Scene::reference(const Draws& draws, Shader shader, const Canvas& on) const {
  const Recipe& recipe = draws.recipe;
  on.start(reference_);
  bind({.type = recipe.type});
  const GLint own = reference_.uniform("own");
  const bool reads_bases = shader == Shader::with_bases;
  for (int i = 0; i < recipe.size; ++i) {
    const auto base_instance = static_cast<GLint>(draws.base_instances[i]);
    glUniform3i(own, shader == Shader::without_id ? 0 : i, reads_bases ? draws.base_vertices[i] : 0,
                reads_bases ? base_instance : 0);
    point_arrays(draws.base_vertices[i]);
    if (recipe.divisor != 0) glDisableVertexAttribArray(instance_location);
    for (int instance = 0; instance < draws.instance_counts[i]; ++instance) {
      if (recipe.divisor != 0) {
        const std::size_t item = base_instance + instance / recipe.divisor;
        glVertexAttrib3fv(instance_location, &instance_data_[item * 3]);
      }
      draw_once(draws, i);
    }
  }
  return on.picture();
}

void Scene::draw_once(const Draws& draws, int i) const {
  const Recipe& recipe = draws.recipe;
  if (!is_indexed(recipe.call)) return glDrawArrays(recipe.mode, draws.starts[i], draws.counts[i]);
  const int size = index_size(recipe.type);
  const int end = draws.starts[i] / size + draws.counts[i];
  for (int begin = draws.starts[i] / size; begin < end;) {
    int stop = begin;
    while (stop < end && indices_[stop] != restart) ++stop;
    glDrawElements(recipe.mode, stop - begin, recipe.type, buffer_offset(begin * size));
    begin = stop + 1;
  }
}

std::vector<GLint> Scene::state() const {
  std::vector<GLenum> names = {GL_CURRENT_PROGRAM, GL_ARRAY_BUFFER_BINDING,
                               GL_ELEMENT_ARRAY_BUFFER_BINDING};
  if (features.indirect) names.push_back(GL_DRAW_INDIRECT_BUFFER_BINDING);
  if (features.chosen_restart) names.push_back(GL_PRIMITIVE_RESTART_INDEX);
  std::vector<GLint> state;
  for (const GLenum name : names) glGetIntegerv(name, &state.emplace_back());
  if (features.chosen_restart) state.push_back(glIsEnabled(GL_PRIMITIVE_RESTART));
  if (features.fixed_restart) state.push_back(glIsEnabled(GL_PRIMITIVE_RESTART_FIXED_INDEX));
  GLint attribute_count = 0;
  glGetIntegerv(GL_MAX_VERTEX_ATTRIBS, &attribute_count);
  for (GLint i = 0; i < attribute_count; ++i) add_attribute_state(features, i, state);
  return state;
}

}  // namespace esslc::test
