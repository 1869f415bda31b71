file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.cpp)
add_library(lawsmith_sdk SHARED ${sources})
add_library(Lawsmith::sdk ALIAS lawsmith_sdk)
set_target_properties(lawsmith_sdk PROPERTIES OUTPUT_NAME lawsmith EXPORT_NAME sdk SOVERSION 1)
target_compile_features(lawsmith_sdk PUBLIC cxx_std_20)
target_compile_options(lawsmith_sdk PRIVATE -fno-semantic-interposition -fno-math-errno)
target_include_directories(lawsmith_sdk
  PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:include>
  PRIVATE src)
target_link_libraries(lawsmith_sdk PRIVATE Eigen3::Eigen fmt::fmt)

include(cmake/LawsmithPlugin.cmake)

include(CMakePackageConfigHelpers)
set(package_dir lib/cmake/Lawsmith)
install(TARGETS lawsmith_sdk EXPORT LawsmithTargets LIBRARY DESTINATION lib)
install(DIRECTORY include/ DESTINATION include)
install(EXPORT LawsmithTargets NAMESPACE Lawsmith:: DESTINATION ${package_dir})
export(EXPORT LawsmithTargets NAMESPACE Lawsmith::
       FILE ${PROJECT_BINARY_DIR}/${package_dir}/LawsmithTargets.cmake)
set(version_file ${PROJECT_BINARY_DIR}/${package_dir}/LawsmithConfigVersion.cmake)
write_basic_package_version_file(${version_file} COMPATIBILITY SameMinorVersion)
install(FILES ${version_file} DESTINATION ${package_dir})
lawsmith_share(${CMAKE_CURRENT_SOURCE_DIR}/cmake ${package_dir})
lawsmith_share(${CMAKE_CURRENT_SOURCE_DIR}/templates ${LAWSMITH_TEMPLATE_DIR})
