foreach(part IN ITEMS core glsl hlsl msl)
  find_package(spirv_cross_${part} REQUIRED)
endforeach()
# The package of glslang 12 names the first three without looking for them.
foreach(package IN ITEMS Threads SPIRV-Tools SPIRV-Tools-opt glslang)
  find_package(${package} REQUIRED)
endforeach()

# Debian names its library SPIRV-Tools-static; conda-forge and Homebrew name theirs SPIRV-Tools.
if(TARGET SPIRV-Tools-static)
  set(spirv_tools SPIRV-Tools-static)
else()
  set(spirv_tools SPIRV-Tools)
endif()

add_library(esslc_bridge bridge.cpp cross.cpp cross_bounds.cpp cross_forecast.cpp
                         cross_names.cpp cross_repairs.cpp)
add_subdirectory(foreign)
add_subdirectory(glslang)
add_library(esslc::bridge ALIAS esslc_bridge)
target_include_directories(esslc_bridge PRIVATE "${PROJECT_SOURCE_DIR}")
target_link_libraries(esslc_bridge PUBLIC esslc::translator
                                   PRIVATE fmt::fmt spirv-cross-hlsl spirv-cross-msl Threads::Threads
                                           glslang::SPIRV glslang::glslang ${spirv_tools}
                                           glslang::glslang-default-resource-limits)
set_target_properties(esslc_bridge PROPERTIES POSITION_INDEPENDENT_CODE ON)

# The bridge calls the preprocessor and other internals, which a shared translator hides. They keep
# no state of their own, so it can take copies of those that it needs.
if(BUILD_SHARED_LIBS)
  add_library(esslc_internals STATIC $<TARGET_OBJECTS:esslc_core>)
  target_link_libraries(esslc_internals PRIVATE fmt::fmt)
  target_link_libraries(esslc_bridge PRIVATE esslc_internals)
endif()
