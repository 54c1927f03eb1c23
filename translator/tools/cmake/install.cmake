# Every path that is installed is relative, so the tree works wherever it is unpacked.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(config_folder ${CMAKE_INSTALL_LIBDIR}/cmake/esslc)

# Each part has a targets file of its own, so that a user needs only that part's dependencies.
function(esslc_install_part part target)
  install(TARGETS ${target} EXPORT esslc-${part} INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
  install(EXPORT esslc-${part} NAMESPACE esslc:: FILE esslc-${part}-targets.cmake
    DESTINATION ${config_folder})
endfunction()

# Installs NAME.pc. STATIC_REQUIRES and STATIC_LIBS are what only a static build needs.
function(esslc_install_pc name)
  cmake_parse_arguments(PARSE_ARGV 1 pc ""
    "LIBRARY;DESCRIPTION;REQUIRES" "STATIC_REQUIRES;STATIC_LIBS")
  if(NOT BUILD_SHARED_LIBS)
    list(APPEND pc_STATIC_LIBS ${cxx_runtime})
    list(TRANSFORM pc_STATIC_LIBS PREPEND -l REGEX "^[^/-]")
    string(JOIN " " pc_REQUIRES ${pc_REQUIRES} ${pc_STATIC_REQUIRES})
    string(JOIN " " pc_LIBRARY ${pc_LIBRARY} ${pc_STATIC_LIBS})
  endif()
  file(RELATIVE_PATH pc_INCLUDE
    "${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
  configure_file(esslc.pc.in ${name}.pc @ONLY)
  install(FILES "${CMAKE_CURRENT_BINARY_DIR}/${name}.pc"
    DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endfunction()

foreach(part IN LISTS libraries)
  esslc_install_part(${part} esslc_${part})
endforeach()
install(DIRECTORY ../../include/ ../../../builtins/draw/include/ TYPE INCLUDE)
install(FILES "${PROJECT_SOURCE_DIR}/LICENSE" TYPE DOC)
install(DIRECTORY "${PROJECT_SOURCE_DIR}/docs/" TYPE DOC)

esslc_install_pc(esslc LIBRARY esslc_translator STATIC_REQUIRES fmt
  DESCRIPTION "${PROJECT_DESCRIPTION}")
esslc_install_pc(esslc-draw LIBRARY esslc_draw
  DESCRIPTION "WEBGL_multi_draw and ANGLE_instanced_arrays on any OpenGL")
if(ESSLC_BUILD_BRIDGE)
  esslc_install_pc(esslc-bridge LIBRARY esslc_bridge REQUIRES esslc STATIC_REQUIRES spirv
    STATIC_LIBS glslang-default-resource-limits
                spirv-cross-hlsl spirv-cross-msl spirv-cross-glsl spirv-cross-core
    DESCRIPTION "HLSL, MSL and other GLSL versions for esslc")
endif()

if(ESSLC_BUILD_CLI)
  esslc_install_part(command esslc)
  install(FILES ../cli/esslc.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
  if(BUILD_SHARED_LIBS)
    file(RELATIVE_PATH to_libraries "${CMAKE_INSTALL_FULL_BINDIR}" "${CMAKE_INSTALL_FULL_LIBDIR}")
    set_property(TARGET esslc APPEND PROPERTY INSTALL_RPATH "$ORIGIN/${to_libraries}")
  endif()
endif()
if(BUILD_SHARED_LIBS AND ESSLC_BUILD_BRIDGE)
  set_property(TARGET esslc_bridge APPEND PROPERTY INSTALL_RPATH "$ORIGIN")
endif()

configure_file(esslc-config.cmake.in esslc-config.cmake @ONLY)
# A cross build may use the host's package for its command, whatever the size of a pointer.
write_basic_package_version_file(esslc-config-version.cmake
  COMPATIBILITY SameMajorVersion ARCH_INDEPENDENT)
install(FILES esslc-shaders.cmake esslc-sources.cmake
              "${CMAKE_CURRENT_BINARY_DIR}/esslc-config.cmake"
              "${CMAKE_CURRENT_BINARY_DIR}/esslc-config-version.cmake"
  DESTINATION ${config_folder})
