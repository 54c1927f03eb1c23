target_sources(esslc_core PRIVATE
  build.cpp builtin_arrays.cpp clamp_indices.cpp commas.cpp
  draw_parameters.cpp fragment_outputs.cpp global_initialisers.cpp invariance.cpp lower.cpp
  minify.cpp order_operands.cpp outline.cpp rename.cpp reserved_words.cpp sampler_indices.cpp
  switch_declarations.cpp zero_initialise.cpp)
