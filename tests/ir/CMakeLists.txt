esslc_test_executable(esslc_ir_test SOURCES uses_test.cpp verify_test.cpp LIBRARIES esslc_core)
add_test(NAME ir COMMAND esslc_ir_test)
set_tests_properties(ir PROPERTIES LABELS unit ENVIRONMENT ESSLC_VERIFY_IR=1)
