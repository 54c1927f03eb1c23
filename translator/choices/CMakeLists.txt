target_sources(esslc_core PRIVATE branches.cpp conditions.cpp sides.cpp)
