#pragma once

#include <string>
#include <vector>

#include "lawsmith/problem.hpp"
#include "lawsmith/regression.hpp"
#include "support/bundled.hpp"

namespace lawsmith::test {

/// A table drawn from a law in the inputs a, b, c and d.
struct Simulation {
  std::string law;
  std::size_t rows = 200;
  double lowest = 1;
  double highest = 5;
  double additive_noise = 0;  ///< As a share of the target's RMS.
  double relative_noise = 0;
  std::uint64_t seed = 1;

  [[nodiscard]] Measurements draw() const;
  /// The same table as a file's text, with the target `y` last.
  [[nodiscard]] std::string csv() const;
};

/// A Problem over real columns called a, b, c and d, with the parts that it refers to.
struct Bench {
  explicit Bench(Measurements data, const std::string& loss = "mse");
  Bench(Measurements data, const std::string& loss, const std::vector<std::string>& operators);

  [[nodiscard]] Expression read(const std::string& formula) const;
  [[nodiscard]] std::string text(ExpressionView formula) const;

  Language language;
  Regression regression;
  std::shared_ptr<const Complexity> complexity = bundled<Complexity>("nodes");
  Problem problem{language, regression, *complexity};
  Meter meter;
};

}  // namespace lawsmith::test
