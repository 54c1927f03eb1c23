target_sources(esslc_core PRIVATE
  draw_parameters.cpp glsl_words.cpp native_words.cpp output_names.cpp target.cpp text.cpp
  wgsl_words.cpp)
