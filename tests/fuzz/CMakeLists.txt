find_package(SPIRV-Tools REQUIRED)

add_library(esslc_fuzz_input OBJECT input.cpp)
target_include_directories(esslc_fuzz_input PUBLIC "${PROJECT_SOURCE_DIR}")
target_link_libraries(esslc_fuzz_input PUBLIC esslc::bridge)

if(ESSLC_FUZZ)
  add_executable(esslc_fuzz fuzz.cpp)
  target_link_options(esslc_fuzz PRIVATE -fsanitize=fuzzer)
else()
  # Compiled only, so that it keeps up with the library and is linted.
  add_library(esslc_fuzz OBJECT fuzz.cpp)
endif()
target_link_libraries(esslc_fuzz PRIVATE esslc_fuzz_input)

esslc_test_executable(esslc_seeded_fuzz_test
  SOURCES seeded_test.cpp
  LIBRARIES esslc_fuzz_input SPIRV-Tools)
target_compile_definitions(esslc_seeded_fuzz_test PRIVATE ESSLC_TESTS="${PROJECT_SOURCE_DIR}/tests")
add_test(NAME seeded-fuzz COMMAND esslc_seeded_fuzz_test)
set_tests_properties(seeded-fuzz PROPERTIES LABELS property ENVIRONMENT ESSLC_VERIFY_IR=1)
