file(GLOB support_sources CONFIGURE_DEPENDS support/*.cpp)
add_library(test_support STATIC ${support_sources})
target_include_directories(test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
# Catch2 3 brings its main in a library; support/main.cpp makes that of Catch2 2.
target_link_libraries(test_support PUBLIC Lawsmith::sdk nlohmann_json::nlohmann_json ${CMAKE_DL_LIBS}
  $<IF:$<VERSION_LESS:${Catch2_VERSION},3>,Catch2::Catch2,Catch2::Catch2WithMain>)
target_compile_definitions(test_support PUBLIC
  LAWSMITH_SOURCE_DIR="${PROJECT_SOURCE_DIR}" LAWSMITH_BUILD_DIR="${PROJECT_BINARY_DIR}")
add_dependencies(test_support lawsmith lawsmith_plugins)

# Builds the sources of the calling folder as the Catch2 program test_NAME.
function(lawsmith_add_tests name)
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  add_executable(test_${name} ${sources})
  set_target_properties(test_${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
  # Tests spend their time in the product, so optimising them only slows the build.
  target_compile_options(test_${name} PRIVATE -O0)
  target_link_libraries(test_${name} PRIVATE test_support)
  add_test(NAME ${name} COMMAND test_${name})
endfunction()
target_compile_options(test_support PRIVATE -O0)
# Benchmarks link this library too, and must not be made to pull in Catch2 and its main.
set_source_files_properties(support/main.cpp support/workspace.cpp
  PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

# Stands in for a test that cannot run here, so that CTest lists it as skipped.
function(lawsmith_skip_test name lacking)
  add_test(NAME ${name} COMMAND ${CMAKE_COMMAND} -E echo "Skipped: it needs ${lacking}.")
  set_tests_properties(${name} PROPERTIES SKIP_REGULAR_EXPRESSION Skipped)
endfunction()

file(GLOB lists CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(list IN LISTS lists)
  cmake_path(GET list PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()
