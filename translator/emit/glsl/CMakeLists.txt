target_sources(esslc_core PRIVATE
  builtins.cpp capabilities.cpp constants.cpp declarations.cpp emulation.cpp expressions.cpp
  legacy.cpp line_marker.cpp statements.cpp writer.cpp)
