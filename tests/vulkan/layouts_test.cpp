// Seeded programs whose uniforms and varyings have any shape: each part arrives where it should.

#include <doctest/doctest.h>

#include <random>
#include <string>
#include <vector>

#include "tests/vulkan/comparison.h"

namespace esslc::test {
namespace {

// Expressions that give the last scalar of each part of something.
using Probes = std::vector<std::string>;

class Generator {
 public:
  explicit Generator(unsigned seed) : random_(seed) {}

  ProgramText uniforms() {
    Probes probes;
    std::string globals;
    for (int i = 0; i < 4; ++i) globals += "uniform " + member(2, probes);
    for (const char* order : {"row_major", "column_major"}) {
      std::string members;
      for (int i = 0; i < 3; ++i) members += member(2, probes);
      globals += "layout(std140, " + std::string(order) + ") uniform " + new_name() + " {\n" +
                 members + "};\n";
    }
    return {shader_text("plain.vert"), fragment_showing(structs_ + globals, probes)};
  }

  // More than there are locations, and few enough for WebGL.
  ProgramText varyings() {
    constexpr const char* types[] = {"float", "float", "vec2", "vec2", "vec3", "mat2"};
    Probes probes;
    std::string outputs;
    std::string inputs;
    std::string body;
    for (int i = 0; i < 20; ++i) {
      const std::string type = types[below(std::size(types))];
      const std::string name = new_name();
      const std::string qualifier = below(4) == 0 ? "flat " : "";
      const unsigned length = type == "mat2" ? 1 : 1 + below(2);
      std::string declared = type + ' ';
      declared += name + '[' + std::to_string(length) + "];\n";
      outputs.append(qualifier).append("out ").append(declared);
      inputs.append(qualifier).append("in ").append(declared);
      for (unsigned element = 0; element < length; ++element) {
        const std::string part = name + '[' + std::to_string(element) + ']';
        body.append(part)
            .append(" = " + type)
            .append("(" + std::to_string(below(256)) + ".0 / 255.0);\n");
        probes.push_back(part + last_of(type));
      }
    }
    return {"#version 300 es\nin vec4 position;\n" + outputs + "void main() {\n" + body +
                "gl_Position = position;\n}\n",
            fragment_showing(inputs, probes)};
  }

 private:
  unsigned below(std::size_t limit) { return random_() % limit; }
  std::string new_name() { return 'n' + std::to_string(name_count_++); }

  static std::string last_of(const std::string& type) {
    const Shape shape(type);
    const auto index = [](std::uint32_t count) {
      return count > 1 ? '[' + std::to_string(count - 1) + ']' : "";
    };
    return index(shape.columns) + index(shape.rows);
  }

  // Gives its declaration.
  std::string member(int depth, Probes& probes) {
    constexpr const char* types[] = {"float", "bool",  "vec2", "bvec2",  "vec3",   "uvec3",
                                     "vec4",  "float", "mat2", "mat2x3", "mat4x2", "mat3"};
    std::string type = types[below(std::size(types))];
    Probes inner = {last_of(type)};
    if (depth > 0 && below(3) == 0) {
      Probes fields;
      std::string members;
      for (unsigned count = 1 + below(4); count > 0; --count) members += member(depth - 1, fields);
      type = new_name();
      structs_ += "struct " + type + " {\n" + members + "};\n";
      inner.clear();
      for (const std::string& field : fields) inner.push_back('.' + field);
    }
    const std::string name = new_name();
    const bool is_array = below(3) == 0;
    for (const std::string& probe : inner) {
      probes.emplace_back(name).append(is_array ? "[1]" : "").append(probe);
    }
    return type + ' ' + name + (is_array ? "[2];\n" : ";\n");
  }

  // Each pixel shows one probe: a float in red, an integer in green.
  static std::string fragment_showing(const std::string& globals, const Probes& probes) {
    std::string text =
        "#version 300 es\nprecision highp float;\nout vec4 colour;\n" + globals +
        "void main() {\nint pixel = int(gl_FragCoord.x) + 32 * int(gl_FragCoord.y);\n";
    for (std::size_t i = 0; i < probes.size(); ++i) {
      text += "if (pixel == " + std::to_string(i) + ") colour = vec4(" + probes[i] + ");\n";
    }
    return text + "colour.g /= 16.0;\n}\n";
  }

  std::mt19937 random_;
  std::string structs_;
  int name_count_ = 0;
};

TEST_CASE("uniforms of any shape") {
  for (unsigned seed = 0; seed < 8; ++seed) {
    Comparison(Generator(seed).uniforms()).on(Target::spirv);
  }
}

TEST_CASE("varyings of any shape") {
  for (unsigned seed = 0; seed < 8; ++seed) {
    Comparison(Generator(seed).varyings()).on(Target::spirv);
  }
}

// SPIRV-Cross refuses a block unless the language's own rules give its std140 offsets.
TEST_CASE("HLSL and MSL can hold uniforms of any shape") {
  for (unsigned seed = 0; seed < 200; ++seed) {
    const ProgramText text = Generator(seed).uniforms();
    INFO(text.fragment);
    CHECK_NOTHROW(translate_program(text, {.target = Target::hlsl}));
    CHECK_NOTHROW(translate_program(text, {.target = Target::msl}));
  }
}

}  // namespace
}  // namespace esslc::test
