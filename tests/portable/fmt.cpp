// All that esslc needs of fmt's compiled part. As FMT_HEADER_ONLY in every file, it would double
// the time of a build.

#define FMT_HEADER_ONLY
#include <fmt/format.h>

extern const auto esslc_vformat =
    static_cast<std::string (*)(fmt::string_view, fmt::format_args)>(fmt::vformat);
