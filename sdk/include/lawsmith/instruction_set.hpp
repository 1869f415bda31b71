#pragma once

#include <cstdint>
#include <string_view>

namespace lawsmith {

/// `baseline` is what every CPU of the architecture has: SSE2 on x86-64, NEON on 64-bit Arm.
/// `avx2` includes FMA; `avx512` means F, DQ, BW and VL.
enum class InstructionSet : std::uint8_t { baseline, avx2, avx512 };

/// The widest set that this CPU runs, or a narrower one named by LAWSMITH_INSTRUCTION_SET.
/// It is fixed for the life of the process.
InstructionSet instruction_set();

std::string_view name_of(InstructionSet set);

}  // namespace lawsmith
