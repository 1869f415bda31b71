#pragma once

#include <array>
#include <numbers>

#include "lawsmith/simd/pack.hpp"

// The functions that screening spends its time in. Unlike SLEEF's, they are inlined into the
// kernel's loop and keep their speed on NaN and on huge arguments. Each polynomial is a minimax
// fit of the relative error on the reduced range.

namespace lawsmith::simd {
inline namespace LAWSMITH_TARGET {

using Floats = Pack<float>;

namespace detail {

/// Added to a float below 2^22, it rounds to an integer and leaves that in the lowest bits.
inline constexpr double rounder = 0x1.8p23;
inline constexpr unsigned fraction_bits = 23;

/// An angle in [-pi, pi] that differs from `x` by whole turns. 1/(2 pi) is cut into pieces of 29
/// bits, whose products with a float are exact in double, so whole turns drop out without error.
[[gnu::noinline]] inline Floats drop_turns(Floats x) {
  using Doubles = Pack<double>;
  using Wide [[gnu::vector_size(2 * vector_bytes)]] = double;
  constexpr std::array pieces = {0x1.45f306dp-3,  0x1.9391054p-32,  0x1.4fe13abp-61,
                                 0x1.d1f534dp-90, 0x1.b81b6c5p-119, 0x1.5993c4p-150};
  const auto fraction = [](Doubles turns) { return turns - round(turns); };
  const Wide wide = __builtin_convertvector(x.raw, Wide);
  auto halves = __builtin_bit_cast(std::array<Doubles, 2>, wide);
  for (Doubles& half : halves) {
    Doubles turns = 0;
    for (const double piece : pieces) turns = turns + fraction(half * piece);
    half = fraction(turns) * (2 * std::numbers::pi);
  }
  return __builtin_convertvector(__builtin_bit_cast(Wide, halves), Floats::Raw);
}

/// sin(x), or cos(x).
template <bool cosine>
Floats sine(Floats x) {
  constexpr double largest_plain = fuses ? 1e5 : 8192;
  const auto huge = abs(x) > largest_plain;
  if (any(huge)) [[unlikely]] {
    x = select(huge, drop_turns(x), x);
  }
  const Floats rounded = cosine ? mul_add(x, std::numbers::inv_pi, 0.5) + rounder
                                : mul_add(x, std::numbers::inv_pi, rounder);
  const Floats half_turns = cosine ? rounded - rounder - 0.5 : rounded - rounder;
  // Pi in pieces. Without fused products, they must be short enough for the products to be exact.
  const auto subtract = [&](auto... pieces) { ((x = mul_add(half_turns, -pieces, x)), ...); };
  if constexpr (fuses) {
    subtract(0x1.921fb6p+1, -0x1.777a5cp-24, -0x1.ee59dap-49);
  } else {
    subtract(0x1.92p+1, 0x1.fb4p-11, 0x1.444p-23, 0x1.68c234p-38);
  }
  // The tiny term changes no result, but keeps the square from being subnormal, which is slow.
  const Floats square = mul_add(x, x, 1e-20);
  const Floats tail =
      polynomial(square, -0.166666588, 0.00833304568, -0.000198080112, 2.60210334e-6);
  const Floats near_zero = x * mul_add(square, tail, 1);
  return Floats::from_bits(near_zero.bits() ^ (rounded.bits() << 31U));
}

}  // namespace detail

inline Floats sin(Floats x) { return detail::sine<false>(x); }
inline Floats cos(Floats x) { return detail::sine<true>(x); }

inline Floats exp(Floats x) {
  // Beyond these the result is 0 or infinite. A NaN passes both.
  x = select(x < -104, -104, x);
  x = select(x > 89, 89, x);
  const Floats rounded = mul_add(x, std::numbers::log2e, detail::rounder);
  const Floats doublings = rounded - detail::rounder;
  constexpr double short_ln2 = 0x1.62e4p-1;
  x = mul_add(doublings, -short_ln2, x);
  x = mul_add(doublings, short_ln2 - std::numbers::ln2, x);
  const Floats near_one =
      polynomial(x, 1, 1, 0.499992306, 0.166671148, 0.0418902819, 0.00831254639);
#if LAWSMITH_VECTOR_BYTES == 64
  return _mm512_maskz_scalef_ps(0xffff, near_one.raw, doublings.raw);
#else
  // Two factors, because 2^doublings itself may be out of range. Each exponent has a bias of 127.
  const Floats::Bits both = rounded.bits() - Floats(detail::rounder).bits() + 2 * 127;
  const Floats::Bits first = both >> 1U;
  return near_one * Floats::from_bits(first << detail::fraction_bits) *
         Floats::from_bits((both - first) << detail::fraction_bits);
#endif
}

inline Floats log(Floats x) {
  // x is 2^doublings times a mantissa in [3/4, 3/2).
  const auto combine = [](Floats doublings, Floats mantissa) {
    const Floats excess = mantissa - 1;
    const Floats tail = polynomial(excess, -0.500000606, 0.333335485, -0.249934423, 0.19977078,
                                   -0.168228129, 0.149839078, -0.120673394, 0.0541322344);
    return mul_add(doublings, std::numbers::ln2, mul_add(excess * excess, tail, excess));
  };
#if LAWSMITH_VECTOR_BYTES == 64
  // These instructions also see to zero, subnormals, infinity and negative numbers.
  const Floats mantissa =
      _mm512_maskz_getmant_ps(-1, x.raw, _MM_MANT_NORM_p75_1p5, _MM_MANT_SIGN_nan);
  const Floats doublings = _mm512_maskz_getexp_ps(-1, x.raw);
  return combine(select(mantissa < 1, doublings + 1, doublings), abs(mantissa));
#else
  const auto subnormal = x < Floats::Limits::min();
  const Floats::Bits bits = select(subnormal, x * 0x1p23, x).bits();
  const auto exponent =
      __builtin_bit_cast(Floats::Mask, bits - Floats(0.75).bits()) >> detail::fraction_bits;
  const Floats result = combine(__builtin_convertvector(exponent + (subnormal & -23), Floats::Raw),
                                Floats::from_bits(bits - (__builtin_bit_cast(Floats::Bits, exponent)
                                                          << detail::fraction_bits)));
  const Floats not_positive = select(x == 0, -infinity, not_a_number);
  return select(x > 0, select(x < infinity, result, x), not_positive);
#endif
}

}  // namespace LAWSMITH_TARGET
}  // namespace lawsmith::simd
