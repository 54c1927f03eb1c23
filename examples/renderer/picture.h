#pragma once

#include <span>

#include "tests/support/gl_objects.h"

namespace example {

// Saves GL's pixels at half their width and height, which smooths the edges.
// Throws std::runtime_error if the file cannot be written.
void save_png(const char* path, std::span<const esslc::test::Pixel> pixels, int width, int height);

}  // namespace example
