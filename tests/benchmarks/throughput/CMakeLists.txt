add_executable(time_search time_search.cpp)
set_target_properties(time_search PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
target_link_libraries(time_search PRIVATE test_support lawsmith_core)

add_custom_target(benchmark_throughput
  COMMAND python3 ${CMAKE_CURRENT_SOURCE_DIR}/throughput.py $<TARGET_FILE:time_search>
  DEPENDS time_search
  USES_TERMINAL)
