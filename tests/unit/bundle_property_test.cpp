// A minified bundle and its source are the same program, whatever the engine defines and supplies.

#include <doctest/doctest.h>
#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <random>

#include "tests/unit/shader.h"

namespace esslc::test {
namespace {

using Files = std::map<std::string, std::string, std::less<>>;

struct Project {
  std::string source;
  Files files;                             // its own
  Files chunks;                            // the engine's
  std::vector<MacroOption> engine_macros;  // that name something in the shader
};

constexpr const char* switches[] = {"A", "B", "C"};

// Few names, so that they often hide each other. Some are those that the minifier gives out.
constexpr const char* variable_names[] = {"x", "y", "z", "_a", "level", "gain", "total", "length"};

class ProjectGenerator {
 public:
  explicit ProjectGenerator(std::uint32_t seed) : random_(seed) {}

  Project run() && {
    has_engine_hooks_ = one_in(2);
    std::string& text = project_.source;
    text = "#version 300 es\nprecision highp float;\nuniform float seed;\nout vec4 colour;\n";
    text += "struct Pair { float x, level; };\n#define square(level) level * level\n";
    scopes_ = {{}};
    for (unsigned count = 2 + below(5); count > 0; --count) text += global();
    scopes_.emplace_back();
    text += "void main() {\ncolour = vec4(0.0, 0.0, 0.0, 1.0);\n" + statements(3);
    text += fmt::format("colour.x += {};\n}}\n", expression(3));
    return std::move(project_);
  }

 private:
  // The engine of <random> is the same in all libraries, and its distributions are not.
  unsigned below(std::size_t limit) { return static_cast<unsigned>(random_() % limit); }
  bool one_in(unsigned count) { return below(count) == 0; }
  std::string one_of(std::initializer_list<const char*> words) {
    return words.begin()[below(words.size())];
  }
  std::string unique(std::string_view stem) { return fmt::format("{}{}", stem, ++name_count_); }

  // Fills the form from left to right: E is an expression, V a variable, B a body, S statements,
  // and ? the line of a condition.
  std::string fill(std::string_view form, int depth) {
    std::string text;
    for (const char c : form) {
      switch (c) {
        case 'E': text += expression(depth); break;
        case 'V': text += variable(); break;
        case 'B': text += body(depth); break;
        case 'S': text += in_scope_of_its_own(depth); break;
        case '?': text += condition(); break;
        case ' ': text += one_of({" ", " ", " ", "  ", " /* c */ ", " \\\n "}); break;
        default: text += c == '$' ? '?' : c;
      }
    }
    return text;
  }

  std::string condition() {
    const std::string form = one_of({"ifdef {}", "ifndef {}", "if defined( {} ) || defined( C )"});
    return fmt::format("\n#{}\n", fmt::format(fmt::runtime(form), switches[below(3)]));
  }

  // One that is in reach under all definitions.
  std::string variable() {
    const std::vector<std::string>& scope = scopes_[below(scopes_.size())];
    return scope.empty() ? "colour.y" : scope[below(scope.size())];
  }

  // One that this scope does not have yet.
  std::string new_variable() {
    const std::string name = variable_names[below(std::size(variable_names))];
    return std::ranges::count(scopes_.back(), name) == 0 ? name : unique("value");
  }

  std::string expression(int depth) {
    if (depth == 0) {
      if (has_engine_hooks_ && one_in(25)) {
        project_.engine_macros.push_back({unique("hook"), variable() + " + 1.0"});
        return project_.engine_macros.back().name;
      }
      return one_in(3) ? one_of({"seed", "0.50", "2.0", "1000.0", "1.0e-2"}) : variable();
    }
    if (!functions_.empty() && one_in(6)) {
      const std::string callee = functions_[below(functions_.size())];
      return callee + fill("(E)", depth - 1);
    }
    return fill(one_of({"E", "E + E", "E - E", "E * E", "(E + E)", "(E - E)", "(E * E)", "E / (E)",
                        "- E", "(E < E $ E : E)", "square((E))", "Pair(E, E).level", "abs(E)",
                        "dot(vec2(2.0, 2.0), vec2(E))", "(E?+ E\n#endif\n)", "(V += E)",
                        "max(E,?E\n#else\nE\n#endif\n)"}),
                depth - 1);
  }

  std::string declaration() {
    const std::string name = new_variable();
    std::string text = fmt::format("float {} = {};\n", name, expression(2));
    if (one_in(4)) {
      text = condition() + text;
      text += fmt::format("#else\nfloat {} = {};\n#endif\n", name, expression(1));
    }
    scopes_.back().push_back(name);
    return text;
  }

  // It hides another variable, or is used, only under some definitions.
  std::string conditional_declaration() {
    const std::string name = new_variable();
    const std::string test = condition();
    std::string text = fmt::format("{}float {} = {};\n#endif\n", test, name, expression(1));
    text += fill("colour.z += E;", 1);
    return fmt::format("{{{}{}colour.w += {};\n#endif\n}}\n", text, test, name);
  }

  std::string chunk() {
    const std::string name = unique("chunk");
    project_.chunks[name] = fill("V += E;\n", 1);
    project_.chunks[name] += declaration();
    return fmt::format("\n\t#include <{}>\n", name);
  }

  std::string own_macro() {
    const std::string name = unique("OWN");
    return fmt::format("\n#define {0} {1} * 3.0\ncolour.x += {0};\n", name, variable());
  }

  std::string loop(int depth) {
    scopes_.emplace_back();
    const std::string name = new_variable();
    scopes_.back().push_back(name);
    const std::string inner = fill("{ colour.x += E; if (E < E) B }", depth - 1);
    scopes_.pop_back();
    return fmt::format("for (float {0} = 0.0; {0} < seed; {0}++) {1}\n", name, inner);
  }

  std::string simple_statement(int depth) {
    if (depth == 0 || one_in(2)) return fill("V += E;\n", 2);
    if (one_in(4)) return loop(depth);
    return fill(one_of({"if (E < E) B", "if (E < E) B else B", "do B while (E < seed);"}),
                depth - 1);
  }

  std::string body(int depth) {
    if (one_in(4)) return fill("{ S }", depth);
    const std::string statement = simple_statement(depth);
    return one_in(4) ? statement : "{" + statement + "}";
  }

  std::string statement(int depth) {
    if (has_engine_hooks_ && one_in(25)) return chunk();
    if (one_in(20)) return own_macro();
    if (one_in(3)) return declaration();
    if (one_in(8)) return conditional_declaration();
    if (depth == 0 || !one_in(4)) return simple_statement(depth);
    return fill(one_of({"?B\n#endif\n", "?B\n#else\nB\n#endif\n", "?if (E < E)\n#endif\nB",
                        "if (E < E) B?else B\n#endif\n", "if (E < E) { S?} else { S\n#endif\n}",
                        "?if (E < E) {\n#else\nif (E > E) {\n#endif\nS}"}),
                depth - 1);
  }

  std::string statements(int depth) {
    std::string text;
    for (unsigned count = 1 + below(4); count > 0; --count) text += statement(depth);
    return text;
  }

  std::string in_scope_of_its_own(int depth) {
    scopes_.emplace_back();
    std::string text = statements(depth);
    scopes_.pop_back();
    return text + "colour.z += seed;";
  }

  std::string function() {
    const std::string name = unique("helper");
    scopes_.push_back({variable_names[below(std::size(variable_names))]});
    std::string text = fmt::format("float {}(in float {}) {{\n", name, scopes_.back()[0]);
    text += statements(1);
    text += fill("return E; }\n", 2);
    scopes_.pop_back();
    functions_.push_back(name);
    return text;
  }

  // A function in a file that is included twice, the first time perhaps under a condition.
  std::string included_function() {
    const std::string name = unique("file");
    const std::string guard = unique("GUARD");
    project_.files[name] = one_in(2)
                               ? fmt::format("#pragma once\n#include {}\n{}", name, function())
                               : fmt::format("#ifndef {0}\n#define {0}\n#include {1}\n{2}#endif",
                                             guard, name, function());
    return fmt::format("{0}#include {1}\n#endif\n#include '{1}';\n", condition(), name);
  }

  std::string global() {
    if (!one_in(3)) return one_in(2) ? function() : included_function();
    const std::string name = new_variable();
    scopes_.back().push_back(name);
    return fmt::format("float {} = 1.50;\n", name);
  }

  std::mt19937 random_;
  Project project_;
  std::vector<std::vector<std::string>> scopes_;
  std::vector<std::string> functions_;
  unsigned name_count_ = 0;
  bool has_engine_hooks_ = false;
};

IncludeReader reader_of(const Files* files, const Files* chunks) {
  return [=](const IncludeRequest& request) -> std::optional<File> {
    const Files* among = request.is_angled ? chunks : files;
    if (among == nullptr || !among->contains(request.name)) return {};
    return File{std::string(request.name), among->find(request.name)->second};
  };
}

// SPIR-V has no braces or parentheses, and this leaves out its names.
std::vector<std::uint32_t> program_in(const Result& spirv) {
  constexpr std::size_t header_size = 5;
  constexpr std::uint32_t op_name = 5;
  std::vector<std::uint32_t> words(spirv.output.size() / 4);
  spirv.output.copy(reinterpret_cast<char*>(words.data()), words.size() * 4);
  std::vector<std::uint32_t> program;
  for (std::size_t at = header_size; at < words.size(); at += words[at] >> 16) {
    if ((words[at] & 0xFFFF) == op_name) continue;
    program.insert(program.end(), &words[at], &words[at] + (words[at] >> 16));
  }
  return program;
}

TEST_CASE("a minified bundle is the same program as its source, under any definitions") {
  constexpr std::uint32_t project_count = 200;
  Compiler compiler;
  std::size_t source_size = 0;
  std::size_t minified_size = 0;
  for (std::uint32_t seed = 0; seed < project_count; ++seed) {
    const Project project = ProjectGenerator(seed).run();
    Options options{.read_include = reader_of(&project.files, nullptr)};
    source_size += compiler.bundle({"a.frag", project.source}, options).output.size();
    options.minify = true;
    const Result minified = compiler.bundle({"a.frag", project.source}, options);
    minified_size += minified.output.size();
    INFO("seed ", seed, "\n", project.source, "\n", minified.output);
    REQUIRE(minified.ok);

    std::mt19937 random(seed);
    for (int round = 0; round < 2; ++round) {
      Options engine{.macros = project.engine_macros, .target = Target::spirv};
      for (const char* name : switches) {
        if (random() % 2 == 0) engine.macros.push_back({name});
      }
      engine.read_include = reader_of(&project.files, &project.chunks);
      const Result expected = compiler.translate({"a.frag", project.source}, engine);
      REQUIRE(errors_of(expected) == "");
      engine.read_include = reader_of(nullptr, &project.chunks);
      const Result found = compiler.translate({"a.frag", minified.output}, engine);
      REQUIRE(errors_of(found) == "");
      REQUIRE((program_in(found) == program_in(expected)));
    }
  }
  CHECK(minified_size < source_size * 3 / 4);
}

}  // namespace
}  // namespace esslc::test
