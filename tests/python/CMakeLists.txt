if(NOT LAWSMITH_PYTHON)
  lawsmith_skip_test(python -DLAWSMITH_PYTHON=ON)
  return()
endif()

add_library(python_test_plugin MODULE plugin.cpp)
target_link_libraries(python_test_plugin PRIVATE Lawsmith::sdk)
set_target_properties(python_test_plugin PROPERTIES
  PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

add_test(NAME python COMMAND Python::Interpreter -m pytest -q -p no:cacheprovider ${CMAKE_CURRENT_SOURCE_DIR})
set_tests_properties(python PROPERTIES ENVIRONMENT
  "PYTHONPATH=${PROJECT_BINARY_DIR}/python;LAWSMITH_TEST_PLUGIN=$<TARGET_FILE:python_test_plugin>")
