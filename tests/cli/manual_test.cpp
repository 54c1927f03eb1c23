// The manual and the man page name every option and key that the command has.

#include <algorithm>
#include <cctype>
#include <fstream>
#include <iterator>
#include <set>
#include <sstream>

#include <doctest/doctest.h>

#include "tests/cli/scratch.h"

namespace esslc::test {
namespace {

std::string text_of(const std::string& path) {
  std::ifstream file(path_from_utf8(ESSLC_SOURCE_FOLDER "/" + path));
  std::string text(std::istreambuf_iterator<char>(file), {});
  REQUIRE_MESSAGE(!text.empty(), path);
  return text;
}

// Whole words, so that `--depfile-target` does not stand in for `--depfile`.
std::set<std::string> words_in(std::string text) {
  const auto is_gap = [](unsigned char c) { return !std::isalnum(c) && c != '-' && c != '_'; };
  std::ranges::replace_if(text, is_gap, ' ');
  std::istringstream words(text);
  return {std::istream_iterator<std::string>(words), {}};
}

// Without the changes of font, and the backslash before each hyphen.
std::string man_page() {
  std::string text = text_of("translator/tools/cli/esslc.1");
  for (auto at = text.find("\\f"); at != text.npos; at = text.find("\\f", at)) {
    text.replace(at, 3, " ");
  }
  std::erase(text, '\\');
  return text;
}

TEST_CASE("the manual and the man page have every option") {
  const Scratch s;
  CHECK(s.output_of("esslc --version") == Containing{"esslc 0."});
  std::set<std::string> options;
  for (const std::string command : {"check", "translate", "preprocess", "reflect", "bundle"}) {
    const std::string help = s.output_of("esslc " + command + " --help");
    REQUIRE(help == Containing{"Examples:"});
    options.merge(words_in(help.substr(0, help.find("Examples:"))));
  }
  // -h is only short for --help, and -W is documented with each of its values.
  std::erase_if(options, [](const std::string& word) {
    return !word.starts_with('-') || word == "-" || word == "-h" || word == "-W";
  });
  REQUIRE(options.contains("--first-sampler-binding"));
  const std::set<std::string> manual = words_in(text_of("docs/command-line.md"));
  const std::set<std::string> man = words_in(man_page());
  for (const std::string& option : options) {
    CHECK_MESSAGE(manual.contains(option), option);
    CHECK_MESSAGE(man.contains(option), option);
  }
}

// The reader's tables have a row `{"name", ...}` for each key.
std::set<std::string> toml_keys() {
  const std::string source = text_of("translator/project/config/config_files.cpp") +
                             text_of("translator/project/config/limit_names.cpp");
  std::set<std::string> keys;
  for (auto at = source.find("{\""); at != source.npos; at = source.find("{\"", at + 2)) {
    keys.insert(source.substr(at + 2, source.find('"', at + 2) - at - 2));
  }
  return keys;
}

TEST_CASE("the manual has every TOML key, and the man page those of esslc.toml") {
  const std::set<std::string> keys = toml_keys();
  REQUIRE((keys.contains("silence") && keys.contains("program") && keys.contains("MAX_VIEWS")));
  const std::string manual = text_of("docs/configuration.md");
  const std::string man = man_page();
  const std::set<std::string> under_files = words_in(man.substr(man.find(".SH FILES")));
  for (const std::string& key : keys) {
    const bool is_documented =
        manual == Containing{"`" + key + "`"} || manual == Containing{"`[[" + key + "]]`"};
    CHECK_MESSAGE(is_documented, key);
    const bool is_limit = key.starts_with("MAX_") || key.starts_with("MIN_");
    if (!is_limit) CHECK_MESSAGE(under_files.contains(key), key);
  }
}

}  // namespace
}  // namespace esslc::test
