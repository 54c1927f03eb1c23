#pragma once

#include <cstdint>
#include <exception>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>

#include <esslc/diagnostic.h>

namespace esslc::project {

enum class ExitStatus : std::uint8_t { all_well, shader_errors, trouble };

// What a run itself can find wrong. The compiler has its own list.
enum class Problem : std::uint8_t {
  usage,
  bad_configuration,
  unreadable_file,
  unwritable_file,
  no_shaders,
  file_too_large,
  not_checked,
  unmatched_override,
  name_clash,
  output_conflict,
  out_of_memory,
  internal_error,
};

inline constexpr std::string_view unused_option_code = "unused-option";  // the compiler's

std::string_view code_of(Problem problem);

// An error about `file` as a whole, or about the run if that is empty.
Diagnostic describe(Problem problem, std::string_view file, std::string message,
                    std::string help = {});

// The warning that an option of the run has no effect.
Diagnostic unused_option(std::string message);

ExitStatus status_of(const Diagnostic& diagnostic);

// "did you mean `x`?", or else the choices if they are few.
std::string suggestion(std::string_view word, std::span<const std::string_view> choices);

struct Failure : std::exception {
  explicit Failure(Diagnostic cause) : diagnostic(std::move(cause)) {}
  const char* what() const noexcept override { return diagnostic.message.c_str(); }

  Diagnostic diagnostic;
};

// Says what the exception that is being handled means for `file`.
Diagnostic describe_current_exception(std::string_view file);

// Runs `action`, and gives what stopped it, if anything did.
template <typename Action>
std::optional<Diagnostic> failure_of(const Action& action, std::string_view file = {}) {
  try {
    action();
    return std::nullopt;
  } catch (const std::exception&) {
    return describe_current_exception(file);
  }
}

void refuse_utf16(Problem problem, std::string_view file, std::string_view text);

// Turns a failure that has no place yet into a mistake at `position` in a configuration file.
void blame(Failure& failure, Position position);

[[noreturn]] void fail(Problem problem, std::string_view file, std::string message,
                       std::string help = {});
[[noreturn]] void fail_usage(std::string message, std::string help = {});

}  // namespace esslc::project
