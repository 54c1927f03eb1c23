#pragma once

#include <string_view>

namespace esslc {

// A keyword or a reserved word, which nothing may be called.
bool is_wgsl_keyword(std::string_view word);

// A predeclared name that the output may use where the source does not, so nothing may hide it.
bool is_wgsl_predeclared(std::string_view word);

}  // namespace esslc
