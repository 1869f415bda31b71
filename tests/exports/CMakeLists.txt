# The system's Python comes first, since that is where its packages put NumPy, SciPy and SymPy.
find_program(LAWSMITH_EXPORT_PYTHON python3 HINTS /usr/bin REQUIRED)

lawsmith_add_plugin(test_exports_plugin plugin.cpp)
target_compile_options(test_exports_plugin PRIVATE -O0)
set_target_properties(test_exports_plugin PROPERTIES
  OUTPUT_NAME plugin LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

foreach(part IN ITEMS command c numpy sympy)
  add_test(NAME exports_${part} COMMAND ${LAWSMITH_EXPORT_PYTHON} -B
           ${CMAKE_CURRENT_SOURCE_DIR}/check.py ${PROJECT_BINARY_DIR} ${part})
endforeach()
