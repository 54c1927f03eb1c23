#include "tests/cli/scratch.h"

#include <fstream>
#include <random>
#include <set>
#include <sstream>

#include <doctest/doctest.h>
#include <nlohmann/json.hpp>

namespace esslc::test {
namespace {

namespace fs = std::filesystem;

void add_word(std::string& words, const std::string& word) {
  words += (words.empty() ? "" : " ") + word;
}

}  // namespace

Scratch::Scratch(std::initializer_list<std::pair<std::string, std::string>> files) {
  std::random_device random;
  do {
    root_ = fs::temp_directory_path() / ("esslc-cli-" + std::to_string(random()));
  } while (!fs::create_directory(root_));
  fs::create_directory(root_ / "work");
  for (const auto& [name, text] : files) write(name, text);
}

Scratch::~Scratch() {
  std::error_code ignored;
  fs::remove_all(root_, ignored);
}

void Scratch::write(const std::string& name, std::string_view text) const {
  const fs::path path = path_of(name);
  fs::create_directories(path.parent_path());
  std::ofstream(path, std::ios::binary) << text;
}

std::string Scratch::read(const std::string& name) const {
  std::ostringstream text;
  text << std::ifstream(path_of(name), std::ios::binary).rdbuf();
  return text.str();
}

void Scratch::remove(const std::string& name) const { CHECK(fs::remove_all(path_of(name)) != 0); }

fs::path Scratch::path_of(const std::string& name) const {
  return root_ / "work" / path_from_utf8(name);
}

std::string Scratch::quoted_path(const std::string& name) const {
  return '\'' + utf8_of(path_of(name)) + '\'';
}

Run Scratch::run(const std::string& command) const {
  const int status = run_in(root_, command);
  return {status, read("../out"), read("../err")};
}

std::string Scratch::output_of(const std::string& command) const {
  const Run result = run(command);
  CHECK_MESSAGE(result.status == 0, command, "\n", result.err);
  return result.out;
}

std::string Scratch::errors_of(const std::string& command, int status) const {
  const Run result = run(command);
  CHECK_MESSAGE(result.status == status, command, "\n", result.err);
  return result.err;
}

std::string Scratch::checked(const std::string& arguments) const {
  const Run result = run("esslc check --format json " + arguments);
  INFO(arguments, "\n", result.err);
  const auto report = nlohmann::json::parse(result.out);
  const auto mark = [](const nlohmann::json& entry) { return entry.at("ok") ? "" : "!"; };
  std::string words;
  for (const auto& file : report.at("files")) add_word(words, file.value("path", "") + mark(file));
  for (const auto& program : report.at("programs")) {
    add_word(words,
             program.value("vertex", "") + '+' + program.value("fragment", "") + mark(program));
  }
  CHECK((result.status != 0) == (words == Containing{"!"}));
  return words;
}

std::string Scratch::files_in(const std::string& folder) const {
  const fs::path top = path_of(folder);
  std::set<std::string> names;
  std::error_code absent;
  for (const auto& entry : fs::recursive_directory_iterator(top, absent)) {
    if (entry.is_directory() || entry.path().filename() == ".esslc-outputs") continue;
    names.insert(utf8_of(entry.path().lexically_relative(top)));
  }
  std::string words;
  for (const std::string& name : names) add_word(words, name);
  return words;
}

}  // namespace esslc::test
