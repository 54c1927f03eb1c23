target_sources(esslc_core PRIVATE catalogue.cpp)
