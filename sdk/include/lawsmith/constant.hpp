#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <type_traits>

namespace lawsmith {

/// The value of a constant leaf: a few bytes that only the run's ValueType interprets.
class Constant {
 public:
  static constexpr std::size_t capacity = 24;

  template <class T>
  static Constant of(const T& value) {
    static_assert(std::is_trivially_copyable_v<T> && sizeof(T) <= capacity);
    Constant constant;
    std::memcpy(constant.words_.data(), &value, sizeof(T));
    return constant;
  }

  template <class T>
  [[nodiscard]] T as() const {
    static_assert(std::is_trivially_copyable_v<T> && sizeof(T) <= capacity);
    T value;
    std::memcpy(static_cast<void*>(&value), words_.data(), sizeof(T));
    return value;
  }

  [[nodiscard]] const void* bytes() const { return words_.data(); }
  bool operator==(const Constant&) const = default;

 private:
  std::array<std::uint64_t, capacity / sizeof(std::uint64_t)> words_{};
};

/// An exact real constant: a fraction in lowest terms, perhaps times pi. Its value comes first,
/// so that `as<double>()` reads free and exact constants alike.
struct ExactNumber {
  double value;
  std::int64_t numerator;
  std::int32_t denominator;  ///< Positive.
  std::int32_t pi_power;     ///< 0 or 1.
};

}  // namespace lawsmith
