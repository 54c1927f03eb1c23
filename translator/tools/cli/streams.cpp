#include "translator/tools/cli/streams.h"

#include <cerrno>

#include "translator/project/base/files.h"

namespace esslc::cli {
namespace {

[[noreturn]] void fail_to_print() {
  project::fail_to_write("<stdout>", {errno, std::generic_category()});
}

}  // namespace

void write_to(std::FILE* stream, std::string_view bytes) {
  if (bytes.empty() || std::fwrite(bytes.data(), 1, bytes.size(), stream) == bytes.size()) return;
  if (stream == stdout) fail_to_print();
}

project::Sink sink_for(std::FILE* stream) {
  return [stream](std::string_view text) { write_to(stream, text); };
}

void flush_standard_output() {
  if (std::fflush(stdout) != 0) fail_to_print();
}

}  // namespace esslc::cli
