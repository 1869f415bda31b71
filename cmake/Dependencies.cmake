# Finds all that the build needs, so that one error can name every package that is missing.

# Notes the Debian and the conda-forge package as missing unless the condition after them holds.
macro(lawsmith_need debian conda)
  if(NOT (${ARGN}))
    list(APPEND missing_debian ${debian})
    list(APPEND missing_conda ${conda})
  endif()
endmacro()

# pip sets CXX to the compiler that built Python, whether or not that is installed.
separate_arguments(compilers UNIX_COMMAND "$ENV{CXX}")
if(NOT compilers)
  set(compilers c++ g++ clang++)
endif()
find_program(any_compiler NAMES ${compilers} NO_CACHE)
lawsmith_need(g++ cxx-compiler any_compiler OR CMAKE_CXX_COMPILER)
if(NOT missing_debian)
  enable_language(CXX)
  find_package(Threads REQUIRED)
endif()

# A conda compiler takes the headers and libraries of its environment, and never the system's.
if(DEFINED ENV{CONDA_PREFIX} AND CMAKE_CXX_COMPILER_LOADED)
  string(FIND ${CMAKE_CXX_COMPILER} "$ENV{CONDA_PREFIX}/" place)
  if(place EQUAL 0)
    list(APPEND CMAKE_PREFIX_PATH $ENV{CONDA_PREFIX})
    list(APPEND CMAKE_IGNORE_PATH /usr/include /usr/local/include)
  endif()
endif()

# The static library, which conda-forge lacks, is one shared library fewer to find at each start.
find_package(Boost 1.74 CONFIG QUIET)
if(EXISTS ${Boost_DIR}/../../libboost_program_options.a)
  set(Boost_USE_STATIC_LIBS ON)
endif()
find_package(Boost 1.74 CONFIG QUIET COMPONENTS program_options)
lawsmith_need(libboost-program-options-dev libboost-devel Boost_FOUND)
find_package(Eigen3 CONFIG QUIET)
lawsmith_need(libeigen3-dev eigen Eigen3_FOUND)
find_package(FastFloat QUIET)
lawsmith_need(libfast-float-dev fast_float FastFloat_FOUND)
find_package(fmt QUIET)
lawsmith_need(libfmt-dev fmt fmt_FOUND)
find_package(nlohmann_json QUIET)
lawsmith_need(nlohmann-json3-dev nlohmann_json nlohmann_json_FOUND)
find_package(yaml-cpp QUIET)
lawsmith_need(libyaml-cpp-dev yaml-cpp yaml-cpp_FOUND)
find_path(LAWSMITH_SLEEF_INCLUDE_DIR sleef.h)
lawsmith_need(libsleef-dev sleef LAWSMITH_SLEEF_INCLUDE_DIR)

find_path(LAWSMITH_UDUNITS_INCLUDE_DIR udunits2.h PATH_SUFFIXES udunits2)
find_library(LAWSMITH_UDUNITS_LIBRARY udunits2)
# XGBoost's own CMake package fails on Debian unless its command-line program is installed too.
find_path(XGBOOST_INCLUDE_DIR xgboost/c_api.h)
find_library(XGBOOST_LIBRARY xgboost)
if(LAWSMITH_COMPLETE)
  lawsmith_need(libudunits2-dev udunits2 LAWSMITH_UDUNITS_INCLUDE_DIR AND LAWSMITH_UDUNITS_LIBRARY)
  lawsmith_need(libxgboost-dev libxgboost XGBOOST_INCLUDE_DIR AND XGBOOST_LIBRARY)
endif()

if(LAWSMITH_PYTHON)
  find_package(Python 3.10 QUIET COMPONENTS Interpreter Development.Module)
  lawsmith_need(python3-dev python Python_FOUND)
  # pybind11's package fails, however quiet, without Python's headers or a compiler.
  if(Python_FOUND AND CMAKE_CXX_COMPILER_LOADED)
    find_package(pybind11 2.10 CONFIG QUIET)
  endif()
  if(NOT (SKBUILD AND missing_debian))  # pip brings it.
    lawsmith_need(pybind11-dev pybind11 pybind11_FOUND)
  endif()
endif()

if(LAWSMITH_TESTS)
  find_package(Catch2 QUIET)
  lawsmith_need(catch2 catch2 Catch2_FOUND)
endif()

if(missing_debian)
  list(JOIN missing_debian " " missing_debian)
  list(JOIN missing_conda " " missing_conda)
  message(FATAL_ERROR "Lawsmith needs packages that were not found. Install them, and try again.\n"
    "  Debian or Ubuntu:  apt-get install ${missing_debian}\n"
    "  conda-forge:       conda install --channel conda-forge ${missing_conda}\n")
endif()

# From 12.2 on, fmt/core.h declares fmt::format only when asked to.
if(fmt_VERSION VERSION_GREATER_EQUAL 12.2)
  target_compile_definitions(fmt::fmt INTERFACE FMT_DEPRECATED_HEAVY_CORE)
endif()
