# Debian's own package names /usr/include, which would hide MinGW's headers.
find_path(ESSLC_DOCTEST_INCLUDE_DIR doctest/doctest.h REQUIRED)
add_library(doctest::doctest INTERFACE IMPORTED)
target_include_directories(doctest::doctest INTERFACE "${ESSLC_DOCTEST_INCLUDE_DIR}")
