if(NOT ESSLC_BUILD_BRIDGE)
  return()
endif()

foreach(package IN ITEMS benchmark fmt Threads SPIRV-Tools SPIRV-Tools-opt glslang spirv_cross_core
                         spirv_cross_glsl spirv_cross_hlsl spirv_cross_msl)
  find_package(${package} REQUIRED)
endforeach()

add_executable(esslc_bench main.cpp peer.cpp scaling.cpp speed.cpp)
target_include_directories(esslc_bench PRIVATE "${PROJECT_SOURCE_DIR}")
target_compile_definitions(esslc_bench PRIVATE ESSLC_SHADERS="${CMAKE_CURRENT_SOURCE_DIR}/shaders")
target_link_libraries(esslc_bench PRIVATE
  esslc::bridge benchmark::benchmark fmt::fmt glslang::glslang glslang::SPIRV
  glslang::glslang-default-resource-limits spirv-cross-hlsl spirv-cross-msl)

# Not a timing: it fails if a row has no shader that both sides accept, or a shape is refused.
add_test(NAME bench COMMAND esslc_bench --benchmark_min_time=0 --benchmark_repetitions=1)
set_tests_properties(bench PROPERTIES LABELS slow)
