#include "lawsmith/instruction_set.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <string>

#include "lawsmith/error.hpp"

namespace lawsmith {
namespace {

constexpr std::array<std::string_view, 3> names = {"baseline", "avx2", "avx512"};

InstructionSet widest_supported() {
#ifdef __x86_64__
  if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("fma")) {
    return InstructionSet::baseline;
  }
  const bool has_avx512 = __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512dq") &&
                          __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vl");
  return has_avx512 ? InstructionSet::avx512 : InstructionSet::avx2;
#else
  return InstructionSet::baseline;
#endif
}

InstructionSet widest_permitted() {
  const char* wanted = std::getenv("LAWSMITH_INSTRUCTION_SET");
  if (wanted == nullptr || *wanted == '\0') return InstructionSet::avx512;
  const auto* found = std::ranges::find(names, wanted);
  if (found == names.end()) {
    throw InputError("LAWSMITH_INSTRUCTION_SET is '" + std::string(wanted) +
                     "', but must be baseline, avx2 or avx512");
  }
  return static_cast<InstructionSet>(found - names.begin());
}

}  // namespace

InstructionSet instruction_set() {
  static const InstructionSet chosen = std::min(widest_supported(), widest_permitted());
  return chosen;
}

std::string_view name_of(InstructionSet set) { return names.at(static_cast<std::size_t>(set)); }

}  // namespace lawsmith
