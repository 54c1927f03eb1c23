#pragma once

#include "translator/base/diagnostics.h"

// Turns the rows of a table into constants, such as rules::undeclared_identifier.
#define ESSLC_RULE(name, severity, text) \
  inline constexpr Rule name{#name, Severity::severity, text};
