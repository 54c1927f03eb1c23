#include <string>
#include <vector>

#include <esslc/compiler.h>
#include <esslc/esslc.h>

#include "translator/tools/capi/enums.h"
#include "translator/tools/capi/failure.h"

using namespace esslc;
using namespace esslc::capi;

namespace {

// These names, like the version, are whole string literals, so each ends in a zero.
template <typename Pair>
const char* name_in(typename Pair::C value) {
  const auto known = Pair::from_c(value);
  return known ? name_of(*known).data() : nullptr;
}

}  // namespace

const char* esslc_version() { return version().data(); }

const char* esslc_stage_name(esslc_stage stage) { return name_in<Stages>(stage); }
const char* esslc_profile_name(esslc_profile profile) { return name_in<Profiles>(profile); }
const char* esslc_api_name(esslc_api api) { return name_in<Apis>(api); }
const char* esslc_target_name(esslc_target target) { return name_in<Targets>(target); }
const char* esslc_draw_id_mode_name(esslc_draw_id_mode mode) { return name_in<DrawIdModes>(mode); }
const char* esslc_severity_name(esslc_severity severity) { return name_in<Severities>(severity); }
const char* esslc_front_face_name(esslc_front_face face) { return name_in<FrontFaces>(face); }
const char* esslc_entry_kind_name(esslc_entry_kind kind) { return name_in<EntryKinds>(kind); }
const char* esslc_scalar_type_name(esslc_scalar_type type) { return name_in<ScalarTypes>(type); }
const char* esslc_texture_shape_name(esslc_texture_shape shape) {
  return name_in<TextureShapes>(shape);
}
const char* esslc_type_kind_name(esslc_type_kind kind) { return name_in<TypeKinds>(kind); }
const char* esslc_duty_name(esslc_duty duty) { return name_in<Duties>(duty); }
const char* esslc_descriptor_kind_name(esslc_descriptor_kind kind) {
  return name_in<DescriptorKinds>(kind);
}
const char* esslc_device_feature_name(esslc_device_feature feature) {
  return name_in<DeviceFeatures>(feature);
}

const char* esslc_parameter_source_name(esslc_parameter_source source) {
  return name_in<ParameterSources>(source);
}

esslc_stage esslc_stage_in_name(const char* path, size_t* stem_size) {
  std::optional<StageInName> found;
  attempt([&] { found = stage_in_name(required(path)); });
  if (!found) return ESSLC_STAGE_UNKNOWN;
  if (stem_size) *stem_size = found->stem.size();
  return Stages::to_c(found->stage);
}

const char* esslc_closest_spelling(const char* word, const char* const* candidates, size_t count) {
  std::optional<std::string_view> closest;
  attempt([&] {
    std::vector<std::string_view> words;
    for (const char* candidate : std::span(candidates, count)) {
      words.emplace_back(required(candidate));
    }
    closest = closest_spelling(required(word), words);
  });
  return closest ? closest->data() : nullptr;
}

bool esslc_each_extension(void (*visit)(void* user, const char* name), void* user) {
  return !attempt([&] {
    for (const std::string_view name : known_extensions()) {
      required(visit)(user, std::string(name).c_str());
    }
  });
}

bool esslc_each_diagnostic_kind(void (*visit)(void* user, const char* code, esslc_severity severity,
                                              const char* text),
                                void* user) {
  return !attempt([&] {
    for (const DiagnosticKind& kind : diagnostic_kinds()) {
      required(visit)(user, kind.code.c_str(), Severities::to_c(kind.severity),
                      std::string(kind.text).c_str());
    }
  });
}
