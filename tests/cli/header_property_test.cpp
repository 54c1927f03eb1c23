// For random blocks, a header's structs have every value where `esslc reflect` says that it is.

#include <doctest/doctest.h>

#include <random>
#include <string>
#include <vector>

#include <nlohmann/json.hpp>

#include "tests/cli/compile.h"
#include "tests/cli/scratch.h"
#include "translator/base/format.h"

namespace esslc::test {
namespace {

struct BlockDialect {
  std::string heading;
  std::vector<std::string> blocks;  // what may stand before a block's name
  std::vector<std::string> types;
  int most_dimensions;
  bool has_loose_uniforms;
};

const std::vector<std::string> webgl_types = {
    "float", "int",   "uint", "bool", "vec2", "vec3",   "vec4",   "ivec2",  "uvec3",
    "bvec2", "bvec3", "mat2", "mat3", "mat4", "mat2x3", "mat3x2", "mat4x2", "mat2x4"};

class BlockMaker {
 public:
  BlockMaker(const BlockDialect& dialect, unsigned seed) : dialect_(dialect), random_(seed) {}

  std::string shader() {
    std::string text = dialect_.heading;
    for (int i = 0; i < 3; ++i) {
      text += fmt::format("struct S{} {{ {}}};\n", i, members());
      types_.push_back(fmt::format("S{}", i));
    }
    std::string sum = "0.0";
    for (int i = 0; i < 3; ++i) {
      const std::string& start = pick(dialect_.blocks);
      const std::string used = fmt::format("m{}", count_++);
      const std::string before = members();
      const std::string after = members();
      const std::string instance = below(2) == 0 ? "" : fmt::format("b{}", i);
      const bool is_array = !instance.empty() && below(2) == 0;
      text += fmt::format("layout({}) {} B{} {{ {}float {}; {}}} {}{};\n",
                          below(2) == 0 ? "row_major" : "column_major", start, i, before, used,
                          after, instance, is_array ? "[2]" : "");
      sum += fmt::format(" + {}{}", instance.empty() ? "" : instance + (is_array ? "[1]." : "."),
                         used);
    }
    for (int i = 0; i < 3 && dialect_.has_loose_uniforms; ++i) {
      text += fmt::format("uniform {} u{};\n", below(2) == 0 ? "S1" : pick(dialect_.types), i);
      sum += fmt::format(" + float(u{0} == u{0})", i);
    }
    return text + fmt::format("void main() {{ gl_Position = vec4({}); }}\n", sum);
  }

 private:
  std::size_t below(std::size_t limit) { return random_() % limit; }
  const std::string& pick(const std::vector<std::string>& list) { return list[below(list.size())]; }

  std::string members() {
    std::string text;
    for (std::size_t left = 1 + below(3); left > 0; --left) {
      const std::string& type = pick(!types_.empty() && below(3) == 0 ? types_ : dialect_.types);
      text += fmt::format("{} m{}", type, count_++);
      for (int i = 0; i < dialect_.most_dimensions && below(3) == 0; ++i) {
        text += fmt::format("[{}]", 1 + below(3));
      }
      text += "; ";
    }
    return text;
  }

  const BlockDialect& dialect_;
  std::mt19937 random_;
  std::vector<std::string> types_;  // the structs so far
  int count_ = 0;
};

// Checks the size of the uniform's last scalar, and that it lies where reflection puts it.
std::string check_of(const std::string& subject, const nlohmann::json& uniform) {
  const std::string block = uniform["block"];
  const std::string block_name = block.substr(0, block.find('['));
  std::string path = uniform["name"];
  if (path.starts_with(block_name + '.')) path.erase(0, block_name.size() + 1);
  const std::string type = uniform["type"];
  const int scalar_size = type.starts_with('d') ? 8 : type.starts_with("f16") ? 2 : 4;
  const int last = type.back() <= '4' ? type.back() - '1' : 0;
  int offset = uniform["offset"];
  const int array_stride = uniform["arrayStride"];
  if (path.ends_with(']')) {
    const int element = uniform["size"].get<int>() - 1;
    path.replace(path.size() - 2, 1, std::to_string(element));
    offset += element * array_stride;
  }
  if (const std::size_t at = type.find("mat"); at != type.npos) {
    const int column = type[at + 3] - '1';
    const bool is_row_major = uniform["rowMajor"];
    const auto [outer, inner] = is_row_major ? std::pair(last, column) : std::pair(column, last);
    path += fmt::format("[{}][{}]", outer, inner);
    offset += outer * uniform["matrixStride"].get<int>() + inner * scalar_size;
  } else if (last != 0 || array_stride > scalar_size) {
    path += fmt::format("[{}]", last);
    offset += last * scalar_size;
  }
  const std::string name =
      subject + (block == "esslc_Uniforms" ? "_uniforms_t" : "_block_" + block_name + "_t");
  return fmt::format("assert(offsetof({0}, {1}) == {2} && sizeof((({0}*)0)->{1}) == {3});\n", name,
                     path, offset, scalar_size);
}

void check_random_blocks(const BlockDialect& dialect, unsigned shader_count) {
  const Scratch s;
  for (unsigned seed = 0; seed < shader_count; ++seed) {
    s.write(fmt::format("in/s{}.vert", seed), BlockMaker(dialect, seed).shader());
  }
  s.output_of("esslc translate --target spirv in --embed x.h");
  const auto files = nlohmann::json::parse(s.output_of("esslc reflect --target spirv in"))["files"];
  REQUIRE(files.size() == shader_count);
  std::string checks;
  for (const nlohmann::json& file : files) {
    const std::string path = file["path"];
    const std::string subject = "x_" + path.substr(3, path.find('.') - 3) + "_vert";
    REQUIRE(file["uniforms"].size() >= 9);
    for (const nlohmann::json& uniform : file["uniforms"]) checks += check_of(subject, uniform);
    for (const nlohmann::json& block : file["blocks"]) {
      const std::string name = block["name"];
      if (!name.starts_with('B')) continue;
      checks += fmt::format(
          "assert(sizeof({0}_block_{1}_t) >= {2} && sizeof({0}_block_{1}_t) <= {3});\n", subject,
          name.substr(0, 2), block["size"].get<int>(), block["paddedSize"].get<int>());
    }
  }
  s.write("main.c",
          c_preamble + "#include \"x.h\"\nint main(void) {\n" + checks + "return 0;\n}\n");
  s.output_of(compile_and_run);
}

TEST_CASE("a header's structs agree with reflection: std140" * doctest::skip(!has_shell)) {
  check_random_blocks({"#version 300 es\n", {"uniform"}, webgl_types, 1, true}, 24);
}

TEST_CASE("a header's structs agree with reflection: the layouts of other GLSL" *
          doctest::skip(!ESSLC_HAS_BRIDGE || !has_shell)) {
  const std::string heading =
      "#version 450\n#extension GL_EXT_scalar_block_layout : require\n"
      "#extension GL_EXT_shader_explicit_arithmetic_types : require\n";
  check_random_blocks({heading, {"layout(scalar) uniform"}, webgl_types, 2, false}, 6);
  std::vector<std::string> types = webgl_types;
  types.insert(types.end(), {"double", "dvec3", "dmat2x3", "f16vec2", "f16vec3"});
  check_random_blocks({heading, {"uniform", "layout(std430) readonly buffer"}, types, 2, false},
                      12);
}

}  // namespace
}  // namespace esslc::test
