#include "tests/diagnostics/case_file.h"

#include <sstream>
#include <stdexcept>

namespace esslc::test {
namespace {

constexpr std::string_view case_marker = "=== ";
constexpr std::string_view file_marker = "--- ";
constexpr std::string_view snapshot_marker = "--- diagnostics";

// `{i}` counts from 0, `{i+1}` from 1, and `\n` ends a line.
void repeat(std::string_view pattern, std::size_t count, std::string& text) {
  for (std::size_t i = 0; i < count; ++i) {
    for (std::string_view rest = pattern; !rest.empty();) {
      const auto takes = [&](std::string_view prefix) {
        if (!rest.starts_with(prefix)) return false;
        rest.remove_prefix(prefix.size());
        return true;
      };
      if (takes("{i}")) {
        text += std::to_string(i);
      } else if (takes("{i+1}")) {
        text += std::to_string(i + 1);
      } else if (takes("\\n")) {
        text += '\n';
      } else {
        text += rest.front();
        rest.remove_prefix(1);
      }
    }
  }
}

// Expands `@repeat 3 text@` and `@bytes ff fe@`.
std::string expand(std::string_view line) {
  std::string text;
  while (true) {
    const std::size_t start = std::min(line.find("@repeat "), line.find("@bytes "));
    text += line.substr(0, start);
    if (start == std::string_view::npos) return text;
    const std::size_t end = line.find('@', start + 1);
    if (end == std::string_view::npos) {
      throw std::invalid_argument("no closing @ in " + std::string(line));
    }
    std::istringstream words(std::string(line.substr(start, end - start)));
    std::string command;
    if (words >> command; command == "@bytes") {
      for (int byte = 0; words >> std::hex >> byte;) text += static_cast<char>(byte);
    } else {
      std::size_t count = 0;
      std::string pattern;
      std::getline((words >> count).ignore(), pattern);
      repeat(pattern, count, text);
    }
    line.remove_prefix(end + 1);
  }
}

Case start_case(const std::string& title) {
  Case started;
  std::istringstream words(title);
  for (std::string word; words >> word;) {
    if (word.starts_with('-')) {
      started.options.push_back(word);
    } else {
      started.name += (started.name.empty() ? "" : " ") + word;
    }
  }
  return started;
}

}  // namespace

CaseFile parse_cases(std::string_view text) {
  CaseFile file;
  bool is_in_snapshot = false;
  std::istringstream lines{std::string(text)};
  for (std::string line; std::getline(lines, line);) {
    if (line.starts_with(case_marker)) {
      file.cases.push_back(start_case(line.substr(case_marker.size())));
      is_in_snapshot = false;
    } else if (file.cases.empty()) {
      file.heading += line + '\n';
      continue;
    } else if (line == snapshot_marker) {
      is_in_snapshot = true;
      continue;
    } else if (is_in_snapshot) {
      if (!line.empty()) file.cases.back().snapshot += line + '\n';
      continue;
    } else if (line.starts_with(file_marker)) {
      file.cases.back().files.push_back({line.substr(file_marker.size())});
    } else if (!file.cases.back().files.empty()) {
      file.cases.back().files.back().text += expand(line) + '\n';
    }
    file.cases.back().written += line + '\n';
  }
  return file;
}

std::string print_cases(const CaseFile& file) {
  std::string text = file.heading;
  for (const Case& each : file.cases) {
    if (&each != &file.cases.front()) text += '\n';
    text.append(each.written).append(snapshot_marker).append("\n").append(each.snapshot);
  }
  return text;
}

}  // namespace esslc::test
