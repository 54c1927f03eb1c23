add_library(esslc_test_render STATIC render.cpp)
target_link_libraries(esslc_test_render PUBLIC esslc_test_gl esslc_test_main esslc::translator)

esslc_test_executable(esslc_gpu_test
  SOURCES desktop_test.cpp draw_id_test.cpp extensions_test.cpp outputs_test.cpp values_test.cpp
  LIBRARIES esslc_test_render)

set(extensions clip-distances dual-source-blending external-images sample-variables)
set(features essl300 native-draw-id ${extensions})

# softpipe has no gl_DrawID of its own, llvmpipe has, and only zink has GLSL 4.60.
foreach(gl IN ITEMS es2.0 es3.0 gl2.1 gl3.3)
  esslc_add_gpu_test(esslc_gpu_test DRIVER softpipe GL ${gl} FEATURES ${features})
endforeach()
esslc_add_gpu_test(esslc_gpu_test DRIVER llvmpipe GL gl2.1 ARGS --test-suite=draw-id
  FEATURES native-draw-id)
esslc_add_gpu_test(esslc_gpu_test DRIVER llvmpipe GL gl4.5 FEATURES ${features})
foreach(gl IN ITEMS es2.0 es3.0)
  esslc_add_gpu_test(esslc_gpu_test DRIVER llvmpipe GL ${gl} ARGS --test-suite=draw-id,extensions
    FEATURES native-draw-id ${extensions})
endforeach()
esslc_add_gpu_test(esslc_gpu_test DRIVER zink GL gl4.6 ARGS --test-suite=draw-id,extensions
  FEATURES native-draw-id ${extensions})
