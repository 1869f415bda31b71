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

# lawsmith_add_vector_sources(PLUGIN SOURCE...) compiles sources that include
# lawsmith/vector_operator.hpp once for each instruction set. Call it once for a plugin, after its
# other sources are added. It needs SLEEF (Debian's libsleef-dev).
function(lawsmith_add_vector_sources plugin)
  find_path(LAWSMITH_SLEEF_INCLUDE_DIR sleef.h REQUIRED)
  find_library(LAWSMITH_SLEEF_LIBRARY sleef REQUIRED)
  target_include_directories(${plugin} SYSTEM PRIVATE ${LAWSMITH_SLEEF_INCLUDE_DIR})
  target_link_libraries(${plugin} PRIVATE ${LAWSMITH_SLEEF_LIBRARY})

  # Narrowest first: of an inline function that several objects hold, such as std::string's, the
  # linker keeps the first copy, which every caller's CPU can then run.
  set(sets baseline)
  if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
    list(APPEND sets avx2 avx512)
  endif()
  set(baseline_options -DLAWSMITH_VECTOR_BYTES=16)
  set(avx2_options -DLAWSMITH_VECTOR_BYTES=32 -mavx2 -mfma)
  set(avx512_options -DLAWSMITH_VECTOR_BYTES=64 -mfma -mavx512f -mavx512dq -mavx512bw -mavx512vl)
  foreach(set IN LISTS sets)
    foreach(source IN LISTS ARGN)
      cmake_path(ABSOLUTE_PATH source)
      cmake_path(GET source FILENAME name)
      set(version ${CMAKE_CURRENT_BINARY_DIR}/${plugin}_${set}/${name})
      file(CONFIGURE OUTPUT ${version} CONTENT "#include \"${source}\"  // NOLINT\n")
      set_source_files_properties(${version} PROPERTIES
        COMPILE_OPTIONS "-DLAWSMITH_TARGET=${set};${${set}_options};-ffp-contract=off")
      target_sources(${plugin} PRIVATE ${version})
    endforeach()
  endforeach()
endfunction()
