lawsmith_add_tests(objectives)

foreach(source IN ITEMS ${PROJECT_SOURCE_DIR}/examples/plugins/anchored/anchored.cpp
                        ${PROJECT_SOURCE_DIR}/examples/plugins/strings/strings.cpp
                        libraries/own_rows.cpp)
  cmake_path(GET source STEM name)
  lawsmith_add_plugin(test_objectives_${name} ${source})
  set_target_properties(test_objectives_${name} PROPERTIES
    OUTPUT_NAME ${name} LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/libraries)
  add_dependencies(test_objectives test_objectives_${name})
endforeach()
