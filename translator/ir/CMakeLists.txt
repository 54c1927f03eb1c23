target_sources(esslc_core PRIVATE
  fold_builtins.cpp fold_operators.cpp look_up.cpp module.cpp uses.cpp verify.cpp)
