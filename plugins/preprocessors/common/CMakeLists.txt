# What the bundled preprocessors share.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(preprocessing STATIC ${sources})
set_target_properties(preprocessing PROPERTIES
  POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden)
target_include_directories(preprocessing PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(preprocessing PUBLIC Lawsmith::sdk fmt::fmt)
