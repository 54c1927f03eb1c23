find_package(CLI11 REQUIRED)

# The command, but for what depends on where it runs.
add_library(esslc_command OBJECT
  command.cpp disk.cpp help.cpp idle_options.cpp request.cpp streams.cpp
  report/console.cpp report/json_report.cpp report/progress.cpp report/report.cpp
  report/sarif_report.cpp)
target_link_libraries(esslc_command PUBLIC esslc_project PRIVATE CLI11::CLI11)
esslc_unity_build(esslc_command)

if(ESSLC_BUILD_NPM)
  add_subdirectory(../npm ../npm)
  return()
endif()

find_package(Threads REQUIRED)
add_executable(esslc main.cpp pool.cpp signals.cpp platform/$<IF:$<BOOL:${WIN32}>,windows,posix>.cpp)
target_link_libraries(esslc PRIVATE esslc_command Threads::Threads)
if(ESSLC_BUILD_BRIDGE)
  target_link_libraries(esslc PRIVATE esslc::bridge)
endif()
set_source_files_properties(main.cpp PROPERTIES
  COMPILE_DEFINITIONS ESSLC_HAS_BRIDGE=$<BOOL:${ESSLC_BUILD_BRIDGE}>)

# Loading the C++ library and relocating glslang's tables would be most of a run on one shader.
if(CMAKE_SYSTEM_NAME STREQUAL "Linux" AND NOT BUILD_SHARED_LIBS
   AND NOT ESSLC_SANITIZE AND NOT ESSLC_FUZZ AND NOT CMAKE_CXX_FLAGS MATCHES "-fsanitize")
  set(quick_start -no-pie -static-libstdc++ -static-libgcc LINKER:--as-needed,--gc-sections)
  target_sources(esslc PRIVATE $<$<NOT:$<CONFIG:Debug>>:own_fmt.cpp>)
  target_link_options(esslc PRIVATE "$<$<NOT:$<CONFIG:Debug>>:${quick_start}>")
endif()
