#pragma once

#include <cstddef>
#include <cstdint>

// The front end's limits. docs/limits.md lists them for users.
namespace esslc::check {

// The browser's. It counts the levels of one tree that holds the functions, their statements and
// their expressions; the root and the leaves count too.
inline constexpr std::uint32_t max_tree_depth = 257;
inline constexpr std::uint32_t max_call_depth = 256;
inline constexpr std::uint32_t max_parameters = 255;
inline constexpr std::uint32_t max_fields = 16383;
inline constexpr std::uint32_t max_webgl_struct_nesting = 4;
inline constexpr std::uint64_t webgl_variable_bytes = std::uint64_t{64} << 10;
inline constexpr std::uint64_t private_bytes = std::uint64_t{16} << 20;
inline constexpr std::uint64_t uniform_bytes = std::uint64_t{2} << 30;

// Ours, which bound the stack, the time and the memory.
inline constexpr std::uint32_t max_bracket_depth = 1024;
inline constexpr std::uint32_t max_struct_nesting = 64;
inline constexpr std::uint32_t max_structs = 65000;
inline constexpr std::uint64_t max_folded_scalars = std::uint64_t{32} << 20;

// These two bound the time that a shader with errors takes, and change no verdict.
inline constexpr std::size_t max_spelling_candidates = 10'000;  // the latest declarations
inline constexpr std::uint32_t max_skipped_statements = 1000;

}  // namespace esslc::check
