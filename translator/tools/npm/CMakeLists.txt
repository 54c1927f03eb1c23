# The npm package's two WebAssembly modules, which share their object files. `./dev npm` builds them
# with emscripten.cmake, and pack.js makes the package.

add_library(esslc_npm STATIC wasm/channel.cpp wasm/choices.cpp wasm/diagnostics.cpp)
target_link_libraries(esslc_npm PUBLIC esslc_project)
esslc_unity_build(esslc_npm)

# It stands in for parts of the C library, so it must be linked whole, and ahead of that.
add_library(esslc_runtime OBJECT wasm/runtime.cpp)
target_include_directories(esslc_runtime PRIVATE "${PROJECT_SOURCE_DIR}")
target_compile_options(esslc_runtime PRIVATE -O2 -fno-builtin)

# For browsers too, so of esslc_project it takes only the option words and the JSON.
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

# Link-time optimisation makes the library a tenth faster, and a little smaller. On the line that
# links, the flag would also have Emscripten compile its own libraries again.
foreach(target IN ITEMS esslc_core esslc_project esslc_npm esslc_library esslc_fmt)
  target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-flto>)
endforeach()

# A release is compiled for size alone, but for the folders in which the time goes.
function(esslc_optimise level)
  set(unity "${PROJECT_BINARY_DIR}/translator/CMakeFiles/esslc_core.dir/Unity")
  foreach(folder IN LISTS ARGN)
    set_source_files_properties("${unity}/unity_translator_${folder}_cxx.cxx"
      TARGET_DIRECTORY esslc_core PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:${level}>)
  endforeach()
endfunction()
esslc_optimise(-O2 front_preprocess front_parse front_check)
esslc_optimise(-Os base ir emit_glsl)
