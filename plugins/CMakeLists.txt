# Builds the sources of the calling folder as a plugin, and puts it where the host looks.
function(lawsmith_bundle_plugin name)
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  lawsmith_add_plugin(${name} ${sources})
  set_target_properties(${name} PROPERTIES
    LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/${LAWSMITH_PLUGIN_DIR}
    INSTALL_RPATH "$ORIGIN/../..")
  install(TARGETS ${name} LIBRARY DESTINATION ${LAWSMITH_PLUGIN_DIR})
  add_dependencies(lawsmith_plugins ${name})
endfunction()

add_custom_target(lawsmith_plugins)
file(GLOB lists CONFIGURE_DEPENDS */CMakeLists.txt */*/CMakeLists.txt)
foreach(list IN LISTS lists)
  cmake_path(GET list PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()
