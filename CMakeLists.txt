cmake_minimum_required(VERSION 3.25)
project(esslc VERSION 0.1.0 LANGUAGES C CXX
  DESCRIPTION "Checks WebGL shaders as a browser does, and translates them for every graphics API")

option(ESSLC_BUILD_BRIDGE "Build HLSL, MSL and other GLSL versions (glslang, SPIRV-Cross)" ON)
option(ESSLC_BUILD_CLI "Build the esslc command" ON)
option(ESSLC_BUILD_TESTS "Build the tests, benchmarks and examples" OFF)
option(ESSLC_WERROR "Treat compiler warnings as errors" OFF)

if(PROJECT_IS_TOP_LEVEL)
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
  endif()
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
endif()

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
set(CMAKE_COMPILE_WARNING_AS_ERROR ${ESSLC_WERROR})
add_compile_options(-Wall -Wextra -Wno-missing-field-initializers)

add_subdirectory(builtins/draw)
add_subdirectory(translator)

if(ESSLC_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
  add_subdirectory(examples)
endif()
