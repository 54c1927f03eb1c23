target_sources(esslc_core PRIVATE
  arena.cpp diagnostics.cpp enums.cpp name_table.cpp render.cpp sources.cpp spelling.cpp
  stage_in_name.cpp)
