target_sources(esslc_core PRIVATE minify.cpp)
