#pragma once

#include <map>
#include <string>
#include <vector>

#include "lawsmith/random.hpp"
#include "lawsmith/regression.hpp"
#include "search/search.hpp"

namespace lawsmith::test {

struct Range {
  double low = 0;
  double high = 0;
  bool integers = false;
};

/// One table and one run of lsrf5 on it. The inputs are called x1, x2 and so on.
struct Trial {
  Measurements data;
  std::map<std::string, Setting> settings;
  std::vector<std::string> operators{"add", "sub", "mul", "div", "pow", "neg", "square", "sqrt"};
  std::string loss = "mse";
  Constraints constraints;
  std::uint64_t seed = 0;

  /// Random inputs, and the law's values as the target.
  static Trial of(const std::string& law, const std::vector<Range>& ranges, std::size_t rows,
                  std::uint64_t seed = 0);
  /// These inputs, and the law's values as the target.
  static Trial of_columns(const std::string& law, const std::vector<std::vector<double>>& inputs);
  /// Adds Gaussian noise, as a share of the target's RMS or of each of its values.
  void add_noise(double level, Noise kind);

  [[nodiscard]] Language language() const;
  [[nodiscard]] core::SearchResult run() const;
  /// The front's leader, as text.
  [[nodiscard]] std::string answer() const;
  /// Whether the formula has exact exponents alone, and agrees with the law within `tolerance` of
  /// each value on the table's inputs, and on those inputs stretched beyond their range.
  [[nodiscard]] bool is_law(const std::string& formula, const std::string& law,
                            double tolerance = 1e-9) const;
};

}  // namespace lawsmith::test
