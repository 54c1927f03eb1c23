// Takes enums between C and C++. Each C enum lists the same things in the same order.
#pragma once

#include <optional>

#include <esslc/esslc.h>
#include <esslc/options.h>
#include <esslc/reflection.h>

#include "translator/target/target.h"

namespace esslc::capi {

// Ties two enums together by their last enumerators, so that inserting into one does not compile.
// In C they start at `first`.
template <auto last_in_c, auto last, int first = 0>
struct EnumPair {
  static_assert(last_in_c == static_cast<int>(last) + first);
  using C = decltype(last_in_c);
  using Cpp = decltype(last);

  static constexpr C to_c(Cpp value) { return static_cast<C>(static_cast<int>(value) + first); }

  static constexpr std::optional<Cpp> from_c(C value) {
    if (value < first || value > last_in_c) return std::nullopt;
    return static_cast<Cpp>(value - first);
  }
};

using Stages = EnumPair<ESSLC_STAGE_CALLABLE, Stage::callable, ESSLC_STAGE_VERTEX>;
using Profiles = EnumPair<ESSLC_PROFILE_GLES, Profile::gles>;
using Apis = EnumPair<ESSLC_API_VULKAN, Api::vulkan>;
using Targets = EnumPair<ESSLC_TARGET_WGSL, last_target>;
using DrawIdModes = EnumPair<ESSLC_DRAW_ID_MODE_ATTRIBUTE, DrawIdMode::attribute>;
using ExtensionChoices = EnumPair<ESSLC_EXTENSIONS_LISTED, Extensions::Choice::listed>;
using Severities = EnumPair<ESSLC_SEVERITY_ERROR, Severity::error>;
using ParameterSources =
    EnumPair<ESSLC_PARAMETER_NATIVE_OR_UNIFORM, DrawParameter::Source::native_or_uniform>;
using FrontFaces = EnumPair<ESSLC_FRONT_FACE_CLOCKWISE, PipelineState::FrontFace::clockwise>;
using EntryKinds = EnumPair<ESSLC_ENTRY_SAMPLER, LayoutEntry::Kind::sampler>;
using ScalarTypes = EnumPair<ESSLC_SCALAR_UINT64, ScalarType::uint64>;
using TextureShapes = EnumPair<ESSLC_SHAPE_BUFFER, TextureShape::buffer>;
using TypeKinds = EnumPair<ESSLC_TYPE_OTHER, DataType::Kind::other>;
using Duties = EnumPair<ESSLC_DUTY_FIRST_INSTANCE, Duty::first_instance>;
using DescriptorKinds =
    EnumPair<ESSLC_DESCRIPTOR_ACCELERATION_STRUCTURE, DescriptorKind::acceleration_structure>;
using DeviceFeatures = EnumPair<ESSLC_FEATURE_VULKAN_MEMORY_MODEL_DEVICE_SCOPE,
                                DeviceFeature::vulkan_memory_model_device_scope>;

}  // namespace esslc::capi
