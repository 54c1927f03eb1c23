find_package(nlohmann_json REQUIRED)

esslc_test_executable(esslc_cli_test
  SOURCES scratch.cpp configuration_test.cpp inputs_test.cpp outputs_test.cpp reports_test.cpp
  LIBRARIES nlohmann_json::nlohmann_json)
add_dependencies(esslc_cli_test esslc)
set_property(SOURCE scratch.cpp PROPERTY COMPILE_DEFINITIONS
  ESSLC_FOLDER="$<TARGET_FILE_DIR:esslc>" ESSLC_SOURCE_FOLDER="${PROJECT_SOURCE_DIR}"
  C_COMPILER="${CMAKE_C_COMPILER}" CXX_COMPILER="${CMAKE_CXX_COMPILER}")

add_test(NAME cli COMMAND esslc_cli_test)
set_tests_properties(cli PROPERTIES LABELS cli)
