# Debian's fmt is compiled for Linux and libstdc++, so the other toolchains build it from its headers.
if(NOT TARGET fmt::fmt)
  find_path(ESSLC_FMT_INCLUDE_DIR fmt/format.h REQUIRED)
  add_library(esslc_fmt STATIC "${CMAKE_CURRENT_LIST_DIR}/fmt.cpp")
  add_library(fmt::fmt ALIAS esslc_fmt)
  target_include_directories(esslc_fmt SYSTEM PUBLIC "${ESSLC_FMT_INCLUDE_DIR}")
endif()
