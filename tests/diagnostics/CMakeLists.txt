esslc_test_executable(esslc_diagnostics_test
  SOURCES case_file.cpp case_options.cpp diagnostics_test.cpp LIBRARIES esslc::bridge)
target_compile_definitions(esslc_diagnostics_test PRIVATE ESSLC_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
add_test(NAME diagnostics COMMAND esslc_diagnostics_test)
set_tests_properties(diagnostics PROPERTIES LABELS snapshot)
