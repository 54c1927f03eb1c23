#include "tests/browser/chromium.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <stdexcept>
#include <vector>

#include "tests/support/gl_context.h"
#include "tests/support/snapshot.h"

namespace esslc::test {
namespace {

namespace fs = std::filesystem;

class TemporaryFolder {
 public:
  TemporaryFolder() {
    std::string pattern = fs::temp_directory_path() / "esslc-browser-XXXXXX";
    if (!mkdtemp(pattern.data())) throw std::runtime_error("cannot make " + pattern);
    path_ = pattern;
  }
  ~TemporaryFolder() {
    std::error_code ignored;
    fs::remove_all(path_, ignored);
  }
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;

  std::string operator/(const char* name) const { return path_ / name; }

 private:
  fs::path path_;
};

std::vector<std::string> command_for(const TemporaryFolder& folder) {
  std::vector<std::string> words = {"chromium",
                                    "--headless",
                                    "--use-angle=swiftshader",
                                    "--enable-unsafe-swiftshader",
                                    "--no-first-run",
                                    "--disable-background-networking",
                                    "--disable-component-update",
                                    "--disable-sync",
                                    "--disable-quic",
                                    "--host-resolver-rules=MAP * ~NOTFOUND",
                                    "--user-data-dir=" + folder / "profile",
                                    "--dump-dom",
                                    folder / "page.html"};
  // Chromium will not start as root otherwise.
  if (geteuid() == 0) words.emplace_back("--no-sandbox");
  return words;
}

// False if the program is not on PATH.
bool run(std::vector<std::string> words, const std::string& output, const std::string& log) {
  std::vector<char*> arguments;
  arguments.reserve(words.size() + 1);
  for (std::string& word : words) arguments.push_back(word.data());
  arguments.push_back(nullptr);
  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  posix_spawn_file_actions_addopen(&files, STDOUT_FILENO, output.c_str(), O_WRONLY | O_CREAT, 0600);
  posix_spawn_file_actions_addopen(&files, STDERR_FILENO, log.c_str(), O_WRONLY | O_CREAT, 0600);
  pid_t child = 0;
  const int error = posix_spawnp(&child, arguments[0], &files, nullptr, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&files);
  if (error == 0) waitpid(child, nullptr, 0);
  return error == 0;
}

}  // namespace

std::string run_in_chromium(std::string_view script) {
  std::string page;
  std::string log;
  bool has_run = false;
  {
    const TemporaryFolder folder;
    std::ofstream(folder / "page.js") << script;
    std::ofstream(folder / "page.html") << "<!DOCTYPE html><body><script src=page.js></script>";
    has_run = run(command_for(folder), folder / "output", folder / "log");
    page = read_file(folder / "output");
    log = read_file(folder / "log");
  }
  if (!has_run) exit_for_missing("chromium is not on PATH");

  const std::string_view body = "<body>";
  const std::size_t start = page.find(body);
  if (start == std::string::npos) throw std::runtime_error("chromium showed no page:\n" + log);
  page.erase(0, start + body.size());
  return page.substr(0, page.find('<'));
}

}  // namespace esslc::test
