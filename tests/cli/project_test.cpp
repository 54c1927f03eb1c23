// The project library on its own: no process, no disk and no thread.

#include <random>

#include <doctest/doctest.h>

#include "tests/cli/memory_files.h"
#include "tests/cli/scratch.h"
#include "translator/project/base/name_folding.h"
#include "translator/project/config/glob.h"
#include "translator/project/containers/html_scanner.h"
#include "translator/project/session.h"

namespace esslc::test {
namespace {

using namespace project;

// "a.vert b.vert[code] program"
struct Transcript final : Report {
  void file(std::string_view path, bool, Diagnostics diagnostics) override {
    text.append(text.empty() ? "" : " ").append(path);
    for (const Diagnostic& diagnostic : diagnostics) text += '[' + diagnostic.code + ']';
  }
  void program(const Job&, bool ok, Diagnostics diagnostics) override {
    file("program", ok, diagnostics);
  }

  std::string text;
};

std::string transcript_of(const Order& order, MemoryFiles& files) {
  Transcript transcript;
  run(order, {.file_system = files, .report = transcript});
  return transcript.text;
}

TEST_CASE("a project in memory is translated, and its stale outputs go") {
  for (const std::string top : {"/game/", "C:/game/"}) {
    MemoryFiles memory(top);
    memory.files = {{top + "esslc.toml", "include-folders = 'lib'"},
                    {top + "lib/body.h", vertex_shader},
                    {top + "in/a.vert", "#include <body.h>\n"},
                    {top + "in/a.frag", fragment_shader}};
    const Order order{.command = Command::translate,
                      .paths = {"in"},
                      .translation = Options{.target = Target::glsl330},
                      .to = {.folder = "out/"}};
    CHECK(transcript_of(order, memory) == "in/a.vert in/a.frag program");
    CHECK(memory.files[top + "out/a.frag.glsl"].starts_with("#version 330"));
    memory.files.erase(top + "in/a.frag");
    CHECK(transcript_of(order, memory) == "in/a.vert");
    CHECK(!memory.files.contains(top + "out/a.frag.glsl"));
  }
}

TEST_CASE("running out of memory on one file does not stop the others") {
  MemoryFiles memory;
  for (const std::string name : {"a.vert", "huge.html", "huge.vert", "z.vert"}) {
    memory.files["/game/" + name] = vertex_shader;
  }
  CHECK(transcript_of({.paths = {"."}}, memory) ==
        "a.vert huge.vert[out-of-memory] huge.html[out-of-memory] z.vert");
}

TEST_CASE("paths on Windows") {
  MemoryFiles memory("C:/game/");
  const Paths paths(memory);
  const std::pair<const char*, const char*> cases[] = {
      {R"(a\.\b\..\c)", "a/c"},
      {R"(d:\..\a)", "D:/a"},
      {R"(\a)", "C:/a"},
      {"c:a", "C:/game/a"},
      {"D:a", "D:/a"},
      {R"(\\?\C:\a)", "C:/a"},
      {R"(\\server\share\..\a)", "//server/share/a"},
      {R"(\\?\UNC\server\share)", "//server/share/"},
  };
  for (const auto& [given, tidy] : cases) CHECK(paths.tidy(given) == tidy);
  CHECK(paths.relative("C:/a") == "../a");
  CHECK(paths.relative("D:/a") == "D:/a");
  CHECK(paths.join("lib/", R"(D:\a)") == "D:/a");
  CHECK(paths.resolve("../../../a", "out/") == "C:/a");
}

TEST_CASE("names fold alike only if they differ in letter case or in the form of an accent") {
  CHECK(fold_name("\u0416\u00C9") == fold_name("\u0436e\u0301"));
  CHECK(fold_name("\u1EC7") == fold_name("e\u0302\u0323"));
  CHECK(fold_name("\u304C\uD55C") == fold_name("\u304B\u3099\u1112\u1161\u11AB"));
  CHECK(fold_name("\u00E9") != fold_name("\u00E8"));
  CHECK(fold_name("\xFE") != fold_name("\xFF"));
}

TEST_CASE("a name against a glob") {
  const auto matches = [](const char* glob, const char* path) { return Glob(glob).matches(path); };
  CHECK(matches("*a*b", "xaxbab"));
  CHECK(!matches("*a*b", "xaxba"));
  CHECK(matches("?.[!a-e]s", "\u5929.fs"));
  CHECK(!matches("?.[!a-f]s", "a.fs"));
  CHECK(matches("[]x-]a[", "-a["));
}

TEST_CASE("the index of globs selects what each list would") {
  std::mt19937 random(1);
  const auto made_of = [&](std::initializer_list<const char*> pieces) {
    std::string text = pieces.begin()[random() % 2];
    for (auto count = random() % 4; count > 0; --count) {
      text += pieces.begin()[random() % pieces.size()];
    }
    return text;
  };
  std::vector<std::vector<Glob>> lists(60);
  for (std::vector<Glob>& list : lists) {
    for (const char* sign : {"", "!", ""}) {
      list.emplace_back(sign + made_of({"a", "*", "b", "?", "[ab]", "/b", "/**/", "{a,b.}"}));
    }
  }
  const GlobLists index({lists.begin(), lists.end()});
  for (int trial = 0; trial < 200; ++trial) {
    const std::string path = made_of({"a", "b", "/a", "/b", "."});
    std::vector<std::uint32_t> expected;
    for (std::uint32_t i = 0; i < lists.size(); ++i) {
      const std::vector<Glob>& list = lists[i];
      if (list[2].matches(path) || (list[0].matches(path) && !list[1].matches(path))) {
        expected.push_back(i);
      }
    }
    CHECK_MESSAGE(index.selecting(path) == expected, path);
  }
}

TEST_CASE("the scripts of a page") {
  const std::pair<const char*, const char*> cases[] = {
      {"<SCRIPT Type = 'a>b' type=c id=x/>1</scripts></ScRiPt\n>", "a>b|x/|1</scripts>;"},
      {"<script/type=\"a&#x2F;&#98&amp;&c\"id>1", "a/b&&c||1;"},
      {"<!-- > <script>0</script> --!><!--><script>1</script><!---><script>2</script>", "||1;||2;"},
      {"<a href='<script>0'>i<n; <<script>1</script>", ""},
      {"<a href='<script>0'>1 < 2 <<script>1</script>", "||1;"},
      {"<textarea><script>0</script></textarea ><style></styles><script></style><script>1", "||1;"},
      {"<script><!--<script></script>--></script>", "||<!--<script></script>-->;"},
      {"<script><!--</script><script><!--><script></script>", "||<!--;||<!--><script>;"},
      {"<svg><title/><script/><![CDATA[><script>0]]></svg><script/>1</script>", "||1;"},
      {"<?x <script>0<!x <script>0</ <script>0<plaintext><script>0", ""},
      {"<script type='a", ""},
  };
  for (const auto& [page, expected] : cases) {
    std::string found;
    for_each_script(page, Markup::html, [&](const ScriptElement& script) {
      found += script.type + '|' + script.id + '|' + std::string(script.text) + ';';
    });
    CHECK_MESSAGE(found == expected, std::string(page));
  }
}

}  // namespace
}  // namespace esslc::test
