#include <filesystem>
#include <fstream>
#include <random>

#include "tests/preprocess/fixture.h"
#include "translator/base/utf8_path.h"

namespace esslc::test {
namespace {

namespace fs = std::filesystem;

struct OnDisk : Preprocessing {
  OnDisk() {
    REQUIRE(fs::create_directory(path_from_utf8(folder)));
    options.read_include = nullptr;
    main = folder + "/src/main.vert";
    source.name = main;
  }
  ~OnDisk() {
    std::error_code ignored;
    fs::remove_all(path_from_utf8(folder), ignored);
  }

  void write(const std::string& name, std::string_view content) const {
    const fs::path path = path_from_utf8(folder + "/" + name);
    fs::create_directories(path.parent_path());
    std::ofstream(path) << content;
  }

  std::string folder = fmt::format("{}/esslc-\xC3\xA9-{}", utf8_of(fs::temp_directory_path()),
                                   std::random_device()());
  std::string main;
};

}  // namespace

TEST_CASE_FIXTURE(Preprocessing, "includes are read in place and listed once") {
  files = {{"a", "#include <b//c>\nA __LINE__"}, {"b//c", "#pragma once\n#define A 1\nb"}};
  CHECK(tokens("#include \"a\" // comment\n#include \"a\"\n__LINE__") == "b 1 2 1 2 3");
  CHECK(preprocessor.includes() == std::vector<std::string>{"a", "b//c"});
  CHECK(tokens("#if 0\n#include \"a\"\n#endif").empty());
  CHECK(preprocessor.includes().empty());
}

TEST_CASE_FIXTURE(Preprocessing, "an include may be spelt as bundlers spell it") {
  files = {{"./a.glsl", "a"}, {"it's b", "b"}};
  for (const std::string name : {"./a.glsl", "'./a.glsl'", "\"./a.glsl\"", "<./a.glsl>"}) {
    for (const char* rest : {"", ";", " ; ", "// c", "/* c */;", ";// c", "\r"}) {
      CHECK_MESSAGE(tokens("#include " + name + rest + "\nz") == "a z", name, rest);
    }
  }
  CHECK(tokens("#include \"it's b\"") == "b");
  for (const std::string line : {"", ";", "'./a.glsl", "./a.glsl;;", "./a.glsl b", "./a.glsl'"}) {
    CHECK_MESSAGE(tokens("#include " + line) == "error: malformed-directive", line);
  }
}

TEST_CASE_FIXTURE(Preprocessing, "include_once reads each file once, where it is first active") {
  files = {{"a", "#include b\na"}, {"b", "#include a\n#include main.vert\nb"}, {"main.vert", "m"}};
  options.include_once = true;
  CHECK(tokens("#if 0\n#include b\n#endif\n#include a\n#include b\nz") == "b a z");
  options.preludes = {{"b", "early"}};
  CHECK(tokens("#include a") == "early a");
}

TEST_CASE_FIXTURE(OnDisk, "but for one in brackets, a name may lack .glsl or start at a folder") {
  write("src/a/b.glsl", "near");
  write("src/a.glsl", "beside_a_folder");
  write("lib/c.v2.glsl", "far");
  options.include_folders = {folder + "/lib", folder + "/src"};
  CHECK(tokens("#include ./a/b\n#include a\n#include /c.v2") == "near beside_a_folder far");
  CHECK(tokens("#include <c.v2>") == "error: include-not-found");
}

TEST_CASE_FIXTURE(OnDisk, "quotes look beside the includer first, and brackets only in folders") {
  write("src/a", "near");
  write("lib/a", "far");
  write("lib/b", "#include \"a\"");
  options.include_folders = {folder + "/lib", folder + "/src"};
  CHECK(tokens("#include \"a\"\n#include <a>\n#include \"b\"") == "near far far");
  CHECK(tokens("#include \"../lib\"") == "error: include-not-found");
}

TEST_CASE_FIXTURE(OnDisk, "#pragma once knows a file by any path, and as a prelude") {
  write("src/a", "#pragma once\na");
  write("lib/b", "#include \"../src/./a\"");
  options.include_folders = {folder};
  CHECK(tokens("#include \"a\"\n#include \"../lib/b\"") == "a");
  options.preludes = {{folder + "/src/a", "#pragma once\na"}};
  CHECK(tokens("#include \"a\"") == "a");
}

TEST_CASE_FIXTURE(OnDisk, "no file outside the include folders is read") {
  write("src/secret", "secret");
  write("lib-private/secret", "secret");
  write("lib/deep/open", "open");
  const auto include = [&](const std::string& name) { return tokens("#include \"" + name + "\""); };
  const std::string refused = "error: include-not-found";
  CHECK(include("secret") == refused);
  CHECK(include(folder + "/src/secret") == refused);

  options.include_folders = {folder + "/lib/"};
  CHECK(include("deep/../deep/open") == "open");
  CHECK(include(folder + "/lib/deep/open") == "open");
  CHECK(include("secret") == refused);
  CHECK(include(folder + "/src/secret") == refused);
  CHECK(include("../lib-private/secret") == refused);
  CHECK(include("deep/../../src/secret") == refused);
}

#ifndef _WIN32  // where a link takes a privilege
TEST_CASE_FIXTURE(OnDisk, "a link may lead to an include folder, but not out of one") {
  write("src/secret", "secret");
  write("lib/open", "open");
  fs::create_directory_symlink(folder + "/lib", folder + "/alias");
  fs::create_symlink(folder + "/src/secret", folder + "/lib/link");
  options.include_folders = {folder + "/alias"};
  CHECK(tokens("#include <open>") == "open");
  CHECK(tokens("#include <link>") == "error: include-not-found");
}
#endif

TEST_CASE_FIXTURE(Preprocessing, "the version may be in a prelude, the shader or both") {
  options.preludes = {{"first", "a"}, {"second", "#version 300 es\n#define B __VERSION__"}};
  CHECK(tokens("B __LINE__") == "a 300 1");
  CHECK(tokens("\n#version 300 es\nB") == "a 300");
  CHECK(tokens("#version 100\nB") == "error: conflicting-version");
  options.preludes = {{"first", "__VERSION__"}};
  CHECK(text("#version 300 es\nb") == "#version 300 es\n300\nb\n");
}

TEST_CASE_FIXTURE(Preprocessing, "a stage's own macros and preludes follow those of the options") {
  const MacroOption own_macros[] = {{"A", "2"}};
  const File own_preludes[] = {{"own", "own"}};
  source.macros = own_macros;
  source.preludes = own_preludes;
  options.macros = {{"A", "1"}};
  options.preludes = {{"shared", "shared A"}};
  CHECK(tokens("shader") == "shared 2 own shader");
}

TEST_CASE_FIXTURE(Preprocessing, "an include may bring the version or repeat it") {
  files = {{"start", "#version 300 es\n__VERSION__"}};
  CHECK(tokens("#include \"start\"\n1u") == "300 1u");
  CHECK(tokens("#version 300 es\na\n#include \"start\"") == "a 300");
  CHECK(tokens("a\n#include \"start\"") == "error: late-version");
}

TEST_CASE_FIXTURE(Preprocessing, "a position is in the user's file, whatever #line says") {
  source.first_line = 10;
  source.first_column = 5;
  tokens("$\r\n#line 99 7\ra \\\n/* \xC3\xA9 */ 12x");
  REQUIRE(diagnostics.size() == 2);
  CHECK(diagnostics[0].position.column == 5);
  const Position& position = diagnostics[1].position;
  CHECK(position.file == "main.vert");
  CHECK(position.line == 13);
  CHECK(position.column == 9);
  CHECK(position.length == 3);
  CHECK(position.excerpt == "/* \xC3\xA9 */ 12x");
}

TEST_CASE_FIXTURE(Preprocessing, "a long line is clipped around the fault") {
  tokens("/*" + repeated("\xC3\xA9", 5000) + "*/$" + repeated(" a", 5000));
  REQUIRE(diagnostics.size() == 1);
  const Position& position = diagnostics[0].position;
  CHECK(position.column == 5005);
  CHECK(position.excerpt == "..." + repeated("\xC3\xA9", 29) + "*/$" + repeated(" a", 49) + " ...");
  CHECK(position.excerpt_column == 35);
}

TEST_CASE_FIXTURE(Preprocessing, "diagnostics come in reading order, across includes") {
  files = {{"a", "\n\n\n\n#error"}};
  CHECK(tokens("#if 1\n#include \"a\"\n$") ==
        "error: unterminated-conditional error-directive invalid-character");
}

}  // namespace esslc::test
