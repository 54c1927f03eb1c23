foreach(part IN ITEMS core glsl hlsl msl)
  find_package(spirv_cross_${part} REQUIRED)
endforeach()
# The package of glslang 12 names the first three without looking for them.
foreach(package IN ITEMS Threads SPIRV-Tools SPIRV-Tools-opt glslang)
  find_package(${package} REQUIRED)
endforeach()

add_library(esslc_bridge bridge.cpp cross.cpp cross_bounds.cpp cross_forecast.cpp
  foreign.cpp foreign_bindings.cpp foreign_log.cpp foreign_module.cpp foreign_reflection.cpp)
add_library(esslc::bridge ALIAS esslc_bridge)
target_include_directories(esslc_bridge PRIVATE "${PROJECT_SOURCE_DIR}")
target_link_libraries(esslc_bridge PUBLIC esslc::translator
                                   PRIVATE fmt::fmt spirv-cross-hlsl spirv-cross-msl Threads::Threads
                                           glslang::SPIRV glslang::glslang SPIRV-Tools-static
                                           glslang::glslang-default-resource-limits)
set_target_properties(esslc_bridge PROPERTIES POSITION_INDEPENDENT_CODE ON)
