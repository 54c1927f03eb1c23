esslc_test_executable(esslc_property_test
  SOURCES depth_test.cpp generator.cpp program_generator.cpp property_test.cpp zeros_test.cpp
  LIBRARIES esslc_test_render)
add_test(NAME esslc_property_test COMMAND esslc_property_test --test-suite-exclude=driver)
set_tests_properties(esslc_property_test PROPERTIES LABELS property)
foreach(gl IN ITEMS es3.0 gl3.3)
  esslc_add_gpu_test(esslc_property_test DRIVER softpipe GL ${gl} ARGS --test-suite=driver)
endforeach()
