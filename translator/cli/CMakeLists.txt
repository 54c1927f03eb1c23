find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(Threads REQUIRED)
find_path(ESSLC_TOML_INCLUDE_DIR toml++/toml.h REQUIRED)
find_path(ESSLC_GUMBO_INCLUDE_DIR gumbo.h REQUIRED)
find_library(ESSLC_GUMBO_LIBRARY NAMES libgumbo.a gumbo REQUIRED)

add_executable(esslc
  changes.cpp config_files.cpp containers.cpp embed.cpp files.cpp folders.cpp glob.cpp help.cpp
  includes.cpp json.cpp layer.cpp main.cpp pairing.cpp paths.cpp planner.cpp pool.cpp problem.cpp
  product.cpp progress.cpp report.cpp request.cpp session.cpp settings.cpp spool.cpp variants.cpp
  verdict.cpp worker.cpp)
target_include_directories(esslc PRIVATE "${PROJECT_SOURCE_DIR}")
target_include_directories(esslc SYSTEM PRIVATE "${ESSLC_TOML_INCLUDE_DIR}" "${ESSLC_GUMBO_INCLUDE_DIR}")
target_link_libraries(esslc PRIVATE esslc::translator fmt::fmt CLI11::CLI11
  nlohmann_json::nlohmann_json Threads::Threads "${ESSLC_GUMBO_LIBRARY}")
if(ESSLC_BUILD_BRIDGE)
  target_link_libraries(esslc PRIVATE esslc::bridge)
endif()
set_source_files_properties(worker.cpp PROPERTIES
  COMPILE_DEFINITIONS ESSLC_HAS_BRIDGE=$<BOOL:${ESSLC_BUILD_BRIDGE}>)

# Loading the C++ library and relocating glslang's tables would be most of a run on one shader.
if(CMAKE_SYSTEM_NAME STREQUAL "Linux" AND NOT BUILD_SHARED_LIBS
   AND NOT ESSLC_SANITIZE AND NOT ESSLC_FUZZ AND NOT CMAKE_CXX_FLAGS MATCHES "-fsanitize")
  set(quick_start -no-pie -static-libstdc++ -static-libgcc LINKER:--as-needed,--gc-sections)
  target_sources(esslc PRIVATE $<$<NOT:$<CONFIG:Debug>>:own_fmt.cpp>)
  target_link_options(esslc PRIVATE "$<$<NOT:$<CONFIG:Debug>>:${quick_start}>")
endif()
