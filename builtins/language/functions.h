#pragma once

#include <span>

#include "builtins/language/availability.h"
#include "builtins/language/builtin.h"
#include "builtins/language/signature.h"

namespace esslc {

struct FunctionRow {
  Signature signature;
  Builtin builtin;
  Availability availability;
};

using Overloads = std::span<const FunctionRow>;

// One entry for each name.
std::span<const Overloads> builtin_functions();

// Whether some ESSL has the function of this `Name::builtin_function`.
bool is_essl_function(std::uint8_t number);

}  // namespace esslc
