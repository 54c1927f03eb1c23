#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <string_view>

#define ESSLC_IMPORT(name) extern "C" [[clang::import_module("esslc"), clang::import_name(name)]]
#define ESSLC_EXPORT(name) extern "C" [[clang::export_name(name)]]

// How strings pass between JavaScript and a module, each way in order. src/channel.ts is the other
// end.
namespace esslc::npm {

// Keeps its memory from one string to the next. A string lasts until the next call.
class Inbox {
 public:
  std::string_view receive();

 private:
  std::unique_ptr<char[]> room_;
  std::size_t size_ = 0;
};

inline std::string receive() { return std::string(Inbox().receive()); }

void send(std::string_view text);
void send_bytes(std::string_view bytes);

}  // namespace esslc::npm
