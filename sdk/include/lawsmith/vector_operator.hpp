#pragma once

// Operators whose kernels are written once, as generic functions of packs of rows:
//
//   LAWSMITH_VECTOR_PLUGIN(operators) {
//     operators.add({.name = "gauss", .help = "exp(-x^2)"},
//                   [](auto x) { return exp(-x * x); },
//                   [](auto x, auto f) { return -2 * x * f; });
//   }
//
// The CMake function lawsmith_add_vector_sources compiles such a file once for each instruction
// set. Its global variables must be constexpr, since every version is loaded on every CPU.

#include <array>
#include <cstddef>
#include <utility>

#include "lawsmith/instruction_set.hpp"
#include "lawsmith/operator.hpp"
#include "lawsmith/simd/math.hpp"

namespace lawsmith::simd {
inline namespace LAWSMITH_TARGET {

/// The loop of a kernel: `result` is `function` of the first `count` arguments, a pack at a time.
template <class T, std::size_t count, class Function>
[[gnu::flatten]] void map_rows(const Operand* arguments, void* result, std::size_t rows,
                               Function function) {
  using Raw = typename Pack<T>::Raw;
  constexpr std::size_t packs = vector_alignment / vector_bytes;
  [&]<std::size_t... which>(std::index_sequence<which...>) {
    std::array<const Raw*, count> from = {static_cast<const Raw*>(arguments[which].data)...};
    const std::array<std::size_t, count> step = {(arguments[which].mask & packs)...};
    auto* to = static_cast<Raw*>(result);
    for (const Raw* end = to + rows * sizeof(T) / vector_bytes; to != end; to += packs) {
      for (std::size_t i = 0; i < packs; ++i) {
        to[i] = Pack<T>(function(Pack<T>(from[which][i])...)).raw;
      }
      ((from[which] += step[which]), ...);
    }
  }
  (std::make_index_sequence<count>());
}

template <class T, std::size_t arity, class Value>
void value_kernel(const Operand* arguments, void* result, std::size_t rows,
                  const void* /*context*/) {
  map_rows<T, arity>(arguments, result, rows, Value{});
}

/// In the chain rule's product, zero wins over infinity: sqrt(c*x) does not depend on c at x = 0.
template <class T, std::size_t arity, class Partial>
void partial_kernel(const Operand* arguments, void* result, std::size_t rows,
                    const void* /*context*/) {
  map_rows<T, arity + 2>(arguments, result, rows, [](auto... packs) {
    const std::array all = {packs...};
    const Pack<T> partial = [&]<std::size_t... which>(std::index_sequence<which...>) {
      return Partial{}(all[which]...);
    }
    (std::make_index_sequence<arity + 1>());
    const Pack<T> factor = all.back();
    return select((partial == 0) | (factor == 0), 0, factor * partial);
  });
}

/// A partial derivative that is the same everywhere.
template <int value>
inline constexpr auto slope = [](auto... /*arguments*/) { return value; };

/// Fills in the arity and the kernels of `record`. `Value` takes the arguments. There is one of
/// the `Partials` for each argument; it takes the arguments and then the operator's value.
template <class Value, class... Partials>
Operator with_kernels(Operator record, Value /*value*/, Partials... /*partials*/) {
  constexpr std::size_t arity = sizeof...(Partials);
  record.arity = arity;
  record.precise = {value_kernel<double, arity, Value>,
                    {partial_kernel<double, arity, Partials>...}};
  record.single = {value_kernel<float, arity, Value>, {partial_kernel<float, arity, Partials>...}};
  return record;
}

/// Takes a plugin's operators for one instruction set. The type differs from set to set, so a
/// function that takes it may be shared between the plugin's vector sources.
struct Operators {
  Plugin& plugin;

  /// Takes what `with_kernels` does; the functions capture nothing.
  template <class... Functions>
  void add(Operator record, Functions... functions) {
    plugin.add_operator(with_kernels(std::move(record), functions...));
  }
};

}  // namespace LAWSMITH_TARGET

/// Each version of the body of LAWSMITH_VECTOR_PLUGIN.
template <InstructionSet set>
void describe_for(Plugin& plugin);
template <>
void describe_for<InstructionSet::baseline>(Plugin& plugin);
template <>
void describe_for<InstructionSet::avx2>(Plugin& plugin);
template <>
void describe_for<InstructionSet::avx512>(Plugin& plugin);

#if LAWSMITH_VECTOR_BYTES == 16
inline void describe_for_this_cpu(Plugin& plugin) {
#ifdef __x86_64__
  if (instruction_set() == InstructionSet::avx512)
    return describe_for<InstructionSet::avx512>(plugin);
  if (instruction_set() == InstructionSet::avx2) return describe_for<InstructionSet::avx2>(plugin);
#endif
  describe_for<InstructionSet::baseline>(plugin);
}
#define LAWSMITH_VECTOR_ENTRY \
  LAWSMITH_PLUGIN(plugin) { ::lawsmith::simd::describe_for_this_cpu(plugin); }
#else
#define LAWSMITH_VECTOR_ENTRY
#endif

}  // namespace lawsmith::simd

/// Takes the place of LAWSMITH_PLUGIN. Only the version for `instruction_set()` runs.
// NOLINTBEGIN(bugprone-macro-parentheses): the argument is a parameter's name.
#define LAWSMITH_VECTOR_PLUGIN(operators)                                         \
  static void lawsmith_add_operators(::lawsmith::simd::Operators operators);      \
  template <>                                                                     \
  void lawsmith::simd::describe_for<::lawsmith::InstructionSet::LAWSMITH_TARGET>( \
      ::lawsmith::Plugin & plugin) {                                              \
    lawsmith_add_operators({plugin});                                             \
  }                                                                               \
  LAWSMITH_VECTOR_ENTRY                                                           \
  static void lawsmith_add_operators(::lawsmith::simd::Operators operators)
// NOLINTEND(bugprone-macro-parentheses)
