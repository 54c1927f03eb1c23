find_package(Threads REQUIRED)

esslc_test_executable(esslc_capi_test SOURCES calls_test.cpp options_test.cpp reflection_test.cpp
  LIBRARIES esslc::bridge)
target_compile_definitions(esslc_capi_test PRIVATE
  SHADER_FOLDER="${PROJECT_SOURCE_DIR}/examples/build-step/shaders")
add_test(NAME capi COMMAND esslc_capi_test)

# Apart, since it replaces operator new.
esslc_test_executable(esslc_capi_memory_test SOURCES memory_test.cpp LIBRARIES esslc::translator)
add_test(NAME capi.memory COMMAND esslc_capi_memory_test)
set_tests_properties(capi capi.memory PROPERTIES LABELS capi TIMEOUT 900)

esslc_test_executable(esslc_threads_test SOURCES threads_test.cpp
  LIBRARIES esslc::bridge Threads::Threads)
add_test(NAME capi.threads COMMAND esslc_threads_test)
set_tests_properties(capi.threads PROPERTIES LABELS "capi;threads" TIMEOUT 900)
