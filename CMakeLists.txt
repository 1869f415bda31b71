cmake_minimum_required(VERSION 3.22)
project(Lawsmith VERSION 0.1.0 DESCRIPTION "Symbolic regression: from a table to a formula" LANGUAGES NONE)

option(LAWSMITH_TESTS "Build the tests and benchmarks" OFF)
option(LAWSMITH_PYTHON "Build the Python package" OFF)
option(LAWSMITH_COMPLETE "Fail, rather than leave out units or select_features" OFF)
option(LAWSMITH_WERROR "Treat warnings as errors" OFF)
set(LAWSMITH_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers
                    $<$<BOOL:${LAWSMITH_WERROR}>:-Werror>)
if(LAWSMITH_SANITIZE)
  add_compile_options(-fsanitize=${LAWSMITH_SANITIZE} -fno-sanitize-recover=all)
  add_link_options(-fsanitize=${LAWSMITH_SANITIZE})
endif()

# The build folder is laid out like an installed prefix, so the host finds its parts one way.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
# Once installed, a library is found beside the SDK, or else where the build found it.
set(CMAKE_INSTALL_RPATH $ORIGIN)
set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON)
set(LAWSMITH_PLUGIN_DIR lib/lawsmith/plugins)
set(LAWSMITH_CONFIG_DIR share/lawsmith/configs)
set(LAWSMITH_TEMPLATE_DIR share/lawsmith/templates)

# Puts all that is below FOLDER at DESTINATION, both in the build folder and in the prefix.
function(lawsmith_share folder destination)
  file(GLOB_RECURSE files CONFIGURE_DEPENDS RELATIVE ${folder} ${folder}/*)
  foreach(file IN LISTS files)
    configure_file(${folder}/${file} ${PROJECT_BINARY_DIR}/${destination}/${file} COPYONLY)
  endforeach()
  install(DIRECTORY ${folder}/ DESTINATION ${destination})
endfunction()

include(cmake/Dependencies.cmake)

add_subdirectory(sdk)
add_subdirectory(core)
add_subdirectory(plugins)
if(LAWSMITH_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()

if(SKBUILD)
  include(cmake/Wheel.cmake)
else()
  include(cmake/Debian.cmake)
endif()
