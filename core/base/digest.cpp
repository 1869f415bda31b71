#include "base/digest.hpp"

#include <fmt/core.h>

#include <cstdint>
#include <cstring>

#include "lawsmith/random.hpp"

namespace lawsmith::core {

std::string digest(std::span<const std::byte> bytes) {
  constexpr std::uint64_t stride = 0x9e3779b97f4a7c15U;
  // No term waits for the one before, so this keeps up with memory.
  std::uint64_t sum = bytes.size();
  for (std::size_t at = 0; at < bytes.size(); at += sizeof sum) {
    std::uint64_t word = 0;
    if (bytes.size() - at >= sizeof word) {
      std::memcpy(&word, &bytes[at], sizeof word);
    } else {
      std::memcpy(&word, &bytes[at], bytes.size() - at);
    }
    sum += scramble(word + stride * (at + 1));
  }
  return fmt::format("{:016x}", sum);
}

}  // namespace lawsmith::core
