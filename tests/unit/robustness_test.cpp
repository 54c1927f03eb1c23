#include <doctest/doctest.h>
#include <fmt/format.h>

#include <random>
#include <sstream>

#include "tests/support/repeated.h"
#include "tests/unit/shader.h"
#include "translator/base/stack.h"

namespace esslc::test {
namespace {

// The promise is for optimised builds. Others have far larger frames.
#if defined(__OPTIMIZE__) && !defined(__SANITIZE_ADDRESS__) && defined(NDEBUG)
constexpr std::size_t small_stack = std::size_t{512} << 10;
#else
constexpr std::size_t small_stack = std::size_t{8} << 20;
#endif

std::string errors_on_small_stack(const std::string& text, const Options& options) {
  return errors_of(on_stack_of(small_stack, [&] { return translate({"a.vert", text}, options); }));
}

struct Nest {
  const char* open;
  const char* middle;
  const char* close;
  std::size_t deepest_taken;
};

TEST_CASE("deep nesting is translated up to the limit, and refused past it, on a small stack") {
  for (const Nest nest : std::initializer_list<Nest>{
           {"(", "i", ")", 1000},
           {"- ", "i", "", 250},
           {"i = ", "i", "", 250},
           {"i++ + (", "i", ")", 240},
           {"i > 0 ? i++ : ", "i", "", 240},
           {"f(", "i", ")", 250},
           {"int(", "i", ")", 250},
           {"table[", "i", "]", 250},
           {"{", "i++;", "}", 250},
           {"if (i > 0) ", "i++;", "", 125},
           {"if (i > 0) i++; else ", "i++;", "", 125},
           {"for (; i < 9; i++) ", "i++;", "", 125},
           {"switch (i) { default: ", "i++;", "}", 125},
       }) {
    const auto shader = [nest](std::size_t depth) {
      return fmt::format(
          "#version 300 es\nuniform int table[2]; int f(int x) {{ return x; }}\n"
          "void main() {{ int i = gl_VertexID; {}{}{}; gl_PointSize = float(i); }}",
          repeated(nest.open, depth), nest.middle, repeated(nest.close, depth));
    };
    const std::string open = nest.open;
    CAPTURE(open);
    for (const Target target : {Target::glsl330, Target::spirv}) {
      CHECK(errors_on_small_stack(shader(nest.deepest_taken), {.target = target}).empty());
    }
    CHECK(errors_on_small_stack(shader(50000), {}) == "nesting-limit");
  }
}

TEST_CASE("nested types are refused on a small stack") {
  CHECK(errors_on_small_stack(repeated("struct { ", 50000), {}) == "nesting-limit");
  CHECK(errors_on_small_stack("#version 300 es\n" + repeated("float[", 50000), {}) ==
        "nesting-limit");
}

TEST_CASE("types and constants that double are refused") {
  std::string structs = "#version 300 es\nstruct S0 { vec4 a; };\n";
  std::string constants = structs + "const S0 c0 = S0(vec4(1));\n";
  for (int i = 1; i < 40; ++i) {
    const std::string doubled = fmt::format("struct S{} {{ S{} a, b; }};\n", i, i - 1);
    structs += doubled;
    constants += doubled + fmt::format("const S{0} c{0} = S{0}(c{1}, c{1});\n", i, i - 1);
  }
  const Options gles{.profile = Profile::gles};
  CHECK(errors_on_small_stack(structs + "void main() { S39 s; }", gles) == "size-limit");
  CHECK(errors_on_small_stack(structs + "uniform S39 s; void main() {}", gles) == "size-limit");
  CHECK(errors_on_small_stack(constants + "void main() {}", gles) == "size-limit");
}

TEST_CASE("a large constant cannot be spelled out without end") {
  const std::string text = "#version 300 es\nstruct S { int a[9000]; };\nconst S s = S(int[](" +
                           repeated("1, ", 8999) + "1));\nvoid main() {" +
                           repeated("s.a[gl_VertexID];", 5000) + "}";
  CHECK(errors_on_small_stack(text, {}) == "count-limit");
}

TEST_CASE("the fields of a large struct are told apart") {
  std::string text = "struct S { float first;";
  for (int i = 0; i < 100; ++i) text += fmt::format("int f{};", i);
  const std::string main = "} s; void main() { s.first = 1.0; s.f99 = 1; }";
  CHECK(errors_of(Compiler().check({"a.vert", text + main})).empty());
  CHECK(errors_of(Compiler().check({"a.vert", text + "int first;" + main})) == "redefinition");
}

TEST_CASE("parsing stops after a thousand statements that it had to skip") {
  const auto errors_after = [](std::size_t skipped) {
    const std::string text = "void main() {" + repeated("Unknown if;", skipped) + "int a = 1.0; }";
    return errors_of(Compiler().check({"a.vert", text}));
  };
  CHECK(errors_after(1000) == "unknown-type type-mismatch");
  CHECK(errors_after(1001) == "unknown-type");
}

TEST_CASE("among very many names, a spelling is suggested from the latest") {
  std::string globals = "int earliest;";
  for (int i = 0; i < 10'000; ++i) globals += fmt::format("int g{};", i);
  const Result result =
      Compiler().check({"a.vert", globals + "int latest; void main() { earlist; latset; }"});
  REQUIRE(result.diagnostics.size() == 2);
  CHECK(result.diagnostics[0].help.empty());
  CHECK(result.diagnostics[1].help == "did you mean `latest`?");
}

TEST_CASE("any edit of a shader gets an error, or output that is accepted again") {
  std::istringstream stream(R"(
    struct Light { vec3 colour ; float power [ 2 ] ; } ;
    layout ( std140 ) uniform Scene { Light light ; mat3 turn ; } scene ;
    uniform sampler2D image ; in vec3 position ; flat out int slot ; const int count = 2 ;
    float weigh ( inout vec3 v , const float k ) { v . xy *= k ; return length ( v ) ; }
    void main ( ) {
      vec3 v = scene . turn * position , w [ count ] ;
      for ( int i = 0 ; i < count ; ++ i ) { w [ i ] = v + weigh ( v , scene . light . power [ i ] ) ; }
      switch ( gl_VertexID % 3 ) { case 0 : slot = 1 ; break ; default : slot = count << 1 ; }
      if ( slot > 1 && v . x < 0.5 ) v = - w [ slot ] ; else do { v /= 2.0 ; } while ( v . y > 1.0 ) ;
      gl_Position = slot == 0 ? vec4 ( v , 1 ) : texture ( image , v . st ) ;
    })");
  std::vector<std::string> words;
  for (std::string word; stream >> word;) words.push_back(word);

  std::mt19937 random(11);
  Compiler compiler;
  int accepted = 0;
  for (int round = 0; round < 3000; ++round) {
    std::vector<std::string> edited = words;
    for (int edit = 0; edit <= round % 2; ++edit) {
      std::string& word = edited[random() % edited.size()];
      const std::string choices[] = {"", words[random() % words.size()],
                                     word + ' ' + words[random() % words.size()]};
      word = choices[random() % 3];
    }
    std::string text = "#version 300 es\n";
    for (const std::string& word : edited) text += word + ' ';
    CAPTURE(text);
    const Result result = compiler.translate({"a.vert", text});
    REQUIRE(result.ok == errors_of(result).empty());
    if (!result.ok) continue;
    ++accepted;
    CHECK(errors_of(compiler.check({"a.vert", result.output})).empty());
  }
  CHECK(accepted > 10);
}

}  // namespace
}  // namespace esslc::test
