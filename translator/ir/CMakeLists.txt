target_sources(esslc_core PRIVATE fold_builtins.cpp fold_operators.cpp module.cpp verify.cpp)
