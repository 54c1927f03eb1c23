// The C++ face of <esslc/draw.h>, which describes each call.
#pragma once

#include <algorithm>
#include <concepts>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <type_traits>

#include <esslc/draw.h>

namespace esslc {

// Defined in <esslc/enums.h>. Values pass to and from the translator with no need to link it.
enum class Target : std::uint8_t;
enum class DrawIdMode : std::uint8_t;

namespace draw {

enum class Error : std::uint16_t {
  none = ESSLC_DRAW_NO_ERROR,
  invalid_enum = ESSLC_DRAW_INVALID_ENUM,
  invalid_value = ESSLC_DRAW_INVALID_VALUE,
  invalid_operation = ESSLC_DRAW_INVALID_OPERATION,
  out_of_memory = ESSLC_DRAW_OUT_OF_MEMORY,
};

enum class Path : std::uint8_t {
  none = ESSLC_DRAW_PATH_NONE,
  indirect = ESSLC_DRAW_PATH_INDIRECT,
  direct = ESSLC_DRAW_PATH_DIRECT,
  loop = ESSLC_DRAW_PATH_LOOP,
};

inline std::string_view name_of(Path path) {
  return esslc_draw_path_name(static_cast<esslc_draw_path>(path));
}

enum class WebGl : std::uint8_t {
  highest = ESSLC_DRAW_WEBGL_HIGHEST,
  one = ESSLC_DRAW_WEBGL_1,
  two = ESSLC_DRAW_WEBGL_2,
};

struct Settings {
  WebGl webgl = WebGl::highest;
  bool strict = false;
};

using Features = esslc_draw_features;

struct Advice {
  Target target;
  DrawIdMode mode;
  std::string_view target_name;
  std::string_view mode_name;
};

// True if all went well.
struct Result {
  Result(const esslc_draw_result& result)
      : error(static_cast<Error>(result.error)),
        path(static_cast<Path>(result.path)),
        message(result.message) {}
  explicit operator bool() const { return error == Error::none; }

  Error error;
  Path path;
  std::string_view message;  // good until the next call on the same context
};

// A span, vector or array, and where in it the draws start: `counts`, or `{counts, 4}`.
template <typename Item, typename CList>
class List {
 public:
  template <std::convertible_to<std::span<const Item>> Range>
  List(const Range& range, std::size_t offset = 0) : items_(range), offset_(offset) {}

  operator CList() const { return {items_.data(), items_.size(), offset_}; }

  std::int32_t length_after_offset() const {
    // This form of the calls is safe from the min and max macros of <windows.h>.
    const std::size_t length = items_.size() - std::min<std::size_t>(offset_, items_.size());
    return static_cast<std::int32_t>(std::min<std::size_t>(length, INT32_MAX));
  }

 private:
  std::span<const Item> items_;
  std::size_t offset_;
};

using Ints = List<std::int32_t, esslc_draw_ints>;
using Uints = List<std::uint32_t, esslc_draw_uints>;

// Left out, it is the rest of `counts`.
using DrawCount = std::optional<std::int32_t>;

class Context {
 public:
  // Throws std::runtime_error if no GL context is current, or if it cannot honour `settings`.
  explicit Context(esslc_draw_loader loader, Settings settings = {}) {
    const esslc_draw_settings raw{static_cast<esslc_draw_webgl>(settings.webgl), settings.strict};
    esslc_draw_context* context = nullptr;
    const Result result = esslc_draw_create(loader, &raw, &context);
    if (!result) throw std::runtime_error(std::string(result.message));
    context_.reset(context);
  }

  esslc_draw_context* get() const { return context_.get(); }

  Advice advice() const {
    const esslc_draw_advice advice = esslc_draw_advise(get());
    return {static_cast<Target>(advice.target), static_cast<DrawIdMode>(advice.source),
            advice.target_name, advice.source_name};
  }

  Features features() const { return esslc_draw_get_features(get()); }

  void set_trusted(bool trusted) { esslc_draw_set_trusted(get(), trusted); }

  Result prefer_path(Path path) {
    return esslc_draw_prefer_path(get(), static_cast<esslc_draw_path>(path));
  }

  Result register_program(std::uint32_t program, DrawIdMode mode = {},
                          const std::string& name = {}) {
    return esslc_draw_register_program(get(), program, static_cast<esslc_draw_source>(mode),
                                       name.c_str());
  }

  // Takes both from an esslc::Reflection. It is a template so as not to need the translator.
  template <typename Reflection>
    requires std::is_class_v<Reflection>
  Result register_program(std::uint32_t program, const Reflection& reflection) {
    for (const auto& parameter : reflection.draw_parameters) {
      if (parameter.builtin != "gl_DrawID") continue;
      const esslc_draw_source source = esslc_draw_source_of(static_cast<int>(parameter.source));
      return esslc_draw_register_program(get(), program, source, parameter.name.c_str());
    }
    return register_program(program);
  }

  Result register_program(std::uint32_t program, const esslc_reflection& reflection) {
    return esslc_draw_register_reflected(get(), program, &reflection);
  }

  void unregister_program(std::uint32_t program) { esslc_draw_unregister_program(get(), program); }

  Result multi_draw_arrays(std::uint32_t mode, Ints firsts, Ints counts, DrawCount draws = {}) {
    return esslc_multi_draw_arrays(get(), mode, firsts, counts, resolve(draws, counts));
  }

  Result multi_draw_elements(std::uint32_t mode, Ints counts, std::uint32_t type, Ints offsets,
                             DrawCount draws = {}) {
    return esslc_multi_draw_elements(get(), mode, counts, type, offsets, resolve(draws, counts));
  }

  Result multi_draw_arrays_instanced(std::uint32_t mode, Ints firsts, Ints counts,
                                     Ints instance_counts, DrawCount draws = {}) {
    return esslc_multi_draw_arrays_instanced(get(), mode, firsts, counts, instance_counts,
                                             resolve(draws, counts));
  }

  Result multi_draw_elements_instanced(std::uint32_t mode, Ints counts, std::uint32_t type,
                                       Ints offsets, Ints instance_counts, DrawCount draws = {}) {
    return esslc_multi_draw_elements_instanced(get(), mode, counts, type, offsets, instance_counts,
                                               resolve(draws, counts));
  }

  Result multi_draw_arrays_instanced_base_instance(std::uint32_t mode, Ints firsts, Ints counts,
                                                   Ints instance_counts, Uints base_instances,
                                                   DrawCount draws = {}) {
    return esslc_multi_draw_arrays_instanced_base_instance(
        get(), mode, firsts, counts, instance_counts, base_instances, resolve(draws, counts));
  }

  Result multi_draw_elements_instanced_base_vertex_base_instance(
      std::uint32_t mode, Ints counts, std::uint32_t type, Ints offsets, Ints instance_counts,
      Ints base_vertices, Uints base_instances, DrawCount draws = {}) {
    return esslc_multi_draw_elements_instanced_base_vertex_base_instance(
        get(), mode, counts, type, offsets, instance_counts, base_vertices, base_instances,
        resolve(draws, counts));
  }

  Result draw_arrays_instanced(std::uint32_t mode, std::int32_t first, std::int32_t count,
                               std::int32_t instance_count) {
    return esslc_draw_arrays_instanced(get(), mode, first, count, instance_count);
  }

  Result draw_elements_instanced(std::uint32_t mode, std::int32_t count, std::uint32_t type,
                                 std::int64_t offset, std::int32_t instance_count) {
    return esslc_draw_elements_instanced(get(), mode, count, type, offset, instance_count);
  }

  Result vertex_attrib_divisor(std::uint32_t index, std::uint32_t divisor) {
    return esslc_vertex_attrib_divisor(get(), index, divisor);
  }

  Result get_vertex_attrib_divisor(std::uint32_t index, std::uint32_t& divisor) {
    return esslc_get_vertex_attrib_divisor(get(), index, &divisor);
  }

 private:
  struct Destroy {
    void operator()(esslc_draw_context* context) const { esslc_draw_destroy(context); }
  };

  static std::int32_t resolve(DrawCount draws, const Ints& counts) {
    return draws.value_or(counts.length_after_offset());
  }

  std::unique_ptr<esslc_draw_context, Destroy> context_;
};

}  // namespace draw
}  // namespace esslc
