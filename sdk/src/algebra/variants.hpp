#pragma once

#include "algebra/algebra.hpp"

// Variants are forms with the same value that may be cheaper to write. Many are not in normal form.
namespace lawsmith::algebra {

using RefList = std::pmr::vector<Ref>;

/// Sums and products with more parts than this have no variants, which bounds the work.
inline constexpr std::size_t most_varied_parts = 32;

/// Whether to offer variants that a person would not write, only to save a node.
enum class Tricks : std::uint8_t { refused, accepted };

/// a^2/b^2 as (a/b)^2. Only equal and opposite exponents are grouped.
void add_grouped_powers(Algebra& algebra, Ref form, Tricks tricks, RefList& variants);
/// log(a) - 2*log(b) as log(a/b^2).
void add_joined_logarithms(Algebra& algebra, Ref form, RefList& variants);
/// Coefficients and factors moved into sums or out of them.
void add_moved_factors(Algebra& algebra, Ref form, Tricks tricks, RefList& variants);

/// What every term holds. With `denominators`, it takes in the denominator of any term.
Ref common_factor(Algebra& algebra, Parts sum, bool denominators = false);
/// a*b + a*c + d as a*(b + c) + d, for the factor that most terms share; null if none is shared.
Ref group_terms(Algebra& algebra, Ref sum);
/// x + sqrt(2)*x as (sqrt(2) + 1)*x; null if no two terms differ in constant factors alone.
Ref group_like_terms(Algebra& algebra, Ref sum);

}  // namespace lawsmith::algebra
