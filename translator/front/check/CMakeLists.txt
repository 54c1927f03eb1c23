target_sources(esslc_core PRIVATE
  access.cpp advice.cpp appendix_a.cpp calls.cpp compatibility.cpp constructors.cpp context.cpp
  conversions.cpp divergence.cpp functions.cpp hazards.cpp initialisers.cpp interface.cpp
  locations.cpp names.cpp operators.cpp qualifiers.cpp sizes.cpp statements.cpp structs.cpp
  types.cpp unsized_arrays.cpp variables.cpp varying_blocks.cpp whole_shader.cpp)
