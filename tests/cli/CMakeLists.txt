esslc_test_executable(esslc_cli_test
  SOURCES process.cpp scratch.cpp configuration_test.cpp header_property_test.cpp header_test.cpp
          inputs_test.cpp manual_test.cpp outputs_test.cpp project_test.cpp reports_test.cpp
          safety_test.cpp silence_test.cpp web_test.cpp
  LIBRARIES esslc_project)
add_dependencies(esslc_cli_test esslc)
set_property(SOURCE process.cpp manual_test.cpp PROPERTY COMPILE_DEFINITIONS
  ESSLC_FOLDER="$<TARGET_FILE_DIR:esslc>" ESSLC_SOURCE_FOLDER="${PROJECT_SOURCE_DIR}"
  C_COMPILER="${CMAKE_C_COMPILER}" CXX_COMPILER="${CMAKE_CXX_COMPILER}")

add_test(NAME cli COMMAND esslc_cli_test)
set_tests_properties(cli PROPERTIES LABELS cli)
