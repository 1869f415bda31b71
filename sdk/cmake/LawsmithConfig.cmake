# find_package(Lawsmith) gives the library Lawsmith::sdk, the program Lawsmith::lawsmith, and the
# functions of LawsmithPlugin.cmake.
include(${CMAKE_CURRENT_LIST_DIR}/LawsmithTargets.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/LawsmithPlugin.cmake)
