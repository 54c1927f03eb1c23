target_sources(esslc_core PRIVATE types.cpp)
