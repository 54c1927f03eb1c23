#pragma once

// fmt::format. Before fmt 11 it is in the small header, which saves a third of each file's build.
#include <fmt/core.h>

#if FMT_VERSION >= 110000
#include <fmt/format.h>
#endif
