target_sources(esslc_core PRIVATE layout.cpp)
