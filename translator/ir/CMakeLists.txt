target_sources(esslc_core PRIVATE
  counted_loop.cpp fold_builtins.cpp fold_operators.cpp fresh_names.cpp look_up.cpp module.cpp
  uses.cpp verify.cpp)
