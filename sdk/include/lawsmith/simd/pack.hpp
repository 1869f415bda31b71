#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <type_traits>

// Each instruction set has a namespace of its own, so the linker never merges two versions of a
// function. LAWSMITH_TARGET is set by the CMake function lawsmith_add_vector_sources.
#ifndef LAWSMITH_TARGET
#error "Add this source to its plugin with lawsmith_add_vector_sources(PLUGIN SOURCE...)."
#endif

// LAWSMITH_X86(name, ps) is the intrinsic for this width, such as _mm256_name_ps.
#if LAWSMITH_VECTOR_BYTES == 64
#include <immintrin.h>
#define LAWSMITH_X86(name, type) _mm512_##name##_##type
#elif LAWSMITH_VECTOR_BYTES == 32
#include <immintrin.h>
#define LAWSMITH_X86(name, type) _mm256_##name##_##type
#elif defined(__x86_64__)
#include <emmintrin.h>
#define LAWSMITH_X86(name, type) _mm_##name##_##type
#else
#include <arm_neon.h>
#endif

namespace lawsmith::simd {
inline namespace LAWSMITH_TARGET {

inline constexpr std::size_t vector_bytes = LAWSMITH_VECTOR_BYTES;
inline constexpr double infinity = std::numeric_limits<double>::infinity();
inline constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();

/// One register of `float` or `double` rows. It computes like a number, and a number converts to
/// it. A comparison gives a Mask, for `&`, `|`, `~`, `any` and `select`.
template <class T>
struct Pack {
  using Raw [[gnu::vector_size(vector_bytes)]] = T;
  using Bits [[gnu::vector_size(vector_bytes)]] =
      std::conditional_t<sizeof(T) == 4, std::uint32_t, std::uint64_t>;
  using Mask = decltype(Raw{} < Raw{});
  using Limits = std::numeric_limits<T>;
  static constexpr bool is_single = std::is_same_v<T, float>;

  Raw raw;

  // NOLINTBEGIN(google-explicit-constructor): formulas mix packs and numbers freely.
  Pack(Raw lanes) : raw(lanes) {}
  Pack(double number) : raw(static_cast<T>(number) - Raw{}) {}
  // NOLINTEND(google-explicit-constructor)

  [[nodiscard]] Bits bits() const { return __builtin_bit_cast(Bits, raw); }
  static Pack from_bits(Bits bits) { return __builtin_bit_cast(Raw, bits); }

  friend Pack operator-(Pack x) { return -x.raw; }
  friend Pack operator+(Pack x, Pack y) { return x.raw + y.raw; }
  friend Pack operator-(Pack x, Pack y) { return x.raw - y.raw; }
  friend Pack operator*(Pack x, Pack y) { return x.raw * y.raw; }
  friend Pack operator/(Pack x, Pack y) { return x.raw / y.raw; }
  friend Mask operator<(Pack x, Pack y) { return x.raw < y.raw; }
  friend Mask operator>(Pack x, Pack y) { return x.raw > y.raw; }
  friend Mask operator<=(Pack x, Pack y) { return x.raw <= y.raw; }
  friend Mask operator>=(Pack x, Pack y) { return x.raw >= y.raw; }
  friend Mask operator==(Pack x, Pack y) { return x.raw == y.raw; }
  friend Mask operator!=(Pack x, Pack y) { return x.raw != y.raw; }
};

/// Says that a parameter has the type of another, so that a plain number may be passed.
template <class T>
using Like = std::type_identity_t<Pack<T>>;

template <class Mask>
using PackOf = Pack<std::conditional_t<sizeof(Mask{}[0]) == 4, float, double>>;

/// Row by row, `mask ? yes : no`.
template <class Mask>
PackOf<Mask> select(Mask mask, PackOf<Mask> yes, PackOf<Mask> no) {
  return mask ? yes.raw : no.raw;
}

template <class Mask>
bool any(Mask mask) {
#if LAWSMITH_VECTOR_BYTES == 64
  return _mm512_movepi32_mask(__builtin_bit_cast(__m512i, mask)) != 0;
#elif defined(__x86_64__)
  return LAWSMITH_X86(movemask, ps)(__builtin_bit_cast(Pack<float>::Raw, mask)) != 0;
#else
  return vmaxvq_u32(__builtin_bit_cast(uint32x4_t, mask)) != 0;
#endif
}

template <class T>
auto is_nan(Pack<T> x) {
  return x != x;  // NOLINT(misc-redundant-expression)
}

/// `result`, or NaN on the rows where an argument is NaN.
template <class T, class... Arguments>
Pack<T> unless_nan(Pack<T> result, Arguments... arguments) {
  return select((is_nan(arguments) | ...), not_a_number, result);
}

template <class T>
Pack<T> abs(Pack<T> x) {
  return Pack<T>::from_bits(x.bits() & ~Pack<T>(-0.0).bits());
}

template <class T>
Pack<T> copysign(Like<T> magnitude, Pack<T> sign) {
  return Pack<T>::from_bits(abs(magnitude).bits() | (sign.bits() & Pack<T>(-0.0).bits()));
}

template <class T>
Pack<T> sqrt(Pack<T> x) {
#if LAWSMITH_VECTOR_BYTES == 64
  // The masked forms, because GCC 12 warns of an uninitialised value inside the plain ones.
  if constexpr (Pack<T>::is_single) {
    return _mm512_maskz_sqrt_ps(0xffff, x.raw);
  } else {
    return _mm512_maskz_sqrt_pd(0xff, x.raw);
  }
#elif defined(__x86_64__)
  if constexpr (Pack<T>::is_single) {
    return LAWSMITH_X86(sqrt, ps)(x.raw);
  } else {
    return LAWSMITH_X86(sqrt, pd)(x.raw);
  }
#else
  if constexpr (Pack<T>::is_single) {
    return vsqrtq_f32(x.raw);
  } else {
    return vsqrtq_f64(x.raw);
  }
#endif
}

/// Whether `mul_add` rounds only once.
inline constexpr bool fuses = vector_bytes > 16;

/// x*y + z. No other product and sum are ever fused.
template <class T>
Pack<T> mul_add(Pack<T> x, Like<T> y, Like<T> z) {
#if LAWSMITH_VECTOR_BYTES > 16
  if constexpr (Pack<T>::is_single) {
    return LAWSMITH_X86(fmadd, ps)(x.raw, y.raw, z.raw);
  } else {
    return LAWSMITH_X86(fmadd, pd)(x.raw, y.raw, z.raw);
  }
#else
  return x * y + z;
#endif
}

/// The coefficients start with the constant term.
template <class T, class... Higher>
Pack<T> polynomial(Pack<T> x, double constant, Higher... higher) {
  if constexpr (sizeof...(higher) == 0) {
    return constant;
  } else {
    return mul_add(polynomial(x, higher...), x, constant);
  }
}

/// To the nearest integer, and halves to the even one.
template <class T>
Pack<T> round(Pack<T> x) {
#if LAWSMITH_VECTOR_BYTES == 64
  if constexpr (Pack<T>::is_single) {
    return _mm512_maskz_roundscale_ps(-1, x.raw, _MM_FROUND_NO_EXC);
  } else {
    return _mm512_maskz_roundscale_pd(-1, x.raw, _MM_FROUND_NO_EXC);
  }
#elif LAWSMITH_VECTOR_BYTES == 32
  if constexpr (Pack<T>::is_single) {
    return _mm256_round_ps(x.raw, _MM_FROUND_NO_EXC);
  } else {
    return _mm256_round_pd(x.raw, _MM_FROUND_NO_EXC);
  }
#else
  // From here up, every number is an integer: adding it leaves no room for a fraction.
  const Pack<T> whole = 1 / Pack<T>::Limits::epsilon();
  return select(abs(x) < whole, copysign(abs(x) + whole - whole, x), x);
#endif
}

template <class T>
Pack<T> floor(Pack<T> x) {
  const Pack<T> nearest = round(x);
  return select(nearest > x, nearest - 1, nearest);
}

template <class T>
Pack<T> ceil(Pack<T> x) {
  return -floor(-x);
}

}  // namespace LAWSMITH_TARGET
}  // namespace lawsmith::simd
