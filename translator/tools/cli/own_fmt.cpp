// Gives the command its own copy of the fmt function that it and the libraries call. The linker
// then drops the shared fmt, and with it the shared C++ library, which takes longer to load than a
// shader takes to check. Should they call another, the shared fmt stays and all still works.

#define FMT_HEADER_ONLY
#include <fmt/format.h>

namespace {

[[gnu::used]] std::string (*const vformat)(fmt::string_view, fmt::format_args) = &fmt::vformat;

}  // namespace
