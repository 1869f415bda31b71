#pragma once

#include <cstddef>
#include <utility>

#include "lawsmith/expression.hpp"
#include "lawsmith/kernel.hpp"

namespace lawsmith {
namespace detail {

template <class Family, std::size_t which>
void partial_of(const Operand* arguments, void* result, std::size_t rows, const void* context) {
  Family::partial(which, arguments, result, rows, context);
}

template <class Family, std::size_t... which>
Kernels all_kernels(std::index_sequence<which...> /*arguments*/) {
  return {Family::value, {partial_of<Family, which>...}};
}

}  // namespace detail

/// Kernels whose number of partials is known only at run time. `Family` has the static kernel
/// `value`, and a static `partial` that takes the argument's position and a kernel's parameters.
template <class Family>
Kernels kernels_of(std::size_t partials) {
  Kernels kernels = detail::all_kernels<Family>(std::make_index_sequence<max_arity>());
  kernels.partials.resize(partials);
  return kernels;
}

}  // namespace lawsmith
