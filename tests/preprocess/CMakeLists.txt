find_package(Threads REQUIRED)
esslc_test_executable(esslc_preprocess_test
  SOURCES base_test.cpp directives_test.cpp files_test.cpp fixture.cpp lexer_test.cpp
          limits_test.cpp macros_test.cpp properties_test.cpp
  LIBRARIES esslc_core Threads::Threads)
add_test(NAME preprocess COMMAND esslc_preprocess_test)
set_tests_properties(preprocess PROPERTIES LABELS unit)
