#pragma once

#include <sleef.h>

#include <cmath>
#include <numbers>

#include "lawsmith/simd/pack.hpp"
#include "lawsmith/simd/single.hpp"

// The functions of <cmath> for packs, right on the whole range. Most are SLEEF's (Shibata and
// Petrogalli), whose names end in the lanes, the error in tenths of an ulp and the instruction set.

#if LAWSMITH_VECTOR_BYTES == 64
#define LAWSMITH_SLEEF_FLOAT(name, error) Sleef_##name##f16_##error##avx512f
#define LAWSMITH_SLEEF_DOUBLE(name, error) Sleef_##name##d8_##error##avx512f
#elif LAWSMITH_VECTOR_BYTES == 32
#define LAWSMITH_SLEEF_FLOAT(name, error) Sleef_##name##f8_##error##avx2
#define LAWSMITH_SLEEF_DOUBLE(name, error) Sleef_##name##d4_##error##avx2
#elif defined(__x86_64__)
#define LAWSMITH_SLEEF_FLOAT(name, error) Sleef_##name##f4_##error##sse2
#define LAWSMITH_SLEEF_DOUBLE(name, error) Sleef_##name##d2_##error##sse2
#else
#define LAWSMITH_SLEEF_FLOAT(name, error) Sleef_##name##f4_##error##advsimd
#define LAWSMITH_SLEEF_DOUBLE(name, error) Sleef_##name##d2_##error##advsimd
#endif

#define LAWSMITH_FROM_SLEEF(name, float_error, double_error)                \
  template <class T, class... More>                                         \
  Pack<T> name(Pack<T> x, More... more) {                                   \
    if constexpr (Pack<T>::is_single) {                                     \
      return LAWSMITH_SLEEF_FLOAT(name, float_error)(x.raw, more.raw...);   \
    } else {                                                                \
      return LAWSMITH_SLEEF_DOUBLE(name, double_error)(x.raw, more.raw...); \
    }                                                                       \
  }

namespace lawsmith::simd {
inline namespace LAWSMITH_TARGET {

// For floats, the overloads in single.hpp take precedence over log, sin and cos here.
LAWSMITH_FROM_SLEEF(log, u35, u10)
LAWSMITH_FROM_SLEEF(asin, u35, u10)
LAWSMITH_FROM_SLEEF(acos, u35, u10)
LAWSMITH_FROM_SLEEF(atan, u35, u10)
LAWSMITH_FROM_SLEEF(tanh, u35, u10)
LAWSMITH_FROM_SLEEF(atanh, u10, u10)
LAWSMITH_FROM_SLEEF(log2, u35, u10)
LAWSMITH_FROM_SLEEF(log10, u10, u10)
LAWSMITH_FROM_SLEEF(cbrt, u35, u10)
LAWSMITH_FROM_SLEEF(erf, u10, u10)
LAWSMITH_FROM_SLEEF(erfc, u15, u15)
LAWSMITH_FROM_SLEEF(tgamma, u10, u10)

/// These are wrong or slow on a part of their range; the functions below mend them.
namespace partly {
LAWSMITH_FROM_SLEEF(sin, u35, u35)
LAWSMITH_FROM_SLEEF(cos, u35, u35)
LAWSMITH_FROM_SLEEF(tan, u35, u10)
LAWSMITH_FROM_SLEEF(exp, u10, u10)
LAWSMITH_FROM_SLEEF(sinh, u10, u10)
LAWSMITH_FROM_SLEEF(cosh, u10, u10)
LAWSMITH_FROM_SLEEF(asinh, u10, u10)
LAWSMITH_FROM_SLEEF(acosh, u10, u10)
LAWSMITH_FROM_SLEEF(log1p, u10, u10)
LAWSMITH_FROM_SLEEF(pow, u10, u10)
LAWSMITH_FROM_SLEEF(fmod, , )
}  // namespace partly

/// `usual`, but `mend()` where the mask is set. It is called only if some row needs it.
template <class T, class Mend>
Pack<T> except_where(typename Pack<T>::Mask mask, Pack<T> usual, Mend mend) {
  return any(mask) ? select(mask, mend(), usual) : usual;
}

/// A plain function of numbers, applied to one row at a time.
template <class Function, class T, class... More>
Pack<T> row_by_row(Function function, Pack<T> x, More... more) {
  for (std::size_t row = 0; row < vector_bytes / sizeof(T); ++row) {
    x.raw[row] = static_cast<T>(function(x.raw[row], more.raw[row]...));
  }
  return x;
}

/// SLEEF's exp and pow overflow a little early; the square of a root does not.
inline Pack<double> exp(Pack<double> x) {
  return except_where((x > 709.78) & (x < 709.79), partly::exp(x), [x] {
    const Pack<double> root = partly::exp(x * 0.5);
    return root * root;
  });
}

namespace detail {

/// From here up, 1 is lost beside x^2, and exp(-x) beside exp(x).
inline constexpr double large_argument = 1e18;
inline constexpr double large_exponent = 80;

/// exp(x)/2, also where exp(x) itself overflows.
template <class T>
Pack<T> half_exp(Pack<T> x) {
  const Pack<T> root = exp(x * 0.5);
  return root * 0.5 * root;
}

/// NaN unless `x` is finite. One such row would send all of them down SLEEF's slowest path.
template <class T, class Function>
Pack<T> if_finite(Pack<T> x, Function function) {
  const auto finite = abs(x) < infinity;
  return select(finite, function(select(finite, x, 0)), not_a_number);
}

}  // namespace detail

template <class T>
Pack<T> sin(Pack<T> x) {
  return detail::if_finite(x, partly::sin<T>);
}

template <class T>
Pack<T> cos(Pack<T> x) {
  return detail::if_finite(x, partly::cos<T>);
}

template <class T>
Pack<T> tan(Pack<T> x) {
  return detail::if_finite(x, partly::tan<T>);
}

template <class T>
Pack<T> sinh(Pack<T> x) {
  return except_where(abs(x) > detail::large_exponent, partly::sinh(x),
                      [x] { return copysign(detail::half_exp(abs(x)), x); });
}

template <class T>
Pack<T> cosh(Pack<T> x) {
  return except_where(abs(x) > detail::large_exponent, partly::cosh(x),
                      [x] { return detail::half_exp(abs(x)); });
}

template <class T>
Pack<T> asinh(Pack<T> x) {
  return except_where(abs(x) > detail::large_argument, partly::asinh(x),
                      [x] { return copysign(log(abs(x)) + std::numbers::ln2, x); });
}

template <class T>
Pack<T> acosh(Pack<T> x) {
  return except_where(abs(x) > detail::large_argument, partly::acosh(x),
                      [x] { return log(x) + std::numbers::ln2; });
}

template <class T>
Pack<T> log1p(Pack<T> x) {
  return except_where(x > detail::large_argument, partly::log1p(x), [x] { return log(x); });
}

template <class T>
Pack<T> fmod(Pack<T> x, Like<T> y) {
  const auto plain = (abs(x / y) < detail::large_argument) & (abs(y) >= Pack<T>::Limits::min());
  const Pack<T> rest = partly::fmod(select(plain, x, 0), select(plain, y, 1));
  return except_where(~(plain | is_nan(x) | is_nan(y)), unless_nan(rest, x, y), [x, y] {
    return row_by_row([](double a, double b) { return std::fmod(a, b); }, x, y);
  });
}

/// Unlike std::pow, NaN whenever an argument is. In single precision the relative error is about
/// 1 + |log(result)| ulps.
template <class T>
Pack<T> pow(Pack<T> x, Like<T> y) {
  if constexpr (Pack<T>::is_single) {
    const Pack<T> size = select((y == 0) | (abs(x) == 1), 1, exp(y * log(abs(x))));
    const auto whole = round(y) == y;
    const auto odd = whole & (round(y * 0.5) != y * 0.5);
    const auto undefined = (x < 0) & (x > -infinity) & ~whole;
    return unless_nan(select(undefined, not_a_number, select(odd, copysign(size, x), size)), x, y);
  } else {
    const Pack<T> power = unless_nan(partly::pow(x, y), x, y);
    return except_where((abs(power) == infinity) & (abs(y) > 0.5), power, [=] {
      const Pack<T> root = partly::pow(abs(x), y * 0.5);
      return copysign(root * root, power);
    });
  }
}

}  // namespace LAWSMITH_TARGET
}  // namespace lawsmith::simd

#undef LAWSMITH_FROM_SLEEF
#undef LAWSMITH_SLEEF_FLOAT
#undef LAWSMITH_SLEEF_DOUBLE
