// A guard's zero must stay if any path can read it, and should go if none can. No driver can show
// the first, as an unassigned variable is often zero anyway, so these tests read the output.

#include <doctest/doctest.h>

#include <array>
#include <random>
#include <set>
#include <string>
#include <utility>

#include <esslc/compiler.h>

namespace esslc::test {
namespace {

std::string output_for(const std::string& code, const Options& options = {}) {
  const Result result = translate(
      {"a.frag",
       "#version 300 es\nprecision highp float; uniform float u; uniform int k;\n" + code},
      options);
  REQUIRE_MESSAGE(result.ok, code);
  return result.output;
}

bool has(const std::string& text, const std::string& part) { return text.find(part) != text.npos; }

// Writes random control flow over four variables of two scalars, and follows every path through it.
class PathWriter {
 public:
  static constexpr std::array names = {"global", "colour", "local", "parameter"};

  explicit PathWriter(std::uint32_t seed) : random_(seed) {
    const Paths leaving = function(callee, parameter);
    for (const unsigned assigned : leaving) read_ |= scalars_of(parameter) & ~assigned;
    // The caller decides whether the globals are assigned by then.
    callee_reads_ = read_ & (scalars_of(global) | scalars_of(colour));
    read_ ^= callee_reads_;
    callee_paths_ = leaving;
    for (const unsigned assigned : function(main, local)) read_ |= scalars_of(colour) & ~assigned;
  }

  bool is_read_unassigned(unsigned variable) const { return (read_ & scalars_of(variable)) != 0; }

  enum : unsigned { global, colour, local, parameter };
  std::string callee;
  std::string main;
  bool calls = false;

 private:
  using Paths = std::set<unsigned>;  // for each, the scalars that it has assigned

  static unsigned scalars_of(unsigned variable) { return 3U << (2 * variable); }
  unsigned below(unsigned limit) { return random_() % limit; }

  Paths function(std::string& text, unsigned own_variable) {
    own_variable_ = own_variable;
    returning_.clear();
    Paths paths{0};
    text = block(paths, 3, nullptr, nullptr);
    paths.merge(returning_);
    return paths;
  }

  std::string block(Paths& paths, unsigned depth, Paths* breaking, Paths* continuing) {
    std::string text = "{";
    for (unsigned count = 1 + below(5); count > 0 && !paths.empty(); --count) {
      text += depth > 0 && below(3) == 0 ? compound(paths, depth - 1, breaking, continuing)
                                         : simple(paths, breaking, continuing);
    }
    return text + "}\n";
  }

  std::string compound(Paths& paths, unsigned depth, Paths* breaking, Paths* continuing) {
    const Paths before = paths;
    Paths after;
    std::string text;
    switch (below(4)) {
      case 0:
        after = before;
        text = "if (sum > u)" + block(paths, depth, breaking, continuing);
        text += "else" + block(after, depth, breaking, continuing);
        break;
      case 1:
        after = before;
        text = "while (sum > u)" + block(paths, depth, &after, &after);
        break;
      case 2: text = "do" + block(paths, depth, &after, &after) + "while (sum > u);"; break;
      default: {
        const bool has_default = below(2) == 0;
        text = "switch (k) { case 0:" + block(paths, depth, &after, continuing);
        paths.insert(before.begin(), before.end());
        text +=
            (has_default ? "default:" : "case 1:") + block(paths, depth, &after, continuing) + "}";
        if (!has_default) after.insert(before.begin(), before.end());
      }
    }
    paths.merge(after);
    return text;
  }

  std::string simple(Paths& paths, Paths* breaking, Paths* continuing) {
    const auto jump = [&](Paths& to, const char* text) {
      to.merge(paths);
      paths.clear();
      return text;
    };
    const unsigned variable = below(3) == 0 ? own_variable_ : below(2);
    const unsigned part = below(4);
    const unsigned scalars = part < 2 ? 1U << (2 * variable + part) : scalars_of(variable);
    const std::string name =
        names[variable] + std::string(std::array{".x", "[1]", "", ".yx"}[part]);
    const std::string assignment = name + (part < 2 ? " = u" : " = vec2(u)");

    const unsigned choice = below(20);
    if (choice == 0) return jump(returning_, "return;");
    if (choice == 1 && breaking != nullptr) return jump(*breaking, "break;");
    if (choice == 2 && continuing != nullptr) return jump(*continuing, "continue;");
    if (choice == 3) return "sum += sum > u ? length(" + assignment + ") : u;";
    if (choice < 7) {
      read(paths, scalars);
      return "sum += length(u + " + name + ");";
    }
    if (choice < 10 && own_variable_ == local && part >= 2) {
      calls = true;
      read(paths, callee_reads_);
      assign(paths, callee_paths_);
      assign(paths, {scalars});
      return "callee(" + name + ");";
    }
    assign(paths, {scalars});
    return assignment + ";";
  }

  void read(const Paths& paths, unsigned scalars) {
    for (const unsigned assigned : paths) read_ |= scalars & ~assigned;
  }

  static void assign(Paths& paths, const Paths& alternatives) {
    for (const unsigned assigned : std::exchange(paths, {})) {
      for (const unsigned more : alternatives) paths.insert(assigned | more);
    }
  }

  std::mt19937 random_;
  unsigned own_variable_ = local;
  unsigned read_ = 0;
  unsigned callee_reads_ = 0;
  Paths callee_paths_;
  Paths returning_;
};

std::string source_of(const PathWriter& writer, const std::string& global_value,
                      const std::string& local_value) {
  return "layout(location = 0) out vec2 colour; layout(location = 1) out float sum;\n"
         "vec2 global" +
         global_value + ";\nvoid callee(out vec2 parameter)" + writer.callee +
         "void main() { sum = sin(u); vec2 local" + local_value + ";" + writer.main + "}";
}

TEST_CASE("a zero is written just where some path reads it") {
  std::array<unsigned, 2> counts{};  // of those that go and stay
  for (std::uint32_t seed = 0; seed < 1500; ++seed) {
    const PathWriter writer(seed);
    const std::string source = source_of(writer, "", "");
    const std::string output = output_for(source);
    for (unsigned variable = 0; variable < (writer.calls ? 4U : 3U); ++variable) {
      const std::string name = PathWriter::names[variable];
      const bool is_needed = writer.is_read_unassigned(variable);
      REQUIRE_MESSAGE(has(output, name + " = vec2(0.0)") == is_needed, name, " in\n", source);
      ++counts[is_needed ? 1 : 0];
    }
  }
  CHECK(counts[0] > 1000);
  CHECK(counts[1] > 1000);
}

TEST_CASE("minifying keeps a first value that some path reads") {
  unsigned dropped = 0;
  for (std::uint32_t seed = 0; seed < 500; ++seed) {
    const PathWriter writer(seed);
    const std::string source = source_of(writer, " = vec2(77)", " = vec2(88)");
    const std::string output = output_for(source, {.minify = true});
    if (writer.is_read_unassigned(PathWriter::global)) REQUIRE_MESSAGE(has(output, "77"), source);
    if (writer.is_read_unassigned(PathWriter::local)) REQUIRE_MESSAGE(has(output, "88"), source);
    dropped += has(output, "77") ? 0 : 1;
  }
  CHECK(dropped > 100);
}

bool keeps_zero(const std::string& globals, const std::string& body) {
  return has(output_for("out float o;" + globals + "void main() { o = u;" + body + "}"), "0.0");
}

TEST_CASE("an array needs no zero after a loop that fills all of it") {
  const auto after = [](const std::string& loop) {
    return keeps_zero("", "float a[100];" + loop + "o = a[k];");
  };
  CHECK(!after("for (int i = 0; i < 100; ++i) { o += u; a[i] = o; }"));
  CHECK(after("for (int i = 0; i < 99; ++i) a[i] = u;"));
  CHECK(after("for (int i = 1; i < 100; ++i) a[i] = u;"));
  CHECK(after("for (int i = 0; i < 100; i += 2) a[i] = u;"));
  CHECK(after("for (int i = 0; i < 100; ++i) a[k] = u;"));
  CHECK(after("for (int i = 0; i < 100; ++i) { a[i] = u; ++i; }"));
  CHECK(after("for (int i = 0; i < 100; ++i) a[i] = a[k];"));
  CHECK(after("for (int i = 0; i < 100; ++i) if (u > o) a[i] = u;"));
  CHECK(after("for (int i = 0; i < 100; ++i) { if (u > o) continue; a[i] = u; }"));
  CHECK(after("for (int i = 0; i < 100; ++i) { a[i] = u; if (u > o) break; }"));
}

TEST_CASE("a zero stays where a write may be skipped, or comes after the read") {
  const std::string set = "bool set(out float x) { x = u; return u > o; }";
  CHECK(!keeps_zero(set, "float x; if (set(x) && x > u) o = x;"));
  CHECK(keeps_zero(set, "float x; if (u > o || set(x)) o = x;"));
  CHECK(keeps_zero("void add(inout float x) { x += u; }", "float x; add(x); o = x;"));
  CHECK(keeps_zero("", "float x; x = x + u; o = x;"));
  CHECK(keeps_zero("", "float x; for (; o < u; o += x) { if (o > u) continue; x = u; }"));
  CHECK(keeps_zero("", "float x; do { if (o > u) break; } while ((x = u) > o); o = x;"));
  CHECK(keeps_zero("", "switch (k) { case 0: float x = u; case 1: o = x; }"));
  CHECK(keeps_zero("", "vec2 v; v[k] = u; o = v.x;"));
  CHECK(!keeps_zero("", "float x; if (u > o) discard; else x = u; o = x;"));
}

TEST_CASE("a zero stays for the parts of a struct that are not assigned") {
  const std::string types = "struct A { float x; vec2 v; }; struct B { A a[2]; float y; };";
  CHECK(!keeps_zero(types, "B b; b.a[1].v.y = u; o = b.a[1].v[1];"));
  CHECK(keeps_zero(types, "B b; b.a[1].v.y = u; o = b.a[0].v[1];"));
  CHECK(keeps_zero(types, "B b; b.a[1].v.y = u; o = b.a[k].v[1];"));
}

TEST_CASE("a global's zero stays if another's initialiser reads it") {
  const Result result = translate(
      {"a.vert",
       "float g; float h = g + 1.0; void main() { g = 2.0; gl_Position = vec4(g + h); }"});
  CHECK(has(result.output, "float g = 0.0;"));
  CHECK(!has(result.output, "vec4(0.0)"));
}

TEST_CASE("a zero stays for a global past those that the analysis follows") {
  std::string globals;
  std::string body;
  for (int i = 0; i < 200; ++i) {
    globals += "float g" + std::to_string(i) + ";";
    if (i != 199) body += "o += g" + std::to_string(i) + " = u;";
  }
  CHECK(has(output_for("out float o;" + globals + "void main() { o = u;" + body + "o += g199; }"),
            "float g199 = 0.0;"));
}

}  // namespace
}  // namespace esslc::test
