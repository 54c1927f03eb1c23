esslc_test_executable(esslc_draw_test
  SOURCES allocations.cpp from_c.c recorder.cpp recorder_test.cpp
  LIBRARIES esslc::draw)
# For the translator's enums and GL's constants; it links neither.
target_include_directories(esslc_draw_test PRIVATE
  "${PROJECT_SOURCE_DIR}/translator/include" ${epoxy_INCLUDE_DIRS})
add_test(NAME esslc_draw_test COMMAND esslc_draw_test)
set_tests_properties(esslc_draw_test PROPERTIES LABELS unit)
