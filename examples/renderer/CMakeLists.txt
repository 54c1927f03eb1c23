find_package(PNG REQUIRED)

# esslc_test_gl stands in for a window: it gives a headless context, programs and a framebuffer.
add_executable(esslc_example_renderer garden.cpp main.cpp picture.cpp)
target_link_libraries(esslc_example_renderer PRIVATE
  esslc::translator esslc::draw esslc_test_gl PNG::PNG)
target_compile_definitions(esslc_example_renderer PRIVATE
  SHADER_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}")

esslc_add_gpu_test(esslc_example_renderer DRIVER llvmpipe GL gl3.3
  ARGS "${CMAKE_CURRENT_BINARY_DIR}/garden.png")
