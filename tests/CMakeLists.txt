find_package(doctest REQUIRED)

add_library(esslc_test_main STATIC support/main.cpp)
target_link_libraries(esslc_test_main PUBLIC doctest::doctest)
target_compile_definitions(esslc_test_main PUBLIC DOCTEST_CONFIG_SUPER_FAST_ASSERTS
  ESSLC_HAS_BRIDGE=$<BOOL:${ESSLC_BUILD_BRIDGE}>)
target_include_directories(esslc_test_main PUBLIC "${PROJECT_SOURCE_DIR}")

# A doctest executable. The caller registers it with add_test, once for each driver if need be.
function(esslc_test_executable name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES")
  add_executable(${name} ${arg_SOURCES})
  target_link_libraries(${name} PRIVATE esslc_test_main ${arg_LIBRARIES})
  esslc_unity_build(${name})
endfunction()

set(folders unit ir preprocess link cli)
if(ESSLC_BUILD_TESTS)
  list(PREPEND folders support)
  list(APPEND folders diagnostics snapshot property gpu vulkan draw browser bridge capi package bench
                      fuzz)
endif()
foreach(folder IN LISTS folders)
  add_subdirectory(${folder})
endforeach()
