# Writes art_spirv.h.
esslc_add_shaders(art TARGETS spirv SOURCES stripes.vert stripes.frag EMBED)

# esslc_test_vulkan stands in for a renderer: it gives a device, buffers and a render pass.
add_executable(esslc_example_vulkan main.cpp)
target_link_libraries(esslc_example_vulkan PRIVATE art esslc_test_vulkan)

add_test(NAME example.vulkan COMMAND esslc_example_vulkan)
set_tests_properties(example.vulkan PROPERTIES
  LABELS gpu
  PASS_REGULAR_EXPRESSION "rrrrggggbbbb\\.\\.\\.\\."
  SKIP_REGULAR_EXPRESSION "no Vulkan device")
