# Builds the sources of the calling folder as a plugin, and puts it where the host looks.
# With `ON_DEMAND KIND`, it is loaded only when the component NAME of that kind is asked for.
function(lawsmith_bundle_plugin name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" ON_DEMAND "")
  set(folder ${LAWSMITH_PLUGIN_DIR})
  set(to_libraries ../..)
  if(arg_ON_DEMAND)
    set(folder ${folder}/on_demand/${arg_ON_DEMAND})
    set(to_libraries ../../../..)
  endif()
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  lawsmith_add_plugin(${name} ${sources})
  set_target_properties(${name} PROPERTIES
    LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/${folder}
    INSTALL_RPATH "$ORIGIN/${to_libraries}")
  install(TARGETS ${name} LIBRARY DESTINATION ${folder})
  add_dependencies(lawsmith_plugins ${name})
endfunction()

add_custom_target(lawsmith_plugins)
file(GLOB lists CONFIGURE_DEPENDS */CMakeLists.txt */*/CMakeLists.txt)
foreach(list IN LISTS lists)
  cmake_path(GET list PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()
