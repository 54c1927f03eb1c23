#include "tests/vulkan/comparison.h"

#include <doctest/doctest.h>

#include <algorithm>
#include <cstdlib>
#include <set>

#include "tests/vulkan/gl_renderer.h"
#include "tests/vulkan/vulkan_renderer.h"

namespace esslc::test {
namespace {

Picture turned_over(const Picture& picture, std::uint32_t size) {
  Picture turned;
  for (auto end = picture.end(); end != picture.begin(); end -= size) {
    turned.insert(turned.end(), end - size, end);
  }
  return turned;
}

// Any profile would refuse another version.
Profile profile_of(const ProgramText& text) {
  const bool is_other =
      text.vertex.starts_with("#version 310") || text.vertex.starts_with("#version 4");
  return is_other ? Profile::automatic : Profile::gles;
}

// A channel may be one step off, as the drivers round at different points.
int count_differences(const Picture& left, const Picture& right) {
  const auto is_near = [](int a, int b) { return std::abs(a - b) <= 1; };
  int count = 0;
  for (std::size_t i = 0; i < left.size(); ++i) {
    count += !std::ranges::equal(left[i], right[i], is_near);
  }
  return count;
}

}  // namespace

Comparison::Comparison(ProgramText text, Scene scene)
    : text_(std::move(text)), scene_(std::move(scene)) {
  const Options essl{.profile = profile_of(text_), .draw_id = DrawIdMode::uniform};
  expected_ = draw_with_gl(translate_program(text_, essl), scene_, {});
  // Two blank pictures would prove nothing.
  CHECK(std::set(expected_.begin(), expected_.end()).size() > 3);
}

const Comparison& Comparison::on(Target target, Options options) const {
  INFO(std::string(name_of(target)), " with the draw ID ", std::string(name_of(options.draw_id)),
       ", flipped: ", options.flip_y, "\n", text_.vertex, text_.fragment);
  options.target = target;
  options.profile = profile_of(text_);
  const ProgramResult program = translate_program(text_, options);
  if (skips_drawing(program, target, Validation::on)) return *this;
  const Picture picture = VulkanRenderer(program, target, scene_, Validation::on).draw({});
  CHECK(count_differences(options.flip_y ? turned_over(picture, scene_.size) : picture,
                          expected_) == 0);
  return *this;
}

}  // namespace esslc::test
