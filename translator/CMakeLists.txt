if(NOT TARGET fmt::fmt)
  find_package(fmt REQUIRED)
endif()

# The library's code, with its private headers in reach. Tests of internals link this.
add_library(esslc_core OBJECT compiler.cpp translate.cpp unused_options.cpp)
target_include_directories(esslc_core PUBLIC "${PROJECT_SOURCE_DIR}" include)
target_link_libraries(esslc_core PUBLIC fmt::fmt)
target_compile_definitions(esslc_core PRIVATE ESSLC_VERSION="${PROJECT_VERSION}")
set_target_properties(esslc_core PROPERTIES POSITION_INDEPENDENT_CODE ON)

add_subdirectory(../builtins/language language)
foreach(folder IN ITEMS base rules target ir front/preprocess front/parse front/check link passes
                        emit/glsl emit/spirv emit/wgsl choices)
  add_subdirectory(${folder})
endforeach()

add_library(esslc_translator $<TARGET_OBJECTS:esslc_core>)
add_library(esslc::translator ALIAS esslc_translator)
target_include_directories(esslc_translator PUBLIC
  $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_compile_features(esslc_translator PUBLIC cxx_std_20)
target_link_libraries(esslc_translator PRIVATE fmt::fmt)

if(ESSLC_BUILD_BRIDGE)
  add_subdirectory(bridge)
endif()
add_subdirectory(tools/capi)
if(ESSLC_BUILD_CLI)
  add_subdirectory(project)
  add_subdirectory(tools/cli)
endif()
add_subdirectory(tools/cmake)

foreach(target IN ITEMS esslc_core esslc_translator esslc_bridge esslc_project esslc)
  if(TARGET ${target})
    esslc_unity_build(${target})
  endif()
endforeach()
