#pragma once

#include <cstdio>
#include <functional>
#include <memory>
#include <string>
#include <string_view>

namespace esslc::cli {

// Text that must wait its turn. When there is much of it, it waits in a temporary file.
class Spool {
 public:
  using Sink = std::function<void(std::string_view)>;

  void append(std::string_view text);
  void pour(const Sink& sink);

 private:
  struct FileCloser {
    void operator()(std::FILE* file) const { std::fclose(file); }
  };

  std::unique_ptr<std::FILE, FileCloser> file_;
  std::string tail_;
};

}  // namespace esslc::cli
