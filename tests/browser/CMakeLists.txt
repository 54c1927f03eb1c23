find_package(nlohmann_json REQUIRED)

esslc_test_executable(esslc_browser_test
  SOURCES browser_test.cpp chromium.cpp
  LIBRARIES esslc_draw_scene nlohmann_json::nlohmann_json)
target_compile_definitions(esslc_browser_test PRIVATE
  ESSLC_PAGE_SCRIPT="${CMAKE_CURRENT_SOURCE_DIR}/page.js")
esslc_add_gpu_test(esslc_browser_test DRIVER llvmpipe GL gl4.5 LABEL browser FEATURES webgl2)

add_executable(esslc_print_programs
  print_programs.cpp ../property/generator.cpp ../property/program_generator.cpp)
target_include_directories(esslc_print_programs PRIVATE "${PROJECT_SOURCE_DIR}")
