# glslang's package needs these three to be found first.
find_package(Threads REQUIRED)
find_package(SPIRV-Tools REQUIRED)
find_package(SPIRV-Tools-opt REQUIRED)
find_package(glslang REQUIRED)

esslc_test_executable(esslc_snapshot_test
  SOURCES snapshot_test.cpp
  LIBRARIES esslc::bridge glslang::glslang glslang::glslang-default-resource-limits)
target_compile_definitions(esslc_snapshot_test PRIVATE
  ESSLC_CASES="${CMAKE_CURRENT_SOURCE_DIR}/cases")
add_test(NAME esslc_snapshot_test COMMAND esslc_snapshot_test)
set_tests_properties(esslc_snapshot_test PROPERTIES LABELS snapshot ENVIRONMENT ESSLC_VERIFY_IR=1)
