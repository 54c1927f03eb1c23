# What a user's build sees of esslc, whether it is installed or part of that build.
include(esslc-shaders.cmake)

# What a C linker must add to take in C++ code.
set(cxx_runtime ${CMAKE_CXX_IMPLICIT_LINK_LIBRARIES})
list(REMOVE_ITEM cxx_runtime ${CMAKE_C_IMPLICIT_LINK_LIBRARIES})
list(REMOVE_DUPLICATES cxx_runtime)

set(libraries translator draw)
if(ESSLC_BUILD_BRIDGE)
  list(APPEND libraries bridge)
endif()

foreach(part IN LISTS libraries)
  # Before 1.0 any minor version may change the ABI.
  set_target_properties(esslc_${part} PROPERTIES
    EXPORT_NAME ${part}
    VERSION ${PROJECT_VERSION}
    SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
  if(NOT BUILD_SHARED_LIBS)
    target_link_libraries(esslc_${part} INTERFACE "$<$<LINK_LANGUAGE:C>:${cxx_runtime}>")
  elseif(CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF")
    target_link_options(esslc_${part} PRIVATE
      "LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map")
  endif()
endforeach()

if(ESSLC_BUILD_CLI)
  add_executable(esslc::esslc ALIAS esslc)
endif()

if(ESSLC_INSTALL)
  include(install.cmake)
  if(PROJECT_IS_TOP_LEVEL)
    include(packages.cmake)
  endif()
endif()
