target_sources(esslc_core PRIVATE functions.cpp signature.cpp types.cpp variables.cpp)
