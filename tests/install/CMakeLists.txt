# One plugin is built by the compiler that did not build the host.
set(other_compiler g++)
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  set(other_compiler clang++)
endif()
find_program(LAWSMITH_OTHER_COMPILER ${other_compiler})
if(NOT LAWSMITH_OTHER_COMPILER)
  lawsmith_skip_test(install_with_two_compilers ${other_compiler})
  set(other_compiler ${CMAKE_CXX_COMPILER})
endif()
add_test(NAME install COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/moved_prefix.sh
         ${CMAKE_COMMAND} ${PROJECT_BINARY_DIR} ${PROJECT_SOURCE_DIR}/examples
         ${CMAKE_CTEST_COMMAND} ${other_compiler})
set_tests_properties(install PROPERTIES
  ENVIRONMENT "CXX=${CMAKE_CXX_COMPILER};CMAKE_GENERATOR=${CMAKE_GENERATOR}")

# The test builds the example outside the tree. This target only shows it to clang-tidy and editors.
lawsmith_add_plugin(softsign ${PROJECT_SOURCE_DIR}/examples/plugins/softsign/softsign.cpp)
set_target_properties(softsign PROPERTIES EXCLUDE_FROM_ALL ON)
