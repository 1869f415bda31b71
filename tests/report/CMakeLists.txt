add_test(NAME report COMMAND python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/report_test.py)
set_tests_properties(report PROPERTIES ENVIRONMENT LAWSMITH=$<TARGET_FILE:lawsmith>)
