target_sources(esslc_core PRIVATE
  backend.cpp builder.cpp builtins.cpp constructors.cpp debug_info.cpp expressions.cpp
  interface.cpp places.cpp statements.cpp textures.cpp types.cpp words.cpp writer.cpp)
