#include "tests/preprocess/fixture.h"
#include "translator/base/stack.h"

namespace esslc::test {
namespace {

#if defined(__OPTIMIZE__) && !defined(__SANITIZE_ADDRESS__)
constexpr std::size_t small_stack = 512 << 10;
#else
constexpr std::size_t small_stack = 2048 << 10;  // such builds make larger frames
#endif

}  // namespace

TEST_CASE_FIXTURE(Preprocessing, "nesting up to the limits fits a small stack") {
  const auto calls = [](std::size_t depth) {
    return "#define F(a) a\n" + repeated("F(", depth) + "1" + repeated(")", depth);
  };
  const auto condition = [](std::size_t depth) {
    return "#if " + repeated("(", depth) + "1" + repeated(")", depth) + "\nyes\n#endif";
  };
  on_stack_of(small_stack, [&] {
    CHECK(tokens(calls(1000)) == "1");
    CHECK(tokens(calls(1001)) == "error: macros-too-deep");
    CHECK(tokens(condition(1000)) == "yes");
    CHECK(tokens(condition(1001)) == "error: condition-too-deep");
    CHECK(tokens(repeated("#if 1\n", 10'000) + "a\n" + repeated("#endif\n", 10'000)) == "a");
  });
}

TEST_CASE_FIXTURE(Preprocessing, "a chain of macros may be long") {
  std::string text = "#define M0 end\n";
  for (int index = 1; index <= 5000; ++index) {
    text += fmt::format("#define M{} M{}\n", index, index - 1);
  }
  on_stack_of(small_stack, [&] { CHECK(tokens(text + "M5000") == "end"); });
}

TEST_CASE_FIXTURE(Preprocessing, "the browser's limit on an expansion is exact") {
  const auto call = [](std::size_t count) {
    return "#define F(a)\nF(" + repeated("x ", count) + ")";
  };
  CHECK(tokens(call(10'000)).empty());
  CHECK(tokens(call(10'001)) == "error: expansion-too-large");
  options.profile = Profile::gles;
  CHECK(tokens(call(10'001)).empty());
}

TEST_CASE_FIXTURE(Preprocessing, "diagnostics are capped") {
  tokens(repeated("#pragma a\n", 500) + repeated("$", 500));
  CHECK(diagnostics.size() == 201);
  CHECK(diagnostics.back().code == "too-many-errors");
}

}  // namespace esslc::test
