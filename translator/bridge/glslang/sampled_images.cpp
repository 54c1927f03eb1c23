#include "translator/bridge/glslang/sampled_images.h"

#include <unordered_map>
#include <utility>

#include "translator/bridge/instructions.h"

namespace esslc::foreign {
namespace {

// Whether the instruction's first operand after its result is an image, perhaps a sampled one.
bool takes_image(spv::Op op) {
  return (op >= spv::OpImageSampleImplicitLod && op <= spv::OpImageQuerySamples &&
          op != spv::OpImageWrite) ||
         (op >= spv::OpImageSparseSampleImplicitLod && op <= spv::OpImageSparseDrefGather) ||
         op == spv::OpImageSampleFootprintNV;
}

}  // namespace

void sink_sampled_images(std::vector<std::uint32_t>& words) {
  constexpr std::size_t result_word = 2;
  constexpr std::size_t image_word = 3;
  struct SampledImage {
    SpirvWords instruction;
    std::size_t block = 0;
    const std::uint32_t* distant_user = nullptr;  // the look-up, if it is in another block
  };
  std::unordered_map<std::uint32_t, SampledImage> images;
  std::size_t block = 0;
  bool has_distant_user = false;
  for_each_instruction(words, [&](spv::Op op, SpirvWords instruction) {
    if (op == spv::OpLabel) ++block;
    if (op == spv::OpSampledImage) images[instruction[result_word]] = {instruction, block};
    if (!takes_image(op)) return;
    const auto image = images.find(instruction[image_word]);
    if (image == images.end() || image->second.block == block) return;
    image->second.distant_user = instruction.data();
    image->second.block = block;
    has_distant_user = true;
  });
  if (!has_distant_user) return;

  std::vector<std::uint32_t> moved(words.begin(), words.begin() + spirv_header_size);
  const auto append = [&moved](SpirvWords each) {
    moved.insert(moved.end(), each.begin(), each.end());
  };
  for_each_instruction(words, [&](spv::Op op, SpirvWords instruction) {
    if (op == spv::OpSampledImage && images[instruction[result_word]].distant_user != nullptr) {
      return;
    }
    if (takes_image(op)) {
      const SampledImage& image = images[instruction[image_word]];
      if (image.distant_user == instruction.data()) append(image.instruction);
    }
    append(instruction);
  });
  words = std::move(moved);
}

}  // namespace esslc::foreign
