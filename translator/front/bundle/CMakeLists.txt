target_sources(esslc_core PRIVATE
  bundle.cpp join.cpp outline.cpp prune.cpp rename.cpp scopes.cpp shorten.cpp text.cpp)
