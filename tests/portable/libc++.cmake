# clang with libc++, as on macOS.
set(CMAKE_C_COMPILER clang-19)
set(CMAKE_CXX_COMPILER clang++-19)
set(CMAKE_CXX_FLAGS_INIT -stdlib=libc++)
set(fmt_DIR "${CMAKE_CURRENT_LIST_DIR}" CACHE PATH "")
