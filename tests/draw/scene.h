// The GL side of the draw tests: buffers, programs, and the pictures to compare.
#pragma once

#include <map>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include <esslc/draw.hpp>

#include "tests/draw/draws.h"
#include "tests/draw/shaders.h"
#include "tests/support/gl_context.h"
#include "tests/support/gl_objects.h"

namespace esslc::test {

inline constexpr GLuint position_location = 0;
inline constexpr GLuint instance_location = 1;

// What the driver offers, found without the library.
struct Features {
  Features();

  bool is_mesa;
  bool is_zink;
  bool is_software;
  bool draw_id;
  bool direct;
  bool indirect;
  bool instancing;
  bool divisors;
  bool base_instance;
  bool fixed_restart;
  bool chosen_restart;
  bool vertex_bindings;
  bool buffer_storage;
  bool default_vertex_array;  // which may have arrays in the host's memory

  // Whether it is Mesa, and not one of Mesa's own rasterizers.
  bool splits_batches() const { return is_mesa && (is_zink || !is_software); }
  bool restart() const { return fixed_restart || chosen_restart; }
  bool offers(Call call) const {
    return is_based(call) ? base_instance : instancing || !is_instanced(call);
  }
};

struct Picture {
  bool is_blank() const;
  bool operator==(const Picture& other) const;
  // Empty if there is none.
  std::string difference_from(const Picture& expected) const;

  std::vector<Pixel> pixels;
};

class Program : public GlProgram {
 public:
  // Throws std::runtime_error, with the driver's log, if it does not link.
  explicit Program(const Sources& sources);

  Reflection reflection;
};

// A grid of cells, one for each draw.
class Canvas : public GlFramebuffer {
 public:
  Canvas(int columns, int cell_size)
      : GlFramebuffer(columns * cell_size, columns * cell_size),
        columns_(columns),
        size_(columns * cell_size) {}

  int columns() const { return columns_; }
  int size() const { return size_; }

  // Clears, and makes `program` the one that draws.
  void start(const GlProgram& program) const;
  Picture picture() const { return {read()}; }

 private:
  int columns_;
  int size_;
};

class Scene {
 public:
  // One for the process, since a software driver takes long to compile each program.
  static Scene& shared();

  const Program& program(Shader shader, DrawIdMode mode);
  // The modes that this driver can run.
  std::vector<DrawIdMode> modes() const;

  // Sets up the arrays and the element buffer.
  void bind(const Recipe& recipe) const;

  // Draws with the library, on `canvas`.
  draw::Result draw(draw::Context& context, const GlProgram& program, const Draws& draws) const;

  // The same picture from the plainest calls: one for each instance and each run of indices
  // between restarts, on a shader that has its own uniform.
  Picture reference(const Draws& draws, Shader shader, const Canvas& on) const;
  Picture reference(const Draws& draws, Shader shader = Shader::essl100) const {
    return reference(draws, shader, canvas);
  }

  // All of GL's state that the library has cause to touch.
  std::vector<GLint> state() const;

  const GlContext& gl = test_context();
  const Features features;
  const Target target;
  const Canvas canvas{4, 16};

 private:
  Scene();
  void point_arrays(int base_vertex) const;
  void draw_once(const Draws& draws, int i) const;

  const GlBuffer positions_;
  const GlBuffer instances_;
  std::map<GLenum, GlBuffer> elements_;
  const std::vector<float> instance_data_ = instance_data();
  const std::vector<std::uint32_t> indices_ = indices();
  const Program reference_;
  std::map<std::pair<Shader, DrawIdMode>, Program> programs_;
};

}  // namespace esslc::test
