lawsmith_add_tests(define)

lawsmith_add_plugin(test_define_failing libraries/failing.cpp)
lawsmith_add_plugin(test_define_elu)
lawsmith_add_vector_sources(test_define_elu ${PROJECT_SOURCE_DIR}/examples/plugins/elu/elu.cpp)
foreach(name IN ITEMS failing elu)
  target_compile_options(test_define_${name} PRIVATE -O0)
  set_target_properties(test_define_${name} PROPERTIES
    OUTPUT_NAME ${name} LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  add_dependencies(test_define test_define_${name})
endforeach()
