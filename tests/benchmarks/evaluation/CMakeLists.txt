add_executable(time_evaluation time_evaluation.cpp)
set_target_properties(time_evaluation PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
target_link_libraries(time_evaluation PRIVATE test_support)

add_custom_target(benchmark_evaluation
  COMMAND python3 ${CMAKE_CURRENT_SOURCE_DIR}/beside_operon.py $<TARGET_FILE:time_evaluation>
  DEPENDS time_evaluation
  USES_TERMINAL)

add_executable(time_definitions time_definitions.cpp)
set_target_properties(time_definitions PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
target_link_libraries(time_definitions PRIVATE test_support)
add_custom_target(benchmark_definitions COMMAND time_definitions USES_TERMINAL)
