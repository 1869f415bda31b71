# find_package(Lawsmith) gives the target Lawsmith::sdk and the function lawsmith_add_plugin.
include(${CMAKE_CURRENT_LIST_DIR}/LawsmithTargets.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/LawsmithPlugin.cmake)
