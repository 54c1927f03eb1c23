#include "examples/renderer/picture.h"

#include <png.h>

#include <stdexcept>
#include <string>
#include <vector>

namespace example {

void save_png(const char* path, std::span<const esslc::test::Pixel> pixels, int width, int height) {
  std::vector<png_byte> rgb;
  for (int y = height - 2; y >= 0; y -= 2) {
    for (int x = 0; x < width; x += 2) {
      const esslc::test::Pixel* lower = &pixels[y * width + x];
      const esslc::test::Pixel* upper = lower + width;
      for (int i = 0; i < 3; ++i) {
        rgb.push_back((lower[0][i] + lower[1][i] + upper[0][i] + upper[1][i] + 2) / 4);
      }
    }
  }
  png_image image{.version = PNG_IMAGE_VERSION,
                  .width = static_cast<png_uint_32>(width / 2),
                  .height = static_cast<png_uint_32>(height / 2),
                  .format = PNG_FORMAT_RGB};
  if (!png_image_write_to_file(&image, path, 0, rgb.data(), 0, nullptr)) {
    throw std::runtime_error(std::string("cannot write ") + path + ": " + image.message);
  }
}

}  // namespace example
