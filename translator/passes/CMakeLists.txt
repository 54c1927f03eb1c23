target_sources(esslc_core PRIVATE
  build.cpp builtin_arrays.cpp clamp_indices.cpp commas.cpp conventions.cpp discards.cpp
  draw_parameters.cpp fragment_outputs.cpp global_initialisers.cpp indexed_writes.cpp
  integer_look_ups.cpp invariance.cpp inverse_hyperbolics.cpp lower.cpp
  missing_builtins.cpp order_operands.cpp outline.cpp place_interface.cpp projective_look_ups.cpp
  rename.cpp row_major_matrices.cpp sampler_indices.cpp separate_samplers.cpp shadow_look_ups.cpp
  split_varyings.cpp switch_declarations.cpp terms.cpp zero_initialise.cpp)
add_subdirectory(minify)
