# The C API uses only the public C++ one, and is part of the same libraries.
target_sources(esslc_translator PRIVATE compiler.cpp names.cpp options.cpp render.cpp views.cpp)
target_include_directories(esslc_translator PRIVATE "${PROJECT_SOURCE_DIR}")
set_target_properties(esslc_translator PROPERTIES POSITION_INDEPENDENT_CODE ON)

if(ESSLC_BUILD_BRIDGE)
  target_sources(esslc_bridge PRIVATE bridge.cpp)
endif()
