#include <bit>
#include <cstdlib>
#include <random>

#include "tests/preprocess/fixture.h"

namespace esslc::test {
namespace {

struct Generating : Preprocessing {
  std::size_t below(std::size_t limit) { return random() % limit; }

  std::string one_of(std::initializer_list<std::string_view> choices) {
    return std::string(choices.begin()[below(choices.size())]);
  }

  std::string token() {
    if (below(3) == 0) return "n" + repeated(one_of({"a", "_", "Z9"}), below(40));
    return one_of({"(",  ")", ",", ";", ".",  "+", "++",   "-",   "<",     "<<=", "=",
                   "==", "/", "*", "&", "^^", "1", "0x1F", "2.5", ".5e-3", "7.",  "e"});
  }

  std::string space() {
    return repeated(one_of({" ", "\t", "\n", " /* # // \n */", " // /* #\n", " \\\n", "\f"}),
                    below(4) == 0 ? 1 + below(70) : 1);
  }

  // Macros that use each other, and text that uses them.
  std::string program() {
    const auto phrase = [this](std::size_t size) {
      std::string text;
      while (size-- > 0) {
        text += one_of({"A", "B", "x", "y", "F(x)", "F(A)", "G(B,y)", "G(,F(-))", "-", "+", ".",
                        "1", "<", "=", "/ ", "*", "__LINE__", "(", ")"});
        text += one_of({" ", " ", "", "/**/"});
      }
      return text;
    };
    std::string text;
    for (const char* head : {"A", "B", "F(x)", "G(x, y)"}) {
      text += fmt::format("#define {} {}\n", head, phrase(below(4)));
    }
    return text + phrase(6) + "\n#ifdef A\n  " + phrase(6) + "\n#else\n" + phrase(3) + "\n#endif\n";
  }

  std::mt19937 random{20270102};
};

std::string with_line_ends(std::string_view text, std::string_view line_end) {
  std::string result;
  for (const char& c : text) result += c == '\n' ? line_end : std::string_view(&c, 1);
  return result;
}

}  // namespace

TEST_CASE_FIXTURE(Generating, "tokens are found wherever they fall, and skipped if inactive") {
  for (int round = 0; round < 300; ++round) {
    std::string text;
    std::string expected;
    for (std::size_t count = 1 + below(40); count > 0; --count) {
      const std::string next = token();
      text += space() + next;
      expected += (expected.empty() ? "" : " ") + next;
    }
    CAPTURE(text);
    CHECK(tokens(text) == expected);
    CHECK(tokens(fmt::format("#if 0\n{0}\n#else\n{0}\n#endif", text)) == expected);
  }
}

TEST_CASE_FIXTURE(Generating, "text output has the same tokens as its source") {
  int valid = 0;
  for (int round = 0; round < 1000; ++round) {
    const std::string source_text = program();
    const std::string expected = tokens(source_text);
    if (expected.starts_with("error")) continue;
    ++valid;
    CAPTURE(source_text);
    CHECK(tokens(text(source_text)) == expected);
  }
  CHECK(valid > 300);
}

TEST_CASE_FIXTURE(Generating, "how a file was saved changes nothing") {
  for (int round = 0; round < 200; ++round) {
    const std::string clean = "#version 300 es\n\n" + program() + "\n\nlast\n";
    CAPTURE(clean);
    const std::string expected = text(clean);
    CHECK(text("\xEF\xBB\xBF" + clean) == expected);
    CHECK(text(with_line_ends(clean, "\r\n")) == expected);
    CHECK(text(with_line_ends(clean, "\r")) == expected);
    CHECK(text(clean.substr(0, clean.size() - 1)) == expected);
  }
}

TEST_CASE_FIXTURE(Generating, "a float literal is the nearest float") {
  for (int round = 0; round < 3000; ++round) {
    std::string literal = std::to_string(random() >> below(32));
    literal.insert(below(literal.size() + 1), ".");
    if (below(4) == 0) literal += fmt::format("e{}", static_cast<int>(below(50)) - 25);
    CAPTURE(literal);
    REQUIRE(tokens(literal) == literal);
    CHECK(std::bit_cast<float>(shader.tokens[0].value) == std::strtof(literal.c_str(), nullptr));
  }
}

TEST_CASE_FIXTURE(Generating, "after damaged input, the next shader is read as if it were first") {
  const std::string sound = "#define F(a) a + a\n#if !defined A\nF(B) __LINE__\n#endif";
  for (int round = 0; round < 500; ++round) {
    std::string damaged = program();
    for (int edit = 0; edit < 3; ++edit) {
      damaged.insert(below(damaged.size()), 1, static_cast<char>(random()));
    }
    damaged.resize(1 + below(damaged.size()));
    CAPTURE(damaged);
    tokens(damaged);
    CHECK(tokens(sound) == "B + B 3");
  }
}

}  // namespace esslc::test
