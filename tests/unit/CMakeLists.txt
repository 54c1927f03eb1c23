find_package(fmt REQUIRED)
find_package(Threads REQUIRED)

esslc_test_executable(esslc_front_end_test
  SOURCES bundle_property_test.cpp bundle_test.cpp choices_test.cpp compiler_test.cpp
          folding_test.cpp robustness_test.cpp shared_start_test.cpp verdicts_test.cpp
  LIBRARIES esslc::translator fmt::fmt Threads::Threads)
add_test(NAME front-end COMMAND esslc_front_end_test)
set_tests_properties(front-end PROPERTIES LABELS unit TIMEOUT 900)
