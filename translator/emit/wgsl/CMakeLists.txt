target_sources(esslc_core PRIVATE
  builtins.cpp constants.cpp declarations.cpp entry_point.cpp expressions.cpp resources.cpp
  statements.cpp writer.cpp)
