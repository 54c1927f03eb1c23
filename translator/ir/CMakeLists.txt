target_sources(esslc_core PRIVATE module.cpp verify.cpp)
