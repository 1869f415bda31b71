add_test(NAME manual COMMAND python3 -B -m unittest discover -s ${CMAKE_CURRENT_SOURCE_DIR} -p *_test.py)
set_tests_properties(manual PROPERTIES ENVIRONMENT LAWSMITH=$<TARGET_FILE:lawsmith>)
