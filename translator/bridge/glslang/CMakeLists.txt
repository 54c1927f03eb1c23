target_sources(esslc_bridge PRIVATE bindings.cpp describe.cpp limits.cpp locations.cpp log.cpp
  module.cpp rectangles.cpp run.cpp sampled_images.cpp slots.cpp)
