find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(Threads REQUIRED)
find_path(ESSLC_TOML_INCLUDE_DIR toml++/toml.h REQUIRED)
find_path(ESSLC_GUMBO_INCLUDE_DIR gumbo.h REQUIRED)
find_library(ESSLC_GUMBO_LIBRARY NAMES libgumbo.a gumbo REQUIRED)

add_executable(esslc
  main.cpp session.cpp
  base/files.cpp base/paths.cpp base/problem.cpp
  containers/containers.cpp containers/html.cpp containers/javascript.cpp
  containers/stage_words.cpp
  options/config_files.cpp options/glob.cpp options/help.cpp options/includes.cpp options/layer.cpp
  options/request.cpp options/settings.cpp options/variants.cpp
  plan/changes.cpp plan/folders.cpp plan/pairing.cpp plan/planner.cpp
  work/pool.cpp work/verdict.cpp work/worker.cpp
  output/c_syntax.cpp output/embed.cpp output/embedded_constants.cpp output/json.cpp
  output/json_report.cpp output/ledger.cpp output/product.cpp output/progress.cpp
  output/reflection_json.cpp output/report.cpp output/sarif_report.cpp output/spool.cpp)
target_include_directories(esslc PRIVATE "${PROJECT_SOURCE_DIR}")
target_include_directories(esslc SYSTEM PRIVATE "${ESSLC_TOML_INCLUDE_DIR}" "${ESSLC_GUMBO_INCLUDE_DIR}")
target_link_libraries(esslc PRIVATE esslc::translator fmt::fmt CLI11::CLI11
  nlohmann_json::nlohmann_json Threads::Threads "${ESSLC_GUMBO_LIBRARY}")
if(ESSLC_BUILD_BRIDGE)
  target_link_libraries(esslc PRIVATE esslc::bridge)
endif()
set_source_files_properties(work/worker.cpp PROPERTIES
  COMPILE_DEFINITIONS ESSLC_HAS_BRIDGE=$<BOOL:${ESSLC_BUILD_BRIDGE}>)

# Loading the C++ library and relocating glslang's tables would be most of a run on one shader.
if(CMAKE_SYSTEM_NAME STREQUAL "Linux" AND NOT BUILD_SHARED_LIBS
   AND NOT ESSLC_SANITIZE AND NOT ESSLC_FUZZ AND NOT CMAKE_CXX_FLAGS MATCHES "-fsanitize")
  set(quick_start -no-pie -static-libstdc++ -static-libgcc LINKER:--as-needed,--gc-sections)
  target_sources(esslc PRIVATE $<$<NOT:$<CONFIG:Debug>>:own_fmt.cpp>)
  target_link_options(esslc PRIVATE "$<$<NOT:$<CONFIG:Debug>>:${quick_start}>")
endif()
