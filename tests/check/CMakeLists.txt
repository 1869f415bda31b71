lawsmith_add_tests(check)

# Builds the plugin FOLDER/NAME.so for the test to check.
function(add_checked_plugin folder name)
  lawsmith_add_plugin(${folder}_${name} ${ARGN})
  target_compile_options(${folder}_${name} PRIVATE -O0)
  set_target_properties(${folder}_${name} PROPERTIES OUTPUT_NAME ${name} LIBRARY_OUTPUT_DIRECTORY ${folder})
  add_dependencies(test_check ${folder}_${name})
endfunction()

foreach(name operators losses fitters)
  add_checked_plugin(planted ${name} planted/${name}.cpp)
endforeach()

set(guide ${PROJECT_SOURCE_DIR}/examples/guide)
foreach(name traced plain facts loss parameters complexity)
  add_checked_plugin(guide ${name} ${guide}/${name}.cpp)
endforeach()
add_checked_plugin(guide kernels)
lawsmith_add_vector_sources(guide_kernels ${guide}/kernels.cpp)

# tests/install builds the templates outside the tree. These targets show them to the linter.
foreach(kind operator loss complexity fitter)
  lawsmith_add_plugin(template_${kind} ${PROJECT_SOURCE_DIR}/sdk/templates/${kind}/plugin.cpp)
  set_target_properties(template_${kind} PROPERTIES EXCLUDE_FROM_ALL ON)
endforeach()
