esslc_test_executable(esslc_link_test
  SOURCES attributes_test.cpp packing_test.cpp reflect_test.cpp typed_reflection_test.cpp
          webgpu_test.cpp
  LIBRARIES esslc_core)
add_test(NAME link COMMAND esslc_link_test)
set_tests_properties(link PROPERTIES LABELS unit)
