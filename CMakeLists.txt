cmake_minimum_required(VERSION 3.25)
project(esslc VERSION 0.1.0 LANGUAGES C CXX
  DESCRIPTION "Checks WebGL shaders as a browser does, and translates them for every graphics API")

# Inside another project the defaults give esslc::translator and esslc::draw, which need only fmt.
option(ESSLC_BUILD_CLI "Build the esslc command" ${PROJECT_IS_TOP_LEVEL})
set(wants_bridge ${PROJECT_IS_TOP_LEVEL})
if(ESSLC_BUILD_CLI)
  set(wants_bridge ON)
endif()
option(ESSLC_BUILD_BRIDGE "Build HLSL, MSL and other GLSL versions (glslang, SPIRV-Cross)"
  ${wants_bridge})
option(ESSLC_BUILD_TESTS "Build the tests, benchmarks and examples" OFF)
option(ESSLC_INSTALL "Take part in cmake --install" ${PROJECT_IS_TOP_LEVEL})
option(ESSLC_FUZZ "Instrument everything for the fuzz target (needs clang)" OFF)
option(ESSLC_WERROR "Treat compiler warnings as errors" OFF)
set(ESSLC_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

if(ESSLC_BUILD_TESTS)
  set(ESSLC_BUILD_CLI ON)
  set(ESSLC_BUILD_BRIDGE ON)
endif()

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
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  # GCC 12 sees overlapping copies in any `"x" + std::string` that it optimises (its bug 105329).
  add_compile_options($<$<NOT:$<CONFIG:Debug>>:-Wno-restrict>)
elseif(CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
  # Clang 19 blames each caller of std::stable_sort for a deprecated call inside libstdc++ 12.
  add_compile_options(-Wno-deprecated-declarations)
endif()
if(ESSLC_FUZZ)
  add_compile_options(-fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all -UNDEBUG -g)
  add_link_options(-fsanitize=address,undefined)
endif()
if(ESSLC_SANITIZE)
  # glslang is built without the type information that the vptr check needs.
  add_compile_options(-fsanitize=${ESSLC_SANITIZE} -fno-sanitize=vptr -fno-sanitize-recover=all)
  add_link_options(-fsanitize=${ESSLC_SANITIZE})
endif()

add_subdirectory(builtins/draw)
add_subdirectory(translator)

if(ESSLC_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
  add_subdirectory(examples)
endif()
