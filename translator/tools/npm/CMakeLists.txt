# The npm package's WebAssembly modules, which share most object files. `./dev npm` builds them
# with emscripten.cmake, and pack.js makes the package.

add_library(esslc_npm STATIC wasm/channel.cpp wasm/choices.cpp wasm/diagnostics.cpp)
target_link_libraries(esslc_npm PUBLIC esslc_project)
esslc_unity_build(esslc_npm)

# It stands in for parts of the C library, so it must be linked whole, and ahead of that.
add_library(esslc_runtime OBJECT wasm/runtime.cpp)
target_include_directories(esslc_runtime PRIVATE "${PROJECT_SOURCE_DIR}")
target_compile_options(esslc_runtime PRIVATE -O2 -fno-builtin)

# Of esslc_project, the library takes only the option words and the JSON.
add_executable(esslc_library wasm/library.cpp)
target_link_libraries(esslc_library PRIVATE esslc_npm esslc_runtime)

# The command and the bundlers' plug-in.
add_executable(esslc wasm/bundler.cpp wasm/command.cpp wasm/node.cpp)
target_link_libraries(esslc PRIVATE esslc_command esslc_npm esslc_runtime)

set_target_properties(esslc_library PROPERTIES OUTPUT_NAME library SUFFIX .wasm)
set_target_properties(esslc PROPERTIES OUTPUT_NAME command SUFFIX .wasm)

# Neither needs the C API, nor code that can be moved.
set_target_properties(esslc_translator PROPERTIES SOURCES $<TARGET_OBJECTS:esslc_core>)
set_target_properties(esslc_core PROPERTIES POSITION_INDEPENDENT_CODE OFF)

# Both hand the library a reader for includes, so it can do without <filesystem> and iostreams.
set(preprocess "${PROJECT_SOURCE_DIR}/translator/front/preprocess")
set_source_files_properties("${preprocess}/include_folders.cpp" TARGET_DIRECTORY esslc_core
  PROPERTIES HEADER_FILE_ONLY ON)
target_sources(esslc_core PRIVATE "${preprocess}/no_include_folders.cpp")

# Browsers must download their library, so it has its own copy of the folders in which the time goes,
# compiled for size like the rest.
set(hot_folders "translator.(base|ir|front.(preprocess|parse|check)|emit.glsl)[/_]")
get_target_property(hot_sources esslc_core SOURCES)
list(FILTER hot_sources INCLUDE REGEX "${hot_folders}[a-z_]+\\.cpp$")
list(REMOVE_ITEM hot_sources "${preprocess}/include_folders.cpp")
add_library(esslc_small OBJECT ${hot_sources})
target_link_libraries(esslc_small PRIVATE esslc_core)
esslc_unity_build(esslc_small)
add_executable(esslc_browser wasm/library.cpp
  "$<FILTER:$<TARGET_OBJECTS:esslc_core>,EXCLUDE,unity_${hot_folders}>")
target_link_libraries(esslc_browser PRIVATE esslc_small esslc_npm esslc_runtime)
set_target_properties(esslc_browser PROPERTIES OUTPUT_NAME browser SUFFIX .wasm)

# In the order of their names, a template's instances lie side by side, where gzip finds the likeness.
set(shrink low-memory-unused,gufa,-Oz,reorder-functions-by-name)
target_link_options(esslc_browser PRIVATE -sMALLOC=emmalloc
  "$<$<CONFIG:Release>:--profiling-funcs;-sBINARYEN_EXTRA_PASSES=${shrink}>")
add_custom_command(TARGET esslc_browser POST_BUILD
  COMMAND "${EMSCRIPTEN_ROOT_PATH}/emstrip" $<TARGET_FILE:esslc_browser>)

# V8 compiles a function whole when it is first called, and again when it is hot. Left alone, Binaryen
# inlines each function that has one caller, which makes some of 80 KB, and most of that seldom runs.
target_link_options(esslc PRIVATE -sBINARYEN_EXTRA_PASSES=--one-caller-inline-max-function-size=50)

# Link-time optimisation makes the library a tenth faster, and a little smaller. On the line that
# links, the flag would also have Emscripten compile its own libraries again.
foreach(target IN ITEMS esslc_core esslc_project esslc_npm esslc_library esslc_fmt esslc_small
                        esslc_browser)
  target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-flto>)
endforeach()

# Adds a flag to a release's build of these folders below translator/.
function(esslc_npm_flag flag target)
  get_target_property(home ${target} BINARY_DIR)
  foreach(folder IN LISTS ARGN)
    string(MAKE_C_IDENTIFIER "translator/${folder}" group)
    set_property(SOURCE "${home}/CMakeFiles/${target}.dir/Unity/unity_${group}_cxx.cxx"
      TARGET_DIRECTORY ${target} APPEND PROPERTY COMPILE_OPTIONS $<$<CONFIG:Release>:${flag}>)
  endforeach()
endfunction()

# A release is compiled for size alone, but for the folders in which the time goes.
esslc_npm_flag(-O2 esslc_core front/preprocess front/parse)
esslc_npm_flag(-Os esslc_core base ir front/check emit/glsl)
esslc_npm_flag(-O2 esslc_project project/containers project/hosts project/scripts)
