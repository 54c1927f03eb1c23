#pragma once

// Reports that say how to mend the mistake. Only shaders with errors come here.

#include <string>
#include "translator/front/check/context.h"

namespace esslc::check {

enum class Wanted : std::uint8_t { variable, function, type };

// Reports an undeclared name, once in each scope.
void report_undeclared(Context& context, Identifier identifier, Wanted wanted);

void report_reserved_word(Context& context, Identifier word);

// "the argument must be `vec3`, not `float`".
void report_mismatch(Context& context, std::string_view what, Type expected, const Expr& found);

// ESSL converts nothing by itself. Adds help if `value` would do as a `wanted`, once converted.
void advise_conversion(const Context& context, Diagnostics::Report report, Base wanted,
                       const Expr& value);

// "vec3, float"
std::string list_types(const Context& context, std::span<const Type> types);

void advise_spelling(Diagnostics::Report report, std::string_view word,
                     std::span<const std::string_view> candidates);

}  // namespace esslc::check
