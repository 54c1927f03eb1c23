add_library(esslc_draw
  api.cpp
  array_layout.cpp
  direct.cpp
  drawer.cpp
  driver.cpp
  index_reader.cpp
  indirect.cpp
  loop.cpp
  programs.cpp
  refusal.cpp
  restart.cpp
  state_checks.cpp
  validate.cpp
  variables.cpp)
add_library(esslc::draw ALIAS esslc_draw)

# Of the translator it reads only the types in esslc_reflection.h.
target_include_directories(esslc_draw
  PUBLIC "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>"
  PRIVATE "${PROJECT_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}/translator/include")
set_target_properties(esslc_draw PROPERTIES
  DEFINE_SYMBOL ESSLC_DRAW_EXPORTS
  POSITION_INDEPENDENT_CODE ON)
esslc_unity_build(esslc_draw)
