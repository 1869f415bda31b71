#pragma once

#include "lawsmith/instruction_set.hpp"

/// Marks a loop that `at_best_width` compiles once for each instruction set. It must be inlined,
/// since it is only there that it gets the wider instructions.
#define LAWSMITH_LOOP __attribute__((always_inline))

namespace lawsmith {

template <std::size_t Bytes>
struct Width {
  static constexpr std::size_t bytes = Bytes;
};

#ifdef __x86_64__
template <class Loop>
__attribute__((target("avx512f,avx512dq,avx512bw,avx512vl,fma"))) auto run_avx512(Loop loop) {
  return loop(Width<64>{});
}

template <class Loop>
__attribute__((target("avx2,fma"))) auto run_avx2(Loop loop) {
  return loop(Width<32>{});
}
#endif

/// Calls `loop(Width<N>)`, compiled for the widest vectors of `instruction_set()`.
template <class Loop>
auto at_best_width(Loop loop) {
#ifdef __x86_64__
  static const InstructionSet set = instruction_set();
  if (set == InstructionSet::avx512) return run_avx512(loop);
  if (set == InstructionSet::avx2) return run_avx2(loop);
#endif
  return loop(Width<16>{});
}

}  // namespace lawsmith
