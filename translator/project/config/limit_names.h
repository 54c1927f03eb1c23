#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include <esslc/limits.h>

// The limits by WebGL's names. A bad word or value is thrown as a usage Failure.
namespace esslc::project {

std::vector<std::string_view> limit_names();

Limits parse_base_limits(std::string_view word);  // "desktop", "webgl1" or "webgl2"
void set_limit(Limits& limits, std::string_view name, std::int64_t value);

}  // namespace esslc::project
