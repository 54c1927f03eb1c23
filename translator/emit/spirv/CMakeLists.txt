target_sources(esslc_core PRIVATE
  backend.cpp builder.cpp builtins.cpp constructors.cpp conventions.cpp describe.cpp
  expressions.cpp hlsl_textures.cpp interface.cpp places.cpp
  statements.cpp textures.cpp types.cpp writer.cpp
  ../../link/bindings.cpp)
