#include "translator/project/base/problem.h"

#include <array>
#include <new>

#include "translator/base/format.h"
#include "translator/project/base/text.h"

namespace esslc::project {
namespace {

struct ProblemKind {
  std::string_view code;
  ExitStatus status;
};

// In the order of Problem.
constexpr std::array<ProblemKind, 12> problem_kinds{{
    {"usage", ExitStatus::trouble},
    {"bad-configuration", ExitStatus::trouble},
    {"unreadable-file", ExitStatus::trouble},
    {"unwritable-file", ExitStatus::trouble},
    {"no-shaders", ExitStatus::trouble},
    {"file-too-large", ExitStatus::shader_errors},
    {"not-checked", ExitStatus::shader_errors},
    {"unmatched-override", ExitStatus::shader_errors},
    {"name-clash", ExitStatus::shader_errors},
    {"output-conflict", ExitStatus::trouble},
    {"out-of-memory", ExitStatus::trouble},
    {"internal-error", ExitStatus::trouble},
}};

constexpr std::size_t most_choices_listed = 16;

}  // namespace

std::string_view code_of(Problem problem) {
  return problem_kinds[static_cast<std::size_t>(problem)].code;
}

Diagnostic describe(Problem problem, std::string_view file, std::string message, std::string help) {
  return {.code = std::string(code_of(problem)),
          .message = std::move(message),
          .position = {.file = std::string(file)},
          .help = std::move(help)};
}

Diagnostic unused_option(std::string message) {
  return {.severity = Severity::warning,
          .code = std::string(unused_option_code),
          .message = std::move(message)};
}

ExitStatus status_of(const Diagnostic& diagnostic) {
  if (diagnostic.severity == Severity::warning) return ExitStatus::all_well;
  for (const ProblemKind& kind : problem_kinds) {
    if (kind.code == diagnostic.code) return kind.status;
  }
  return ExitStatus::shader_errors;
}

std::string suggestion(std::string_view word, std::span<const std::string_view> choices) {
  if (const auto closest = closest_spelling(word, choices)) {
    return fmt::format("did you mean `{}`?", *closest);
  }
  std::string list;
  if (choices.size() > most_choices_listed) return list;
  for (const std::string_view choice : choices) {
    list += list.empty() ? "use one of " : ", ";
    list += choice;
  }
  return list;
}

Diagnostic describe_current_exception(std::string_view file) {
  try {
    throw;
  } catch (Failure& failure) {
    return std::move(failure.diagnostic);
  } catch (const std::bad_alloc&) {
    return describe(Problem::out_of_memory, file, "memory has run out");
  } catch (const std::exception& error) {
    return describe(Problem::internal_error, file, error.what());
  }
}

void refuse_utf16(Problem problem, std::string_view file, std::string_view text) {
  if (is_utf16(text)) fail(problem, file, "the file is UTF-16", "save it as UTF-8");
}

void blame(Failure& failure, Position position) {
  if (!failure.diagnostic.position.file.empty()) return;
  failure.diagnostic.code = code_of(Problem::bad_configuration);
  failure.diagnostic.position = std::move(position);
}

void fail(Problem problem, std::string_view file, std::string message, std::string help) {
  throw Failure(describe(problem, file, std::move(message), std::move(help)));
}

void fail_usage(std::string message, std::string help) {
  fail(Problem::usage, "", std::move(message), std::move(help));
}

}  // namespace esslc::project
