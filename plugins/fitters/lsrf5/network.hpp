#pragma once

#include <algorithm>
#include <cstddef>
#include <limits>
#include <vector>

#include "lawsmith/archive.hpp"

namespace lawsmith::lsrf5 {

/// |x|^exponent, times the sign of x if `odd`. The sign is a discrete choice, so the exponent of an
/// input that has negative values can move freely until training makes it an integer again.
struct Factor {
  std::size_t input = 0;  ///< Among the inputs of the TrainingSet.
  double exponent = 0;
  bool odd = false;

  void persist(Archive& archive) { archive(input, exponent, odd); }
};

/// One hidden unit. It has at most one factor for each input.
struct Term {
  std::vector<Factor> factors;
  double coefficient = 0;

  [[nodiscard]] bool uses(std::size_t input) const {
    return std::ranges::find(factors, input, &Factor::input) != factors.end();
  }
  void persist(Archive& archive) { archive(factors, coefficient); }
};

/// intercept + the sum of the terms, in the scaled units of a TrainingSet.
struct Network {
  static constexpr double unfit = std::numeric_limits<double>::infinity();

  std::vector<Term> terms;
  bool has_intercept = true;
  double intercept = 0;
  double error = unfit;        ///< The share of the target's variance that is left.
  double description = unfit;  ///< A quick estimate in nats, to compare networks on one set.
  double cancellation = 0;     ///< The terms' variances over the target's: large if they cancel.

  [[nodiscard]] std::size_t parameters() const {
    std::size_t count = has_intercept ? 1 : 0;
    for (const Term& term : terms) count += 1 + term.factors.size();
    return count;
  }
  template <class Test>
  [[nodiscard]] bool any_factor(Test test) const {
    return std::ranges::any_of(
        terms, [&](const Term& term) { return std::ranges::any_of(term.factors, test); });
  }
  void persist(Archive& archive) {
    archive(terms, has_intercept, intercept, error, description, cancellation);
  }
};

}  // namespace lawsmith::lsrf5
