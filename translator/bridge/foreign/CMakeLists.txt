target_sources(esslc_bridge PRIVATE attributes.cpp bounds.cpp common_subset.cpp compilation.cpp
  coordinates.cpp declarations.cpp draw_parameters.cpp extensions.cpp foreign.cpp linking.cpp
  minify.cpp reflection.cpp rewrite.cpp runs.cpp shader.cpp sizes.cpp text.cpp unit.cpp vulkan.cpp)
