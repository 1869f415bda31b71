#pragma once

#include "code.hpp"

namespace lawsmith::exporters {

/// A Python library of arrays.
struct ArrayLibrary {
  Notation notation;
  std::string module;     ///< What the code calls it.
  std::string imports;    ///< The lines that it starts with.
  std::string as_array;   ///< Makes `x` an array in double precision.
  std::string broadcast;  ///< The function that gives arrays one shape.
};

ArrayLibrary numpy_library(bool is_complex);
ArrayLibrary torch_library();
ArrayLibrary jax_library();

}  // namespace lawsmith::exporters
