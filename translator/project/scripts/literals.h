#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "translator/project/base/mapped_text.h"

// The values of JavaScript's literals.
namespace esslc::project {

// Of what stands between quotes or backticks.
void append_unescaped(MappedText& text, const FileRange& spelling);

std::optional<double> number_spelt(std::string_view spelling);
std::string spelling_of_number(double number);  // as `${number}` gives it

}  // namespace esslc::project
