#include "translator/bridge/glslang/rectangles.h"

#include <map>
#include <unordered_map>
#include <utility>

#include "translator/bridge/instructions.h"

namespace esslc::foreign {
namespace {

using Words = std::vector<std::uint32_t>;

bool is_rectangle_capability(spv::Op op, SpirvWords operands) {
  return op == spv::OpCapability &&
         (operands[0] == spv::CapabilitySampledRect || operands[0] == spv::CapabilityImageRect);
}

// Of a look-up with float coordinates, where its mask of image operands is. Else 0.
std::size_t mask_operand_of(spv::Op op) {
  switch (op) {
    case spv::OpImageSampleImplicitLod:
    case spv::OpImageSampleExplicitLod:
    case spv::OpImageSampleProjImplicitLod:
    case spv::OpImageSampleProjExplicitLod:
    case spv::OpImageSparseSampleImplicitLod:
    case spv::OpImageSparseSampleExplicitLod: return 4;
    case spv::OpImageSampleDrefImplicitLod:
    case spv::OpImageSampleDrefExplicitLod:
    case spv::OpImageSampleProjDrefImplicitLod:
    case spv::OpImageSampleProjDrefExplicitLod:
    case spv::OpImageSparseSampleDrefImplicitLod:
    case spv::OpImageSparseSampleDrefExplicitLod:
    case spv::OpImageGather:
    case spv::OpImageDrefGather:
    case spv::OpImageSparseGather:
    case spv::OpImageSparseDrefGather: return 5;
    default: return 0;
  }
}

class RectanglePorter {
 public:
  explicit RectanglePorter(SpirvWords module)
      : module_(module), globals_(module.begin(), module.begin() + spirv_header_size) {}

  Words run() && {
    for_each_instruction(module_, [this](spv::Op op, SpirvWords instruction) {
      port(op, {instruction.begin() + 1, instruction.end()});
    });
    globals_.insert(globals_.end(), functions_.begin(), functions_.end());
    return std::move(globals_);
  }

 private:
  // What was a rectangle texture's type, with or without its sampler.
  struct Rectangle {
    std::uint32_t image_type = 0;
    bool is_storage = false;
  };

  void port(spv::Op op, Words operands) {
    if (is_rectangle_capability(op, operands)) operands[0] = spv::CapabilityImageQuery;
    if ((op >= spv::OpTypeInt && op <= spv::OpTypeRuntimeArray) || op == spv::OpTypePointer) {
      return port_type(op, std::move(operands));
    }
    if (has_result_type(op)) {
      old_types_[operands[1]] = operands[0];
      operands[0] = merged(operands[0]);
    }
    if (const std::size_t mask = mask_operand_of(op); mask != 0) {
      if (const Rectangle* rectangle = rectangle_of(operands[2])) {
        normalise(operands, mask, *rectangle);
      }
    } else if (op == spv::OpImageQuerySize) {
      if (const Rectangle* rectangle = rectangle_of(operands[2]);
          rectangle != nullptr && !rectangle->is_storage) {
        op = spv::OpImageQuerySizeLod;
        operands.push_back(zero());
      }
    }
    append(op == spv::OpFunction || !functions_.empty() ? functions_ : globals_, op, operands);
  }

  void port_type(spv::Op op, Words operands) {
    constexpr std::uint32_t without_sampler = 2;
    const std::uint32_t id = operands[0];
    const bool is_rectangle = op == spv::OpTypeImage && operands[2] == spv::DimRect;
    if (is_rectangle) operands[2] = spv::Dim2D;
    if (op == spv::OpTypeSampledImage && rectangles_.contains(operands[1])) {
      rectangles_[id] = rectangles_.at(operands[1]);
    }
    if (op == spv::OpTypeVector) lengths_[id] = operands[2];
    if (op >= spv::OpTypeSampledImage) {
      std::uint32_t& part = operands[op == spv::OpTypePointer ? 2 : 1];
      part = merged(part);
    }
    // SPIR-V forbids a second declaration of a type, unless it is an aggregate or a pointer.
    if (op > spv::OpTypeSampledImage) return append(globals_, op, operands);
    merged_[id] = type(op, {operands.begin() + 1, operands.end()}, id);
    if (is_rectangle) rectangles_[id] = {merged_[id], operands[6] == without_sampler};
  }

  // Divides a look-up's x and y, and its gradients, by the texture's size.
  void normalise(Words& look_up, std::size_t mask, const Rectangle& rectangle) {
    const std::uint32_t vec2 = type(spv::OpTypeVector, {type(spv::OpTypeFloat, {32}), 2});
    const std::uint32_t ivec2 = type(spv::OpTypeVector, {int_type(), 2});
    const std::uint32_t image = value(spv::OpImage, rectangle.image_type, {look_up[2]});
    const std::uint32_t size =
        value(spv::OpConvertSToF, vec2, {value(spv::OpImageQuerySizeLod, ivec2, {image, zero()})});
    const auto divide = [&](std::uint32_t& vector) {
      const std::uint32_t vector_type = old_types_.at(vector);
      if (vector_type == vec2) {
        vector = value(spv::OpFDiv, vec2, {vector, size});
        return;
      }
      const std::uint32_t xy = value(spv::OpVectorShuffle, vec2, {vector, vector, 0, 1});
      Words parts{value(spv::OpFDiv, vec2, {xy, size}), vector, 0, 1};
      for (std::uint32_t i = 2; i < lengths_.at(vector_type); ++i) parts.push_back(2 + i);
      vector = value(spv::OpVectorShuffle, vector_type, std::move(parts));
    };
    divide(look_up[3]);
    // Gradients exclude the two operands that could stand before them.
    if (look_up.size() > mask && (look_up[mask] & spv::ImageOperandsGradMask) != 0) {
      divide(look_up[mask + 1]);
      divide(look_up[mask + 2]);
    }
  }

  const Rectangle* rectangle_of(std::uint32_t image) const {
    const auto found = rectangles_.find(old_types_.at(image));
    return found == rectangles_.end() ? nullptr : &found->second;
  }

  std::uint32_t merged(std::uint32_t id) const {
    const auto found = merged_.find(id);
    return found == merged_.end() ? id : found->second;
  }

  // Declares the type if it is new, as `id` if one is given.
  std::uint32_t type(spv::Op op, Words operands, std::uint32_t id = 0) {
    std::uint32_t& declared = types_[{op, operands}];
    if (declared != 0) return declared;
    declared = id != 0 ? id : new_id();
    operands.insert(operands.begin(), declared);
    append(globals_, op, operands);
    return declared;
  }

  std::uint32_t int_type() { return type(spv::OpTypeInt, {32, 1}); }

  std::uint32_t zero() {
    if (zero_ == 0) {
      zero_ = new_id();
      append(globals_, spv::OpConstant, {int_type(), zero_, 0});
    }
    return zero_;
  }

  std::uint32_t value(spv::Op op, std::uint32_t result_type, Words operands) {
    operands.insert(operands.begin(), {result_type, new_id()});
    append(functions_, op, operands);
    return operands[1];
  }

  std::uint32_t new_id() { return globals_[spirv_id_bound_word]++; }

  static void append(Words& section, spv::Op op, const Words& operands) {
    section.push_back(static_cast<std::uint32_t>(operands.size() + 1) << spv::WordCountShift | op);
    section.insert(section.end(), operands.begin(), operands.end());
  }

  SpirvWords module_;
  Words globals_;  // the header, and all else before the first function
  Words functions_;
  std::map<std::pair<spv::Op, Words>, std::uint32_t> types_;
  std::unordered_map<std::uint32_t, std::uint32_t> old_types_;  // by value
  // These go by a type's old id.
  std::unordered_map<std::uint32_t, std::uint32_t> merged_;
  std::unordered_map<std::uint32_t, std::uint32_t> lengths_;
  std::unordered_map<std::uint32_t, Rectangle> rectangles_;
  std::uint32_t zero_ = 0;
};

}  // namespace

void port_rectangles(std::vector<std::uint32_t>& words) {
  bool has_rectangles = false;
  for_each_instruction(words, [&has_rectangles](spv::Op op, SpirvWords instruction) {
    has_rectangles |= is_rectangle_capability(op, instruction.subspan(1));
  });
  if (has_rectangles) words = RectanglePorter(words).run();
}

}  // namespace esslc::foreign
