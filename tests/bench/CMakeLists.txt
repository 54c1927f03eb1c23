foreach(package IN ITEMS benchmark fmt Threads SPIRV-Tools SPIRV-Tools-opt glslang spirv_cross_core
                         spirv_cross_glsl spirv_cross_hlsl spirv_cross_msl)
  find_package(${package} REQUIRED)
endforeach()

add_library(esslc_bench_shaders STATIC shaders.cpp)
target_include_directories(esslc_bench_shaders PUBLIC "${PROJECT_SOURCE_DIR}")
target_link_libraries(esslc_bench_shaders PUBLIC esslc::translator)

add_executable(esslc_library_time library_time.cpp)
target_link_libraries(esslc_library_time PRIVATE esslc_bench_shaders)

add_executable(esslc_bench main.cpp ours.cpp peer.cpp scaling.cpp scripts.cpp sharing.cpp
                           speed.cpp)
target_compile_definitions(esslc_bench PRIVATE ESSLC_SHADERS="${CMAKE_CURRENT_SOURCE_DIR}/shaders")
target_link_libraries(esslc_bench PRIVATE
  esslc_bench_shaders esslc_project
  esslc::bridge benchmark::benchmark fmt::fmt glslang::glslang glslang::SPIRV
  glslang::glslang-default-resource-limits spirv-cross-hlsl spirv-cross-msl)

# Not a timing: it fails if a row has no shader that both sides accept, or a shape is refused.
add_test(NAME bench COMMAND esslc_bench --benchmark_min_time=0 --benchmark_repetitions=1)
set_tests_properties(bench PROPERTIES LABELS slow)
