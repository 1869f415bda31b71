#pragma once

#include <cstddef>
#include <span>
#include <string>

namespace lawsmith::core {

/// Sixteen hexadecimal digits that change if the bytes do. It guards against accidents, not against
/// forgery. Run folders store it, so it must never change.
std::string digest(std::span<const std::byte> bytes);

template <class Range>
std::string digest_of(const Range& values) {
  return digest(std::as_bytes(std::span(values)));
}

}  // namespace lawsmith::core
