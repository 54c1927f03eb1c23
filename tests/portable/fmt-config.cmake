# Debian's fmt is compiled for Linux and libstdc++, so the other toolchains take only its headers.
if(NOT TARGET fmt::fmt)
  find_path(ESSLC_FMT_INCLUDE_DIR fmt/format.h REQUIRED)
  add_library(fmt::fmt INTERFACE IMPORTED)
  target_include_directories(fmt::fmt INTERFACE "${ESSLC_FMT_INCLUDE_DIR}")
  target_compile_definitions(fmt::fmt INTERFACE FMT_HEADER_ONLY)
endif()
