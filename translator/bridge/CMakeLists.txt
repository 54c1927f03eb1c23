foreach(part IN ITEMS core glsl hlsl msl)
  find_package(spirv_cross_${part} REQUIRED)
endforeach()

add_library(esslc_bridge bridge.cpp cross.cpp reserved.cpp)
add_library(esslc::bridge ALIAS esslc_bridge)
target_include_directories(esslc_bridge PRIVATE "${PROJECT_SOURCE_DIR}")
target_link_libraries(esslc_bridge PUBLIC esslc::translator
                                   PRIVATE fmt::fmt spirv-cross-hlsl spirv-cross-msl)
set_target_properties(esslc_bridge PROPERTIES POSITION_INDEPENDENT_CODE ON)
