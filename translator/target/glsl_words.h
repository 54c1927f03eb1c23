#pragma once

#include <cstdint>
#include <string_view>

namespace esslc {

// Where a word has a meaning that some ESSL leaves free for users.
enum class Reserved : std::uint8_t {
  nowhere,
  as_inserted_call,  // a built-in function that a pass or the writer calls
  as_function,       // a built-in function of desktop GLSL
  as_essl_function,  // a built-in function to glslang in ESSL too, where no global may share its
                     // name
  on_desktop,        // a keyword from GLSL 1.50 on
  when_modern,       // a keyword in ESSL 3.00 too
  elsewhere,         // a keyword to the compilers of any other dialect
  everywhere,        // a keyword to Mesa or glslang even in the ESSL that leaves it free
};

Reserved find_reserved(std::string_view word);

}  // namespace esslc
