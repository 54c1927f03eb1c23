target_sources(esslc_core PRIVATE
  declarations.cpp expressions.cpp front_end.cpp recovery.cpp shared_declarations.cpp statements.cpp types.cpp)
