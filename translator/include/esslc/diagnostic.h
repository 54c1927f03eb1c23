#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <esslc/enums.h>

namespace esslc {

// A place in a file that the user wrote.
struct Position {
  std::string file;
  std::uint32_t line = 0;    // from 1; 0 if the message is about the whole file
  std::uint32_t column = 0;  // from 1, in characters
  std::uint32_t length = 0;
  std::string excerpt;               // the source line, clipped if it is long
  std::uint32_t excerpt_column = 0;  // where `column` falls in the excerpt
};

// A related place: an earlier declaration, a macro's definition, an #include.
struct Note {
  Position position;
  std::string message;
};

struct Diagnostic {
  Severity severity = Severity::error;
  std::string code;  // stable: "undeclared-identifier"
  std::string message;
  Position position;
  std::vector<Note> notes;
  std::string help;                   // how to mend it, or empty
  bool is_of_another_device = false;  // an error on a side that a desktop browser does not take
};

enum class Colour : std::uint8_t { off, on };

// `file:line:column: error: ...`, the source line, a caret, the notes and the help.
// Control characters from the shader or its name are escaped.
ESSLC_API std::string render(const Diagnostic& diagnostic, Colour colour = Colour::off);

struct DiagnosticKind {
  std::string code;
  Severity severity;
  std::string_view text;  // with {} for what varies
};

// Every diagnostic that the library can give.
ESSLC_API std::vector<DiagnosticKind> diagnostic_kinds();

// The candidate that `word` is most likely a misspelling of.
ESSLC_API std::optional<std::string_view> closest_spelling(
    std::string_view word, std::span<const std::string_view> candidates);

}  // namespace esslc
