find_package(SPIRV-Tools REQUIRED)
find_package(Threads REQUIRED)
find_package(fmt REQUIRED)

esslc_test_executable(esslc_other_glsl_test
  SOURCES api_test.cpp bindings_test.cpp bounds_test.cpp desktop_test.cpp
          options_test.cpp other_glsl_test.cpp
          shortcuts_test.cpp stages_test.cpp
  LIBRARIES esslc::bridge SPIRV-Tools Threads::Threads fmt::fmt)
add_test(NAME other_glsl COMMAND esslc_other_glsl_test)
set_tests_properties(other_glsl PROPERTIES LABELS unit)
