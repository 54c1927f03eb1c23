find_package(PkgConfig REQUIRED)
pkg_check_modules(epoxy REQUIRED IMPORTED_TARGET GLOBAL epoxy)

add_library(esslc_test_gl STATIC gl_context.cpp gl_objects.cpp)
target_include_directories(esslc_test_gl PUBLIC "${PROJECT_SOURCE_DIR}")
target_compile_definitions(esslc_test_gl PUBLIC EGL_NO_X11)
target_link_libraries(esslc_test_gl PUBLIC PkgConfig::epoxy)

# Registers the test TARGET.DRIVER.GL, in which test_context() has exactly that driver and version.
#
#   esslc_add_gpu_test(TARGET DRIVER llvmpipe|softpipe|zink GL gl2.1|gl3.3|gl4.5|es2.0|es3.0|...
#                      [SUFFIX word] [LABEL gpu] [ARGS ...] [ENVIRONMENT NAME=VALUE ...]
#                      [FEATURES word ...])
#
# For each of FEATURES, the doctest cases whose names end in "(needs word)" become the test
# TARGET.DRIVER.GL.needs-word, which ctest shows as skipped where the driver lacks it. See skip.h.
function(esslc_add_gpu_test target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "DRIVER;GL;SUFFIX;LABEL" "ARGS;ENVIRONMENT;FEATURES")
  if(NOT arg_LABEL)
    set(arg_LABEL gpu)
  endif()
  string(JOIN . name ${target} ${arg_DRIVER} ${arg_GL} ${arg_SUFFIX})
  string(SUBSTRING ${arg_GL} 2 -1 version)

  # Mesa's shader cache reports shaders as compiled that an older context would reject.
  set(environment ESSLC_TEST_DRIVER=${arg_DRIVER} ESSLC_TEST_GL=${arg_GL} LIBGL_ALWAYS_SOFTWARE=1
                  GALLIUM_DRIVER=${arg_DRIVER} MESA_SHADER_CACHE_DISABLE=true ${arg_ENVIRONMENT})
  if(arg_GL MATCHES "^es")
    list(APPEND environment MESA_GLES_VERSION_OVERRIDE=${version})
  elseif(version STREQUAL "2.1")
    list(APPEND environment MESA_GL_VERSION_OVERRIDE=2.1 MESA_GLSL_VERSION_OVERRIDE=120)
  elseif(version VERSION_GREATER_EQUAL 3.3)
    string(REPLACE "." "" glsl "${version}0")
    list(APPEND environment MESA_GL_VERSION_OVERRIDE=${version} MESA_GLSL_VERSION_OVERRIDE=${glsl})
  else()
    list(APPEND environment MESA_GL_VERSION_OVERRIDE=${version})
  endif()

  set(tests ${name})
  set(filters "")
  foreach(feature IN LISTS arg_FEATURES)
    set(filter "*(needs ${feature})")
    add_test(NAME ${name}.needs-${feature} COMMAND ${target} ${arg_ARGS} "--test-case=${filter}")
    list(APPEND tests ${name}.needs-${feature})
    list(APPEND filters "${filter}")
  endforeach()
  if(filters)
    list(JOIN filters , filters)
    list(APPEND arg_ARGS "--test-case-exclude=${filters}")
  endif()
  add_test(NAME ${name} COMMAND ${target} ${arg_ARGS})
  # doctest passes a run whose filter matches no case.
  set_tests_properties(${tests} PROPERTIES
    LABELS ${arg_LABEL} ENVIRONMENT "${environment}" SKIP_RETURN_CODE 77 TIMEOUT 900
    FAIL_REGULAR_EXPRESSION "test cases: +0 ")
endfunction()
