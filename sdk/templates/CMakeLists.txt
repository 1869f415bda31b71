cmake_minimum_required(VERSION 3.22)
project(@NAME@ LANGUAGES CXX)

# It looks in CMAKE_PREFIX_PATH, then in the hint, then beside each `lawsmith` on PATH.
find_package(Lawsmith 0.1 REQUIRED HINTS [==[@PREFIX@]==])
lawsmith_add_plugin(plugin plugin.cpp)
set_target_properties(plugin PROPERTIES OUTPUT_NAME "@NAME@")

# Run these with `ctest --test-dir build`.
enable_testing()
add_test(NAME check COMMAND Lawsmith::lawsmith check $<TARGET_FILE:plugin>)
add_test(NAME experiment COMMAND Lawsmith::lawsmith run ${PROJECT_SOURCE_DIR}/experiment.yaml
                                 --set "plugins=['$<TARGET_FILE:plugin>']")
