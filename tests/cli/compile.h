// For tests that hand a written header to real compilers.
#pragma once

#include <string>

namespace esslc::test {

inline const std::string c_preamble = "#undef NDEBUG\n#include <assert.h>\n#include <string.h>\n";

// A script that takes main.c as C11, C++ and C99, with no warning, and runs it.
inline const std::string compile_and_run =
    R"(warnings='-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Werror' &&
       "$CC" -std=gnu11 $warnings -fsyntax-only main.c >&2 &&
       "$CXX" -x c++ -std=gnu++11 $warnings -fsyntax-only main.c >&2 &&
       "$CC" -std=c99 $warnings main.c -o main >&2 && ./main)";

}  // namespace esslc::test
