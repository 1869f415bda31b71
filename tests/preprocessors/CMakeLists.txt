lawsmith_add_tests(preprocessors)
if(TARGET select_features)
  target_compile_definitions(test_preprocessors PRIVATE LAWSMITH_HAS_XGBOOST)
endif()

lawsmith_add_plugin(example_ratio ${PROJECT_SOURCE_DIR}/examples/science/ratio.cpp)
set_target_properties(example_ratio PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
add_dependencies(test_preprocessors example_ratio)
