// The C boundary. No exception crosses it.
#include <cinttypes>
#include <exception>
#include <limits>
#include <span>
#include <type_traits>

#include <esslc/draw.h>
#include <esslc/esslc_reflection.h>

#include "builtins/draw/drawer.h"

using esslc::draw::Call;
using esslc::draw::Drawer;
using esslc::draw::Refusal;
using esslc::draw::refuse;

struct esslc_draw_context {
  Drawer drawer;
  Refusal last_refusal;
};

namespace {

// Runs `action`, which returns a path or nothing. A refusal's message is kept in `refusal`.
template <typename Action>
esslc_draw_result attempt(Refusal& refusal, const Action& action) {
  try {
    if constexpr (std::is_void_v<decltype(action())>) {
      action();
      return {ESSLC_DRAW_NO_ERROR, ESSLC_DRAW_PATH_NONE, ""};
    } else {
      return {ESSLC_DRAW_NO_ERROR, action(), ""};
    }
  } catch (const Refusal& caught) {
    refusal = caught;
    return {refusal.error, ESSLC_DRAW_PATH_NONE, refusal.message.data()};
  } catch (const std::exception&) {  // only a container's growth throws one
    return {ESSLC_DRAW_OUT_OF_MEMORY, ESSLC_DRAW_PATH_NONE, "out of memory"};
  }
}

template <typename Action>
esslc_draw_result with_drawer(esslc_draw_context* context, const Action& action) {
  if (!context) return {ESSLC_DRAW_INVALID_VALUE, ESSLC_DRAW_PATH_NONE, "the context is null"};
  return attempt(context->last_refusal, [&] { return action(context->drawer); });
}

esslc_draw_result draw(esslc_draw_context* context, const Call& call) {
  return with_drawer(context, [&](Drawer& drawer) { return drawer.draw(call); });
}

esslc_draw_ints list_of(const int32_t& item) { return {&item, 1, 0}; }

int32_t narrow_offset(int64_t offset) {
  if (offset < 0) refuse(ESSLC_DRAW_INVALID_VALUE, "the offset, %" PRId64 ", is negative", offset);
  if (offset > std::numeric_limits<int32_t>::max()) {
    refuse(ESSLC_DRAW_INVALID_OPERATION, "the offset, %" PRId64 ", is 2 GiB or more", offset);
  }
  return static_cast<int32_t>(offset);
}

}  // namespace

esslc_draw_result esslc_draw_create(esslc_draw_loader loader, const esslc_draw_settings* settings,
                                    esslc_draw_context** context) {
  // A failure leaves no context to hold its message.
  thread_local Refusal refusal;
  return attempt(refusal, [&] {
    if (!context) refuse(ESSLC_DRAW_INVALID_VALUE, "the place for the context is null");
    *context = nullptr;
    if (!loader) refuse(ESSLC_DRAW_INVALID_VALUE, "the loader is null");
    *context = new esslc_draw_context{Drawer(loader, settings ? *settings : esslc_draw_settings{})};
  });
}

void esslc_draw_destroy(esslc_draw_context* context) { delete context; }

esslc_draw_features esslc_draw_get_features(const esslc_draw_context* context) {
  return context ? context->drawer.features() : esslc_draw_features{};
}

esslc_draw_result esslc_draw_prefer_path(esslc_draw_context* context, esslc_draw_path path) {
  return with_drawer(context, [&](Drawer& drawer) { drawer.prefer(path); });
}

void esslc_draw_set_trusted(esslc_draw_context* context, bool trusted) {
  if (context) context->drawer.set_trusted(trusted);
}

const char* esslc_draw_path_name(esslc_draw_path path) {
  switch (path) {
    case ESSLC_DRAW_PATH_INDIRECT: return "indirect";
    case ESSLC_DRAW_PATH_DIRECT: return "direct";
    case ESSLC_DRAW_PATH_LOOP: return "loop";
    case ESSLC_DRAW_PATH_NONE: break;
  }
  return "none";
}

esslc_draw_advice esslc_draw_advise(const esslc_draw_context* context) {
  if (!context) return {ESSLC_DRAW_TARGET_ESSL100, ESSLC_DRAW_SOURCE_AUTO, "essl100", "auto"};
  return context->drawer.advise();
}

esslc_draw_result esslc_draw_register_program(esslc_draw_context* context, uint32_t program,
                                              esslc_draw_source source, const char* name) {
  return with_drawer(context,
                     [&](Drawer& drawer) { drawer.programs().add(program, source, name); });
}

esslc_draw_result esslc_draw_register_reflected(esslc_draw_context* context, uint32_t program,
                                                const esslc_reflection* reflection) {
  return with_drawer(context, [&](Drawer& drawer) {
    if (!reflection) refuse(ESSLC_DRAW_INVALID_VALUE, "the reflection is null");
    if (reflection->pipeline) {
      refuse(ESSLC_DRAW_INVALID_OPERATION, "the reflection is of a target that is not OpenGL's");
    }
    for (const auto& each :
         std::span(reflection->draw_parameters, reflection->draw_parameter_count)) {
      if (each.duty_kind != ESSLC_DUTY_DRAW_INDEX) continue;
      return drawer.programs().add(program, esslc_draw_source_of(each.source), each.name);
    }
    drawer.programs().add(program, ESSLC_DRAW_SOURCE_AUTO, nullptr);
  });
}

esslc_draw_source esslc_draw_source_of(int reflected_source) {
  switch (reflected_source) {
    case ESSLC_PARAMETER_NATIVE: return ESSLC_DRAW_SOURCE_NATIVE;
    case ESSLC_PARAMETER_NATIVE_PLUS_UNIFORM: return ESSLC_DRAW_SOURCE_AUTO;
    case ESSLC_PARAMETER_ATTRIBUTE: return ESSLC_DRAW_SOURCE_ATTRIBUTE;
    default: return ESSLC_DRAW_SOURCE_UNIFORM;
  }
}

void esslc_draw_unregister_program(esslc_draw_context* context, uint32_t program) {
  if (context) context->drawer.programs().remove(program);
}

esslc_draw_result esslc_multi_draw_arrays(esslc_draw_context* context, uint32_t mode,
                                          esslc_draw_ints firsts, esslc_draw_ints counts,
                                          int32_t draw_count) {
  return draw(context, {mode, std::nullopt, draw_count, firsts, counts});
}

esslc_draw_result esslc_multi_draw_elements(esslc_draw_context* context, uint32_t mode,
                                            esslc_draw_ints counts, uint32_t type,
                                            esslc_draw_ints offsets, int32_t draw_count) {
  return draw(context, {mode, type, draw_count, offsets, counts});
}

esslc_draw_result esslc_multi_draw_arrays_instanced(esslc_draw_context* context, uint32_t mode,
                                                    esslc_draw_ints firsts, esslc_draw_ints counts,
                                                    esslc_draw_ints instance_counts,
                                                    int32_t draw_count) {
  return draw(context, {mode, std::nullopt, draw_count, firsts, counts, instance_counts});
}

esslc_draw_result esslc_multi_draw_elements_instanced(esslc_draw_context* context, uint32_t mode,
                                                      esslc_draw_ints counts, uint32_t type,
                                                      esslc_draw_ints offsets,
                                                      esslc_draw_ints instance_counts,
                                                      int32_t draw_count) {
  return draw(context, {mode, type, draw_count, offsets, counts, instance_counts});
}

esslc_draw_result esslc_multi_draw_arrays_instanced_base_instance(
    esslc_draw_context* context, uint32_t mode, esslc_draw_ints firsts, esslc_draw_ints counts,
    esslc_draw_ints instance_counts, esslc_draw_uints base_instances, int32_t draw_count) {
  return draw(context, {mode, std::nullopt, draw_count, firsts, counts, instance_counts,
                        std::nullopt, base_instances});
}

esslc_draw_result esslc_multi_draw_elements_instanced_base_vertex_base_instance(
    esslc_draw_context* context, uint32_t mode, esslc_draw_ints counts, uint32_t type,
    esslc_draw_ints offsets, esslc_draw_ints instance_counts, esslc_draw_ints base_vertices,
    esslc_draw_uints base_instances, int32_t draw_count) {
  return draw(context, {mode, type, draw_count, offsets, counts, instance_counts, base_vertices,
                        base_instances});
}

esslc_draw_result esslc_draw_arrays_instanced(esslc_draw_context* context, uint32_t mode,
                                              int32_t first, int32_t count,
                                              int32_t instance_count) {
  return esslc_multi_draw_arrays_instanced(context, mode, list_of(first), list_of(count),
                                           list_of(instance_count), 1);
}

esslc_draw_result esslc_draw_elements_instanced(esslc_draw_context* context, uint32_t mode,
                                                int32_t count, uint32_t type, int64_t offset,
                                                int32_t instance_count) {
  return with_drawer(context, [&](Drawer& drawer) {
    const int32_t start = narrow_offset(offset);
    return drawer.draw({mode, type, 1, list_of(start), list_of(count), list_of(instance_count)});
  });
}

esslc_draw_result esslc_vertex_attrib_divisor(esslc_draw_context* context, uint32_t index,
                                              uint32_t divisor) {
  return with_drawer(context, [&](Drawer& drawer) { drawer.set_divisor(index, divisor); });
}

esslc_draw_result esslc_get_vertex_attrib_divisor(esslc_draw_context* context, uint32_t index,
                                                  uint32_t* divisor) {
  return with_drawer(context, [&](Drawer& drawer) {
    if (!divisor) refuse(ESSLC_DRAW_INVALID_VALUE, "the place for the divisor is null");
    *divisor = drawer.divisor(index);
  });
}
