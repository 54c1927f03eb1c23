find_package(PNG REQUIRED)

# Writes spires_glsl330.h.
esslc_add_shaders(spires TARGETS glsl330 SOURCES garden.vert garden.frag EMBED)

# esslc_test_gl stands in for a window: it gives a headless context, programs and a framebuffer.
add_executable(esslc_example_renderer garden.cpp main.cpp picture.cpp)
target_link_libraries(esslc_example_renderer PRIVATE spires esslc::draw esslc_test_gl PNG::PNG)

esslc_add_gpu_test(esslc_example_renderer DRIVER llvmpipe GL gl3.3
  ARGS "${CMAKE_CURRENT_BINARY_DIR}/garden.png")
