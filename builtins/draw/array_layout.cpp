#include "builtins/draw/array_layout.h"

namespace esslc::draw {
namespace {

gl::Int size_of(gl::Enum type) {
  switch (type) {
    case gl::byte_type:
    case gl::unsigned_byte: return 1;
    case gl::short_type:
    case gl::unsigned_short:
    case gl::half_float:
    case gl::half_float_oes: return 2;
    case gl::double_type: return 8;
    default: return 4;
  }
}

// `size` is as glVertexAttribPointer takes it.
gl::Int item_size_of(gl::Enum type, gl::Int size) {
  const bool is_packed = size == gl::bgra || type == gl::int_2_10_10_10_rev ||
                         type == gl::unsigned_int_2_10_10_10_rev ||
                         type == gl::unsigned_int_10f_11f_11f_rev;
  return is_packed ? 4 : size * size_of(type);
}

}  // namespace

ArrayLayout::ArrayLayout(const Driver& driver, gl::Uint location)
    : type(driver.attribute_state(location, gl::vertex_attrib_array_type)),
      component_size(size_of(type)),
      item_size(
          item_size_of(type, driver.attribute_state(location, gl::vertex_attrib_array_size))) {
  if (driver.binding_count != 0) {
    const gl::Uint binding = driver.attribute_state(location, gl::vertex_attrib_binding);
    offset = static_cast<gl::Uint>(driver.binding_state(binding, gl::vertex_binding_offset));
    offset += driver.attribute_state(location, gl::vertex_attrib_relative_offset);
    stride = driver.binding_state(binding, gl::vertex_binding_stride);
    return;
  }
  void* pointer = nullptr;
  driver.get_vertex_attrib_pointer(location, gl::vertex_attrib_array_pointer, &pointer);
  offset = reinterpret_cast<std::intptr_t>(pointer);
  stride = driver.attribute_state(location, gl::vertex_attrib_array_stride);
  if (stride == 0) stride = item_size;
}

}  // namespace esslc::draw
