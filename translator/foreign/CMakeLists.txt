target_sources(esslc_core PRIVATE bounds.cpp coordinates.cpp draw_parameters.cpp foreign.cpp reflection.cpp
  rewrite.cpp shader.cpp varyings.cpp vulkan.cpp)
