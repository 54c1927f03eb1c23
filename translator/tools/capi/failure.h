// Inside the C API everything that goes wrong is an exception. This is where they stop.
#pragma once

#include <cstddef>
#include <cstdint>
#include <new>
#include <optional>
#include <string_view>

namespace esslc::capi {

enum class Failure : std::uint8_t { invalid_argument, out_of_memory, internal_error };

// Runs `work`, and tells how it failed, if it did.
template <typename Work>
std::optional<Failure> attempt(Work&& work) noexcept {
  try {
    work();
    return std::nullopt;
  } catch (Failure failure) {
    return failure;
  } catch (const std::bad_alloc&) {
    return Failure::out_of_memory;
  } catch (...) {
    return Failure::internal_error;
  }
}

// Gives back a pointer or an optional that the caller passed, if it holds something.
template <typename Argument>
Argument required(Argument argument) {
  if (!argument) throw Failure::invalid_argument;
  return argument;
}

// Only an empty text may lie at NULL.
inline std::string_view text_at(const char* text, std::size_t size) {
  return {size == 0 ? "" : required(text), size};
}

}  // namespace esslc::capi
