esslc_test_executable(esslc_draw_test
  SOURCES allocations.cpp from_c.c recorder.cpp recorder_test.cpp
  LIBRARIES esslc::draw)
# For the translator's enums and GL's constants; it links neither.
target_include_directories(esslc_draw_test PRIVATE
  "${PROJECT_SOURCE_DIR}/translator/include" ${epoxy_INCLUDE_DIRS})
add_test(NAME esslc_draw_test COMMAND esslc_draw_test)
set_tests_properties(esslc_draw_test PROPERTIES LABELS unit)

add_library(esslc_draw_scene STATIC draws.cpp scene.cpp shaders.cpp)
target_link_libraries(esslc_draw_scene PUBLIC esslc::draw esslc::translator esslc_test_gl)

esslc_test_executable(esslc_draw_gpu_test
  SOURCES errors_test.cpp matrix_test.cpp registration_test.cpp state_checks_test.cpp state_test.cpp
  LIBRARIES esslc_draw_scene)

function(add_draw_test)
  esslc_add_gpu_test(esslc_draw_gpu_test ${ARGN} FEATURES base-instances buffer-storage essl300
    host-arrays indirect-draws instancing native-draw-id restart)
endfunction()

foreach(driver IN ITEMS llvmpipe softpipe zink)
  foreach(gl IN ITEMS gl2.1 gl3.3 es2.0 es3.0)
    add_draw_test(DRIVER ${driver} GL ${gl})
  endforeach()
endforeach()
add_draw_test(DRIVER llvmpipe GL es3.2)
add_draw_test(DRIVER llvmpipe GL gl4.5)
add_draw_test(DRIVER zink GL gl4.6)

# Old drivers: GL 2.1 then has no primitive restart, and 3.3 only the kind with a chosen index.
foreach(gl IN ITEMS gl2.1 gl3.3)
  add_draw_test(DRIVER softpipe GL ${gl} SUFFIX bare ENVIRONMENT
    "MESA_EXTENSION_OVERRIDE=-GL_ARB_ES3_compatibility -GL_ARB_multi_draw_indirect -GL_ARB_base_instance")
endforeach()

set(tiles TARGETS spirv SOURCES embedded/tiles.vert embedded/tiles.frag EMBED)
esslc_add_shaders(pushed ${tiles})
esslc_add_shaders(fed ${tiles} DRAW_ID attribute OPTIONS --sampler-set 2)
esslc_test_executable(esslc_embedded_vulkan_test
  SOURCES embedded_vulkan_test.cpp embedded_vulkan_from_c.c
  LIBRARIES pushed fed esslc_test_vulkan)
target_include_directories(esslc_embedded_vulkan_test PRIVATE
  "${PROJECT_SOURCE_DIR}/translator/include")
add_test(NAME esslc_embedded_vulkan_test COMMAND esslc_embedded_vulkan_test)
set_tests_properties(esslc_embedded_vulkan_test PROPERTIES LABELS gpu)

find_package(benchmark REQUIRED)
add_executable(esslc_draw_bench bench.cpp)
target_link_libraries(esslc_draw_bench PRIVATE esslc_draw_scene benchmark::benchmark)

# A folder that runs the GPU tests and the benchmark on any Linux machine with an EGL driver.
set_target_properties(esslc_draw_gpu_test esslc_draw_bench PROPERTIES BUILD_RPATH "$ORIGIN")
add_custom_target(esslc_gpu_kit
  COMMAND "${CMAKE_COMMAND}"
    "-DPROGRAMS=$<TARGET_FILE:esslc_draw_gpu_test>$<SEMICOLON>$<TARGET_FILE:esslc_draw_bench>"
    "-DFOLDER=${PROJECT_BINARY_DIR}/gpu-kit" -P "${CMAKE_CURRENT_SOURCE_DIR}/gather_kit.cmake"
  DEPENDS esslc_draw_gpu_test esslc_draw_bench
  VERBATIM)

esslc_add_gpu_test(esslc_draw_bench DRIVER softpipe GL gl3.3
  ARGS "--benchmark_filter=/100 " --benchmark_repetitions=1 --benchmark_min_time=0.001)
set_tests_properties(esslc_draw_bench.softpipe.gl3.3 PROPERTIES
  FAIL_REGULAR_EXPRESSION "wrong picture")

# GCC takes the replaced `delete` for a mismatch wherever it can inline it.
set_source_files_properties(allocations.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
