target_sources(esslc_core PRIVATE target.cpp)
