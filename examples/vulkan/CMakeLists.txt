add_executable(esslc_example_vulkan main.cpp)
target_link_libraries(esslc_example_vulkan PRIVATE esslc::translator esslc_test_vulkan)

add_test(NAME example.vulkan COMMAND esslc_example_vulkan)
set_tests_properties(example.vulkan PROPERTIES
  LABELS gpu
  PASS_REGULAR_EXPRESSION "rrrrggggbbbb\\.\\.\\.\\."
  SKIP_REGULAR_EXPRESSION "no Vulkan device")
