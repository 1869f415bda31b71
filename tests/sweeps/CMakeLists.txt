lawsmith_add_tests(sweeps)
target_compile_definitions(test_sweeps PRIVATE LAWSMITH_SWEEP_TESTS="${CMAKE_CURRENT_SOURCE_DIR}")

# The example's fourth fitter is the one that `lawsmith new fitter climb` writes.
set(NAME climb)
configure_file(${PROJECT_SOURCE_DIR}/sdk/templates/fitter/plugin.cpp climb.cpp @ONLY)
lawsmith_add_plugin(sweep_climb ${CMAKE_CURRENT_BINARY_DIR}/climb.cpp)
lawsmith_add_plugin(sweep_mishap libraries/mishap.cpp)
foreach(library sweep_climb sweep_mishap)
  target_compile_options(${library} PRIVATE -O0)
  set_target_properties(${library} PROPERTIES
    LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/host/libraries)
  add_dependencies(test_sweeps ${library})
endforeach()
