#include "translator/tools/npm/wasm/channel.h"

#include <cstddef>

ESSLC_IMPORT("roomNeeded") std::size_t js_room_needed();
ESSLC_IMPORT("receive") std::size_t js_receive(char* room, std::size_t size);
ESSLC_IMPORT("send") void js_send(const char* text, std::size_t size);
ESSLC_IMPORT("sendBytes") void js_send_bytes(const char* bytes, std::size_t size);

namespace esslc::npm {

std::string_view Inbox::receive() {
  if (const std::size_t needed = js_room_needed(); needed > size_) {
    room_ = std::make_unique_for_overwrite<char[]>(needed);
    size_ = needed;
  }
  return {room_.get(), js_receive(room_.get(), size_)};
}

void send(std::string_view text) { js_send(text.data(), text.size()); }

void send_bytes(std::string_view bytes) { js_send_bytes(bytes.data(), bytes.size()); }

}  // namespace esslc::npm
