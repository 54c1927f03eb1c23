#include "tests/cli/process.h"

#ifdef _WIN32
#include <windows.h>
#else
#include <sys/wait.h>
#endif

#include <algorithm>
#include <cstdlib>
#include <fstream>

namespace esslc::test {

namespace fs = std::filesystem;

fs::path path_from_utf8(const std::string& text) {
#ifdef _WIN32
  return std::u8string(text.begin(), text.end());
#else
  return text;  // which may hold any bytes
#endif
}

std::string utf8_of(const fs::path& path) {
  const std::u8string text = path.generic_u8string();
  return {text.begin(), text.end()};
}

#ifdef _WIN32

int run_in(const fs::path& folder, const std::string& command) {
  const std::size_t arrow = command.find(" < ");
  std::string words = command.substr(0, arrow);
  std::ranges::replace(words, '\'', '"');
  std::wstring line = path_from_utf8(words).wstring();

  SECURITY_ATTRIBUTES inherited{sizeof inherited, nullptr, TRUE};
  const auto open = [&](const fs::path& path, DWORD access, DWORD disposition) {
    return CreateFileW(path.c_str(), access, FILE_SHARE_READ, &inherited, disposition, 0, nullptr);
  };
  const fs::path work = folder / "work";
  STARTUPINFOW start{.cb = sizeof start, .dwFlags = STARTF_USESTDHANDLES};
  start.hStdInput = open(arrow == command.npos ? "NUL" : work / command.substr(arrow + 3),
                         GENERIC_READ, OPEN_EXISTING);
  start.hStdOutput = open(folder / "out", GENERIC_WRITE, CREATE_ALWAYS);
  start.hStdError = open(folder / "err", GENERIC_WRITE, CREATE_ALWAYS);

  const fs::path program = path_from_utf8(ESSLC_FOLDER "/esslc.exe");
  PROCESS_INFORMATION process{};
  auto status = static_cast<DWORD>(-1);
  if (CreateProcessW(program.c_str(), line.data(), nullptr, nullptr, TRUE, 0, nullptr, work.c_str(),
                     &start, &process)) {
    WaitForSingleObject(process.hProcess, INFINITE);
    GetExitCodeProcess(process.hProcess, &status);
    for (HANDLE handle : {process.hProcess, process.hThread}) CloseHandle(handle);
  }
  for (HANDLE handle : {start.hStdInput, start.hStdOutput, start.hStdError}) CloseHandle(handle);
  return static_cast<int>(status);
}

#else

int run_in(const fs::path& folder, const std::string& command) {
  std::ofstream(folder / "script")
      << "PATH='" ESSLC_FOLDER "':$PATH CC='" C_COMPILER "' CXX='" CXX_COMPILER "'\n"
      << command;
  const std::string line =
      "cd '" + folder.string() + "/work' && sh ../script </dev/null >../out 2>../err";
  const int status = std::system(line.c_str());
  return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

#endif

}  // namespace esslc::test
