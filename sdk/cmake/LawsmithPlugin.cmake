# lawsmith_add_plugin(NAME SOURCE...) builds the plugin library NAME.so.
function(lawsmith_add_plugin name)
  add_library(${name} MODULE ${ARGN})
  target_link_libraries(${name} PRIVATE Lawsmith::sdk)
  # These let loops over rows vectorise. Unlike -ffast-math, they change no result.
  target_compile_options(${name} PRIVATE -fno-math-errno -fno-trapping-math)
  # With no build type CMake would not optimise, and every search would pay for it.
  target_compile_options(${name} PRIVATE $<$<CONFIG:>:-O3>)
  set_target_properties(${name} PROPERTIES
    PREFIX "" CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
endfunction()
