#include <benchmark/benchmark.h>
#include <fmt/format.h>
#include <malloc.h>

#include <memory>

#include <esslc/bridge.h>
#include <esslc/compiler.h>

#include "tests/bench/comparison.h"

namespace esslc::bench {
namespace {

// A vertex shader with `count` copies of each part, in which {0} is the number of the copy.
struct Shape {
  std::string_view name;
  int count;
  std::string_view declaration;
  std::string_view statement;
  bool is_valid = true;
};

constexpr Shape shapes[] = {
    {"statements", 2000, "", "x = x * 0.5 + {0}.0;\n"},
    {"functions", 1000, "float f{0}(float a) {{ return a + {0}.0; }}\n", "x = f{0}(x);\n"},
    {"overloads", 500, "struct S{0} {{ float a; }};\nfloat f(S{0} s) {{ return s.a; }}\n",
     "x = f(S{0}(x));\n"},
    {"macros", 1000, "#define M{0}(a) (a + {0}.0)\n", "x = M{0}(x);\n"},
    {"uniforms", 400, "uniform float u{0};\n", "x += u{0};\n"},
    {"includes", 500, "#include \"g{0}\"\n", "x = g{0}(x);\n"},
    {"errors", 10, "", "x += missing{0};\n", false},
};

// All have five digits, so that ten times the copies are ten times the bytes.
constexpr int first_number = 10000;

std::string generate(const Shape& shape, int count) {
  const auto repeat = [count](std::string_view part) {
    std::string text;
    for (int index = 0; index < count; ++index) {
      text += fmt::format(fmt::runtime(part), first_number + index);
    }
    return text;
  };
  return fmt::format(
      "#version 300 es\nin float start;\n{}void main() {{\nfloat x = start;\n{}"
      "gl_Position = vec4(x);\n}}\n",
      repeat(shape.declaration), repeat(shape.statement));
}

Result translate(Compiler& compiler, const std::string& text, Target target) {
  Options options{.target = target};
  options.read_include = [](const IncludeRequest& request) {
    return File{std::string(request.name),
                fmt::format("#pragma once\nfloat {}(float a) {{ return a * a; }}\n", request.name)};
  };
  return compiler.translate({"shape.vert", text}, options);
}

double heap_in_use() {
  const struct mallinfo2 heap = mallinfo2();
  return static_cast<double>(heap.uordblks + heap.hblkhd);
}

// Gives the memory that a new compiler and its result hold after the shader, or nothing if the
// verdict is not the intended one.
std::optional<double> register_size(const std::string& name, const Shape& shape, int count,
                                    Target target) {
  const std::string text = generate(shape, count);
  const double before = heap_in_use();
  const auto compiler = std::make_shared<Compiler>(bridge());
  const Result result = translate(*compiler, text, target);
  const double memory = heap_in_use() - before;
  if (result.ok != shape.is_valid) return {};

  register_timing(name, [text, compiler, target] {
    benchmark::DoNotOptimize(translate(*compiler, text, target));
  });
  return memory;
}

}  // namespace

std::vector<Comparison> register_scaling() {
  std::vector<Comparison> comparisons;
  for (const Target target :
       {Target::essl, Target::glsl330, Target::spirv, Target::wgsl, Target::hlsl, Target::msl}) {
    // Those that go through SPIRV-Cross have lower limits.
    const int divisor = target == Target::hlsl || target == Target::msl ? 5 : 1;
    for (const Shape& shape : shapes) {
      const std::string name = fmt::format("{}-{}", shape.name, name_of(target));
      const int count = shape.count / divisor;
      Comparison comparison{name, fmt::format("scaling/{}/{}", name, count),
                            fmt::format("scaling/{}/{}", name, count * 10)};
      if (!is_wanted(comparison.measured)) continue;
      const auto small = register_size(comparison.measured, shape, count, target);
      const auto large = register_size(comparison.reference, shape, count * 10, target);
      if (small && large) {
        comparison.input_count = 1;
        comparison.memory_ratio = *large / *small;
      }
      comparisons.push_back(std::move(comparison));
    }
  }
  return comparisons;
}

}  // namespace esslc::bench
