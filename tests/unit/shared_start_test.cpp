// A kept compiler skips the start that a shader shares with the last. Its results must not show it.

#include <doctest/doctest.h>
#include <fmt/format.h>

#include <array>
#include <random>

#include "tests/unit/shader.h"

namespace esslc::test {
namespace {

// Global lines, in which {0} is a number that keeps their names apart. Each leaves some state
// behind.
constexpr std::string_view sound_lines[] = {
    ("uniform vec4 u{0};\nfloat f{0}(float x) {{ return u{0}[int(x)] * x; }}\n#undef F\n#define F "
     "f{0}\n"),
    "const float c{0} = float(A);\n#undef V\n#define V c{0}\n",
    "#if B == 1\nfloat b{0} = 1.0;\n#else\nfloat b{0} = 2.0;\n#endif\n#undef V\n#define V b{0}\n",
    "#ifdef C\n#undef V\n#define V 7.0\n#endif\n",
    "#undef C\n",
    "#undef A\n#define A 5\n",
    ("#define M{0}(x) pow(x, V)\nfloat m{0}(float x) {{ return M{0}(F(x)); }}\n#undef F\n#define F "
     "m{0}\n"),
    "struct S{0} {{ float a[2]; }};\nuniform S{0} s{0};\n#undef V\n#define V s{0}.a[1]\n",
    "float over(vec{1} v) {{ return v.y; }}\n",
    "float later(float x);\nfloat l{0}(float x) {{ return later(x); }}\n#undef F\n#define F l{0}\n",
    "precision lowp float;\n",
    "#line 7{0}\n",
    "#undef V\nconst int n{0} = __LINE__;\n#define V float(n{0} + gl_MaxDrawBuffers)\n",
    "#pragma once\n",
    "#pragma STDGL invariant(all)\n",
    "float near{0}() {{ return gl_DepthRange.near; }}\n#undef V\n#define V near{0}()\n",
    "#ifdef GL_FRAGMENT_PRECISION_HIGH\nprecision highp float;\n#endif\n",
    "/* a */ #define E{0} \\\n 1\n",
};

// These end what can be shared, or are errors in some settings.
constexpr std::string_view awkward_lines[] = {
    "#include \"library\"\n",
    "#include \"prelude0\"\n",
    "#extension GL_OES_standard_derivatives : enable\n",
    "#ifdef GL_EXT_shader_texture_lod\n#undef V\n#define V 9.0\n#endif\n",
    "#pragma unknown\n",
    "#pragma shader_stage(fragment)\n",
    "const float z{0} = sqrt(-1.0);\n",
    "float D = 1.0;\n",
    "float d{0} = D;\n",
    "#define G{0}(x) float x;\nG{0}\n",
    "(g{0})\n",
    "#if A\n",
    "#endif\n",
    "float broken{0} = ;\n",
    "#define J{0}(a) a##x\nfloat J{0}(j{0});\n",
};

struct Call {
  Options options;
  std::array<std::string, 2> texts;
  std::uint32_t first_line = 1;
  std::string library;
  std::vector<Stage> stages;
};

// Makes calls of which each differs little from the last.
class CallSeries {
 public:
  explicit CallSeries(std::uint32_t seed) : random_(seed) {
    call_.options.macros = {{"A", "1"}, {"B", "1"}, {"C", "1"}, {"D", "d"}, {"sin", "cos"}};
    call_.options.preludes.resize(below(3));
    call_.options.read_include = [this](const IncludeRequest& request) {
      return File{std::string(request.name), call_.library};
    };
    call_.stages = {Stage::vertex};
    renew_texts();
  }

  const Call& next() {
    Options& options = call_.options;
    switch (below(24)) {
      case 0: renew_texts(); break;
      case 1: call_.library = lines(); break;
      case 2: call_.first_line = 1 + below(2); break;
      case 3: options.target = pick({Target::essl, Target::glsl330, Target::spirv}); break;
      case 4: options.minify = options.line_directives = !options.minify; break;
      case 5: options.limits.max_draw_buffers = 1 + static_cast<int>(below(4)); break;
      case 6:
        options.profile = pick({Profile::automatic, Profile::automatic, Profile::gles});
        break;
      case 7:
        options.extensions.choice = pick({Extensions::Choice::named, Extensions::Choice::all});
        break;
      case 8:
        options.silenced_warnings.assign(below(2), pick({"unknown-pragma", "undefined-result"}));
        break;
      case 9:
        call_.stages = pick<std::vector<Stage>>(
            {{Stage::vertex}, {Stage::fragment}, {Stage::vertex, Stage::fragment}});
        break;
      case 10: options.macros[2].value = pick<std::optional<std::string>>({"1", {}}); break;
      case 11: options.macros[3].value = pick({"d", "e", "gl_d", "1.0", "1e99"}); break;
      case 12:
      case 13:
      case 14: call_.texts[below(2)] = shader(); break;
      case 15: options.macros[4].name = pick({"abs", "sqrt", "sin"}); break;
      default: options.macros[below(2)].value = pick({"0", "1", "2", "10", "-1"});
    }
    return call_;
  }

 private:
  unsigned below(std::size_t limit) { return static_cast<unsigned>(random_() % limit); }
  template <class T>
  T pick(std::initializer_list<T> choices) {
    return choices.begin()[below(choices.size())];
  }

  std::string lines() {
    std::string text;
    for (unsigned count = below(5); count > 0; --count) {
      const std::string_view line = below(10) == 0 ? awkward_lines[below(std::size(awkward_lines))]
                                                   : sound_lines[below(std::size(sound_lines))];
      ++number_;
      text += fmt::format(fmt::runtime(line), number_, 2 + number_ % 3);
    }
    return text;
  }

  std::string shader() {
    std::string text = call_.options.preludes.empty() ? start_ : "";
    text += lines();
    text += "float later(float x) { return x + 1.0; }\n";
    text += "float result;\nvoid main() { result = F(V) + float(";
    return text + pick({"A", "B", "A + B"}) + "); }\n";
  }

  void renew_texts() {
    start_ = pick({"", "", "#version 300 es\n", "#version 330\n"});
    start_ += "precision mediump float;\n#define F abs\n#define V 0.5\n";
    std::vector<File>& preludes = call_.options.preludes;
    for (std::size_t index = 0; index < preludes.size(); ++index) {
      preludes[index] = {fmt::format("prelude{}", index), (index == 0 ? start_ : "") + lines()};
    }
    for (std::string& text : call_.texts) text = shader();
  }

  std::mt19937 random_;
  Call call_;
  std::string start_;
  int number_ = 0;
};

std::string all_of(const Result& result) {
  std::string text = fmt::format("{} {}\n", result.ok, fmt::join(result.includes, " "));
  for (const Diagnostic& diagnostic : result.diagnostics) text += render(diagnostic);
  return text + result.output;
}

std::string outcome_of(Compiler& compiler, const Call& call) {
  std::vector<Source> sources;
  sources.reserve(call.stages.size());
  for (const Stage stage : call.stages) {
    const bool is_vertex = stage == Stage::vertex;
    sources.push_back({.name = is_vertex ? "a.vert" : "a.frag",
                       .text = call.texts[is_vertex ? 0 : 1],
                       .first_line = call.first_line});
  }
  if (sources.size() == 1) return all_of(compiler.translate(sources[0], call.options));
  const ProgramResult program = compiler.translate(sources[0], sources[1], call.options);
  return all_of(program.vertex) + all_of(program.fragment);
}

TEST_CASE("a kept compiler gives for variants and behind preludes what a new one gives") {
  constexpr std::uint32_t series_count = 60;
  constexpr int call_count = 50;
  std::uint32_t accepted = 0;
  for (std::uint32_t seed = 1; seed <= series_count; ++seed) {
    CallSeries series(seed);
    Compiler kept;
    for (int step = 0; step < call_count; ++step) {
      const Call& call = series.next();
      CAPTURE(seed);
      CAPTURE(step);
      if (step % 7 == 0) kept.preprocess({"other.vert", call.texts[1]}, call.options);
      Compiler fresh;
      const std::string expected = outcome_of(fresh, call);
      REQUIRE(outcome_of(kept, call) == expected);
      accepted += expected.starts_with("true") ? 1 : 0;
    }
  }
  CHECK(accepted > series_count * call_count / 3);
}

TEST_CASE("what random series seldom meet") {
  // The second of the two calls with `before` saves a state.
  const auto compare = [](std::string_view prelude, const Source& before, const Source& after) {
    const Options options{.preludes = {{"prelude", std::string(prelude)}}};
    Compiler kept;
    kept.translate(before, options);
    kept.translate(before, options);
    CHECK(all_of(kept.translate(after, options)) == all_of(translate(after, options)));
  };
  const Source derivative{"a.frag", "void main() { gl_FragColor = vec4(dFdx(1.0)); }"};
  compare("#extension GL_OES_standard_derivatives : enable\n", derivative, derivative);
  // The tokens are equal, but for the text of one name.
  compare("", {"a.vert", "float good; void main() {}"}, {"a.vert", "float gl_x; void main() {}"});
  // Whether the macro is defined depends on the shader.
  compare("#ifdef GL_ANGLE_multi_draw\n#error\n#endif\n", {"a.vert", "void main() {}"},
          {"a.vert", "#extension GL_ANGLE_multi_draw : enable\nvoid main() {}"});
  // The options have the same words, but define another macro.
  const auto with = [](std::span<const MacroOption> macros) {
    return Source{.name = "a.vert", .text = "void main() { gl_PointSize = x; }", .macros = macros};
  };
  using Macros = std::vector<MacroOption>;
  compare("float x = sin(1.0);\n", with(Macros{{"tan", "cos"}}), with(Macros{{"sin", "cos"}}));
  compare("#ifdef B\n#error\n#endif\nfloat x = 1.0;\n", with(Macros{{"A", "1"}, {"B", {}}}),
          with(Macros{{"A", {}}, {"B", "1"}}));
}

TEST_CASE("a shared start may span several blocks of memory") {
  Options options;
  std::string& prelude = options.preludes.emplace_back(File{"prelude"}).text;
  prelude = "float f0(float x) { return x; }\n";
  for (int index = 1; index <= 3000; ++index) {
    prelude +=
        fmt::format("float f{}(float x) {{ return f{}(x) * {}.0; }}\n", index, index / 2, index);
  }
  Compiler kept;
  for (const int index : {3000, 1, 2999, 1500}) {
    const std::string text = fmt::format("void main() {{ gl_PointSize = f{}(1.0); }}", index);
    const Result result = kept.translate({"a.vert", text}, options);
    CHECK(result.ok);
    CHECK(result.output == translate({"a.vert", text}, options).output);
  }
}

}  // namespace
}  // namespace esslc::test
