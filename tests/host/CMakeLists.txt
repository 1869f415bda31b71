lawsmith_add_tests(host)

# Libraries for the program to load, most of them broken on purpose.
file(GLOB libraries CONFIGURE_DEPENDS libraries/*.cpp)
foreach(source IN LISTS libraries)
  cmake_path(GET source STEM name)
  lawsmith_add_plugin(test_host_${name} ${source})
  target_compile_options(test_host_${name} PRIVATE -O0)
  set_target_properties(test_host_${name} PROPERTIES
    OUTPUT_NAME ${name} LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/libraries)
  add_dependencies(test_host test_host_${name})
endforeach()
