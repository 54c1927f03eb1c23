if(ESSLC_FUZZ)
  add_executable(esslc_fuzz fuzz.cpp)
  target_link_libraries(esslc_fuzz PRIVATE esslc::translator)
  target_link_options(esslc_fuzz PRIVATE -fsanitize=fuzzer)
else()
  # Compiled only, so that it keeps up with the library and is linted.
  add_library(esslc_fuzz OBJECT fuzz.cpp)
  target_link_libraries(esslc_fuzz PRIVATE esslc::translator)
endif()
