add_executable(time_preprocessor time_preprocessor.cpp)
set_target_properties(time_preprocessor PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
target_link_libraries(time_preprocessor PRIVATE test_support)
target_compile_options(time_preprocessor PRIVATE -O0)  # The time is all in the plugin.
