// The part of GL that the library uses, declared here so that it needs no GL headers.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace esslc::draw::gl {

using Enum = std::uint32_t;
using Int = std::int32_t;
using Uint = std::uint32_t;
using Boolean = unsigned char;
using Size = std::ptrdiff_t;

// The context.
inline constexpr Enum version = 0x1F02;
inline constexpr Enum renderer = 0x1F01;
inline constexpr Enum extensions = 0x1F03;
inline constexpr Enum num_extensions = 0x821D;
inline constexpr Enum context_profile_mask = 0x9126;
inline constexpr Enum context_core_profile_bit = 0x0001;
inline constexpr Enum max_vertex_attribs = 0x8869;
inline constexpr Enum max_vertex_attrib_bindings = 0x82DA;
inline constexpr Enum transform_feedback_active = 0x8E24;

// Framebuffers.
inline constexpr Enum framebuffer = 0x8D40;
inline constexpr Enum framebuffer_complete = 0x8CD5;

// Primitives.
inline constexpr Enum line_loop = 0x0002;
inline constexpr Enum triangle_fan = 0x0006;
inline constexpr Enum primitive_restart = 0x8F9D;
inline constexpr Enum primitive_restart_index = 0x8F9E;
inline constexpr Enum primitive_restart_fixed_index = 0x8D69;

// Types.
inline constexpr Enum byte_type = 0x1400;
inline constexpr Enum unsigned_byte = 0x1401;
inline constexpr Enum short_type = 0x1402;
inline constexpr Enum unsigned_short = 0x1403;
inline constexpr Enum int_type = 0x1404;
inline constexpr Enum unsigned_int = 0x1405;
inline constexpr Enum float_type = 0x1406;
inline constexpr Enum double_type = 0x140A;
inline constexpr Enum fixed = 0x140C;
inline constexpr Enum half_float = 0x140B;
inline constexpr Enum half_float_oes = 0x8D61;
inline constexpr Enum bgra = 0x80E1;
inline constexpr Enum int_2_10_10_10_rev = 0x8D9F;
inline constexpr Enum unsigned_int_2_10_10_10_rev = 0x8368;
inline constexpr Enum unsigned_int_10f_11f_11f_rev = 0x8C3B;

// Matrices of 2, 3 and 4 rows of floats, and then of doubles.
using MatrixTypes = std::array<Enum, 6>;
inline constexpr MatrixTypes matrices_of_2_columns{0x8B5A, 0x8B65, 0x8B66, 0x8F46, 0x8F49, 0x8F4A};
inline constexpr MatrixTypes matrices_of_3_columns{0x8B67, 0x8B5B, 0x8B68, 0x8F4B, 0x8F47, 0x8F4C};
inline constexpr MatrixTypes matrices_of_4_columns{0x8B69, 0x8B6A, 0x8B5C, 0x8F4D, 0x8F4E, 0x8F48};

// Programs.
inline constexpr Enum current_program = 0x8B8D;
inline constexpr Enum link_status = 0x8B82;
inline constexpr Enum active_attributes = 0x8B89;
inline constexpr Enum active_uniforms = 0x8B86;
inline constexpr Enum attached_shaders = 0x8B85;
inline constexpr Enum shader_source_length = 0x8B88;

// Buffers.
inline constexpr Enum array_buffer = 0x8892;
inline constexpr Enum array_buffer_binding = 0x8894;
inline constexpr Enum element_array_buffer = 0x8893;
inline constexpr Enum element_array_buffer_binding = 0x8895;
inline constexpr Enum draw_indirect_buffer = 0x8F3F;
inline constexpr Enum draw_indirect_buffer_binding = 0x8F43;
inline constexpr Enum buffer_size = 0x8764;
inline constexpr Enum buffer_mapped = 0x88BC;
inline constexpr Enum buffer_access_flags = 0x911F;
inline constexpr Enum buffer_immutable_storage = 0x821F;
inline constexpr Enum stream_draw = 0x88E0;
inline constexpr Enum stream_read = 0x88E1;
inline constexpr Enum static_draw = 0x88E4;
inline constexpr Enum map_read_bit = 0x0001;
inline constexpr Enum map_persistent_bit = 0x0040;

// Vertex arrays.
inline constexpr Enum vertex_array_binding = 0x85B5;
inline constexpr Enum current_vertex_attrib = 0x8626;
inline constexpr Enum vertex_attrib_array_enabled = 0x8622;
inline constexpr Enum vertex_attrib_array_size = 0x8623;
inline constexpr Enum vertex_attrib_array_stride = 0x8624;
inline constexpr Enum vertex_attrib_array_type = 0x8625;
inline constexpr Enum vertex_attrib_array_normalized = 0x886A;
inline constexpr Enum vertex_attrib_array_integer = 0x88FD;
inline constexpr Enum vertex_attrib_array_pointer = 0x8645;
inline constexpr Enum vertex_attrib_array_buffer_binding = 0x889F;
inline constexpr Enum vertex_attrib_array_divisor = 0x88FE;
inline constexpr Enum vertex_attrib_binding = 0x82D4;
inline constexpr Enum vertex_attrib_relative_offset = 0x82D5;
inline constexpr Enum vertex_binding_buffer = 0x8F4F;
inline constexpr Enum vertex_binding_offset = 0x82D7;
inline constexpr Enum vertex_binding_stride = 0x82D8;
inline constexpr Enum vertex_binding_divisor = 0x82D6;

#ifdef _WIN32
template <typename Result, typename... Parameters>
using Function = Result(__stdcall*)(Parameters...);
#else
template <typename Result, typename... Parameters>
using Function = Result (*)(Parameters...);
#endif

template <typename... Parameters>
using Command = Function<void, Parameters...>;

using GetActive = Command<Uint, Uint, Int, Int*, Int*, Enum*, char*>;

// Each is null where the context lacks it.
struct Functions {
  Function<const char*, Enum> get_string;
  Function<const char*, Enum, Uint> get_string_i;
  Command<Enum, Int*> get_integer;
  Command<Enum, Uint, Int*> get_integer_i;
  Function<Boolean, Enum> is_enabled;
  Command<Enum> enable, disable;
  Command<Uint> primitive_restart_index;
  Function<Enum, Enum> check_framebuffer_status;

  Function<Boolean, Uint> is_program;
  Command<Uint, Enum, Int*> get_program, get_shader;
  Command<Uint, Int, Int*, Uint*> get_attached_shaders;
  Command<Uint, Int, Int*, char*> get_shader_source;
  GetActive get_active_attrib, get_active_uniform;
  Command<Uint, Int, const char* const*, Uint*> get_uniform_indices;
  Function<Int, Uint, const char*> get_attrib_location, get_uniform_location;
  Command<Int, Int> uniform_1i;

  Function<Boolean, Uint> is_buffer;
  Command<Int, Uint*> gen_buffers;
  Command<Int, const Uint*> delete_buffers;
  Command<Enum, Uint> bind_buffer;
  Command<Enum, Size, const void*, Enum> buffer_data;
  Command<Enum, Enum, Int*> get_buffer_parameter;
  Command<Enum, Enum, std::int64_t*> get_buffer_parameter_64;
  Command<Enum, Size, Size, void*> get_buffer_sub_data;
  Command<Enum, Enum, Size, Size, Size> copy_buffer_sub_data;
  Function<void*, Enum, Size, Size, Uint> map_buffer_range;
  Function<Boolean, Enum> unmap_buffer;

  Command<Uint, Enum, Int*> get_vertex_attrib;
  Command<Uint, Enum, float*> get_vertex_attrib_f;
  Command<Uint, Enum, void**> get_vertex_attrib_pointer;
  Command<Uint> enable_vertex_attrib_array, disable_vertex_attrib_array;
  Command<Uint, float, float, float, float> vertex_attrib_4f;
  Command<Uint, Int, Int, Int, Int> vertex_attrib_i4i;
  Command<Uint, Uint> vertex_attrib_divisor, vertex_attrib_binding, vertex_binding_divisor;
  Command<Uint, Int, Enum, Boolean, Uint> vertex_attrib_format;
  Command<Uint, Int, Enum, Uint> vertex_attrib_i_format;
  Command<Uint, Uint, Size, Int> bind_vertex_buffer;

  Command<Enum, Int, Int> draw_arrays;
  Command<Enum, Int, Int, Int> draw_arrays_instanced;
  Command<Enum, Int, Int, Int, Uint> draw_arrays_based;
  Command<Enum, Int, Enum, const void*> draw_elements;
  Command<Enum, Int, Enum, const void*, Int> draw_elements_instanced;
  Command<Enum, Int, Enum, const void*, Int, Int, Uint> draw_elements_based;

  using Ints = const Int*;
  using Offsets = const void* const*;
  Command<Enum, Ints, Ints, Int> multi_draw_arrays;
  Command<Enum, Ints, Ints, Ints, Int> multi_draw_arrays_instanced;
  Command<Enum, Ints, Ints, Ints, const Uint*, Int> multi_draw_arrays_based;
  Command<Enum, Ints, Enum, Offsets, Int> multi_draw_elements;
  Command<Enum, Ints, Enum, Offsets, Ints, Int> multi_draw_elements_instanced;
  Command<Enum, Ints, Enum, Offsets, Ints, Ints, const Uint*, Int> multi_draw_elements_based;
  Command<Enum, const void*, Int, Int> multi_draw_arrays_indirect;
  Command<Enum, Enum, const void*, Int, Int> multi_draw_elements_indirect;
};

// GL passes a place in a buffer as a pointer.
inline const void* as_pointer(Int offset) {
  // NOLINTNEXTLINE(performance-no-int-to-ptr)
  return reinterpret_cast<const void*>(static_cast<std::intptr_t>(offset));
}

}  // namespace esslc::draw::gl
