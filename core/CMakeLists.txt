file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/(cli|python/binding)/[^/]*$")
add_library(lawsmith_core STATIC ${sources})
set_target_properties(lawsmith_core PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_include_directories(lawsmith_core PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(lawsmith_core PRIVATE
  LAWSMITH_VERSION="${PROJECT_VERSION}"
  LAWSMITH_PLUGIN_DIR="${LAWSMITH_PLUGIN_DIR}"
  LAWSMITH_CONFIG_DIR="${LAWSMITH_CONFIG_DIR}")
target_link_libraries(lawsmith_core
  PUBLIC Lawsmith::sdk fmt::fmt
  PRIVATE Boost::headers FastFloat::fast_float nlohmann_json::nlohmann_json Threads::Threads
          ${YAML_CPP_LIBRARIES} ${CMAKE_DL_LIBS})
add_subdirectory(report/assets)

file(GLOB cli_sources CONFIGURE_DEPENDS cli/*.cpp)
add_executable(lawsmith ${cli_sources})
set_target_properties(lawsmith PROPERTIES BUILD_RPATH_USE_ORIGIN ON INSTALL_RPATH "$ORIGIN/../lib")
target_compile_definitions(lawsmith PRIVATE LAWSMITH_TEMPLATE_DIR="${LAWSMITH_TEMPLATE_DIR}")
target_link_libraries(lawsmith PRIVATE lawsmith_core Boost::program_options)
install(TARGETS lawsmith EXPORT LawsmithTargets RUNTIME DESTINATION bin)

lawsmith_share(${PROJECT_SOURCE_DIR}/configs ${LAWSMITH_CONFIG_DIR})
# The experiments to start from name these by relative paths.
cmake_path(GET LAWSMITH_CONFIG_DIR PARENT_PATH shared_dir)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/examples/tables DESTINATION ${shared_dir}/examples)

if(LAWSMITH_PYTHON)
  add_subdirectory(python)
endif()
