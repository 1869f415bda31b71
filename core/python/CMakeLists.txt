# The package's folder is the prefix. In a build folder, links make it look like one.
set(package ${PROJECT_BINARY_DIR}/python/lawsmith)
file(MAKE_DIRECTORY ${package})
foreach(folder bin lib share)
  file(CREATE_LINK ../../${folder} ${package}/${folder} SYMBOLIC)
endforeach()
file(GLOB modules CONFIGURE_DEPENDS lawsmith/*.py lawsmith/*.pyi lawsmith/py.typed)
foreach(module IN LISTS modules)
  cmake_path(GET module FILENAME name)
  file(CREATE_LINK ${module} ${package}/${name} SYMBOLIC)
endforeach()
install(FILES ${modules} DESTINATION .)

file(GLOB binding CONFIGURE_DEPENDS binding/*.cpp)
pybind11_add_module(lawsmith_python NO_EXTRAS ${binding})
set_target_properties(lawsmith_python PROPERTIES
  OUTPUT_NAME _core LIBRARY_OUTPUT_DIRECTORY ${package} INSTALL_RPATH "$ORIGIN/lib")
# It only converts arguments, and optimising its templates doubles the time to compile them.
set_source_files_properties(binding/module.cpp PROPERTIES COMPILE_OPTIONS -O1)
target_link_libraries(lawsmith_python PRIVATE lawsmith_core)
install(TARGETS lawsmith_python LIBRARY DESTINATION .)
