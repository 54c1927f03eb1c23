target_sources(esslc_core PRIVATE arena.cpp)
