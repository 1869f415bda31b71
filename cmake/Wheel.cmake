# What a wheel holds beyond the installed prefix. It comes after every other install rule.

if(TARGET udunits)
  find_path(LAWSMITH_UDUNITS_DATABASE udunits2.xml
            PATH_SUFFIXES share/udunits share/xml/udunits REQUIRED)
  install(DIRECTORY ${LAWSMITH_UDUNITS_DATABASE}/ DESTINATION share/udunits
          FILES_MATCHING PATTERN *.xml)
endif()

# Where the package lies below the top of an environment.
set(package_pattern lib*/python${Python_VERSION_MAJOR}.${Python_VERSION_MINOR}*/*-packages/lawsmith)
configure_file(${CMAKE_CURRENT_LIST_DIR}/launcher.sh.in launcher/lawsmith @ONLY)
install(PROGRAMS ${PROJECT_BINARY_DIR}/launcher/lawsmith DESTINATION ${SKBUILD_SCRIPTS_DIR})

# CMake looks beside each folder on PATH, which leads it here in an active environment.
configure_file(${CMAKE_CURRENT_LIST_DIR}/Signpost.cmake.in signpost/LawsmithConfig.cmake @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/signpost/LawsmithConfig.cmake
              ${PROJECT_BINARY_DIR}/lib/cmake/Lawsmith/LawsmithConfigVersion.cmake
        DESTINATION ${SKBUILD_DATA_DIR}/share/cmake/Lawsmith)

# The packages that hold these files are compiled in, so their notices go along too.
set(compiled_in ${Boost_CONFIG} ${Eigen3_CONFIG} ${FastFloat_CONFIG} ${nlohmann_json_CONFIG})
find_program(patchelf patchelf REQUIRED NO_CACHE)
install(CODE "
  set(compiled_in [==[${compiled_in}]==])
  execute_process(COMMAND_ERROR_IS_FATAL ANY COMMAND
    [==[${Python_EXECUTABLE}]==] -B [==[${CMAKE_CURRENT_LIST_DIR}/carry_libraries.py]==]
    \"\${CMAKE_INSTALL_PREFIX}\" [==[${patchelf}]==] \${compiled_in})")
