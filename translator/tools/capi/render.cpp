#include <cstring>
#include <span>

#include <esslc/diagnostic.h>
#include <esslc/esslc.h>

#include "translator/tools/capi/enums.h"
#include "translator/tools/capi/failure.h"

using namespace esslc;
using namespace esslc::capi;

namespace {

Position position_of(const esslc_position& position) {
  return {.file = required(position.file),
          .line = position.line,
          .column = position.column,
          .length = position.length,
          .excerpt = std::string(text_at(position.excerpt, position.excerpt_size)),
          .excerpt_column = position.excerpt_column};
}

Diagnostic diagnostic_of(const esslc_diagnostic& given) {
  Diagnostic diagnostic{.severity = *required(Severities::from_c(given.severity)),
                        .code = required(given.code),
                        .message = required(given.message),
                        .position = position_of(given.position),
                        .help = required(given.help)};
  for (const esslc_note& note : std::span(given.notes, given.note_count)) {
    diagnostic.notes.push_back({position_of(note.position), required(note.message)});
  }
  return diagnostic;
}

}  // namespace

char* esslc_render(const esslc_diagnostic* diagnostics, size_t count, bool colour) {
  std::string text;
  const auto failure = attempt([&] {
    for (const esslc_diagnostic& diagnostic : std::span(diagnostics, count)) {
      text += render(diagnostic_of(diagnostic), colour ? Colour::on : Colour::off);
    }
  });
  return failure ? nullptr : strdup(text.c_str());
}
