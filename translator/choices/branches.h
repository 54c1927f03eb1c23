#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace esslc::choices {

enum class Layout : std::uint8_t { lines, minified };

// Joins two versions of a shader into one text, which a driver's preprocessor turns into the first
// if `test` holds and into the second if not. Only what differs stands under the test:
//
//   #version 100              #version 100                   #version 100
//   precision highp float;    precision mediump float;       #ifdef GL_FRAGMENT_PRECISION_HIGH
//   void main() {}            void main() {}            =>   precision highp float;
//                                                            #else
//                                                            precision mediump float;
//                                                            #endif
//                                                            void main() {}
std::string join_branches(std::string_view test, std::string_view with, std::string_view without,
                          Layout layout);

}  // namespace esslc::choices
