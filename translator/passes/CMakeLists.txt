target_sources(esslc_core PRIVATE
  aggregate_choices.cpp build.cpp builtin_arrays.cpp clamp_indices.cpp commas.cpp constructors.cpp
  conventions.cpp definite_assignment.cpp discards.cpp draw_parameters.cpp driver_faults.cpp
  expression_unnester.cpp fall_through.cpp formulas.cpp fragment_outputs.cpp global_initialisers.cpp
  glsl_functions.cpp integer_look_ups.cpp invariance.cpp look_up_function.cpp look_ups.cpp lower.cpp
  missing_builtins.cpp nested_effects.cpp operators.cpp order_operands.cpp outline.cpp
  parameters.cpp place_interface.cpp port.cpp port_fixed_function.cpp port_textures.cpp
  projective_look_ups.cpp rename.cpp sample_position.cpp sampler_indices.cpp separate_samplers.cpp
  shadow_look_ups.cpp simplify_operations.cpp split_interface.cpp stored_forms.cpp
  switch_continues.cpp switch_declarations.cpp swizzle_writes.cpp terms.cpp texel_fetches.cpp
  undefined_constants.cpp unique_names.cpp zero_initialise.cpp)
add_subdirectory(minify)
add_subdirectory(native)
