#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "lawsmith/random.hpp"
#include "lawsmith/regression.hpp"
#include "lawsmith/unit_consistency.hpp"

namespace lawsmith {

/// Buckingham's theorem: a law whose constants are pure numbers is `carrier * f(groups)`, where the
/// carrier is a product of powers of inputs with the law's dimensions, and each group is one with
/// none. So a search for f has fewer inputs, and all that it finds is consistent.
/// Each group takes the place of one input, which no other group has.
class DimensionlessGroups {
 public:
  /// The simplest of `draws` random ways to group these columns and the constant ones. Nothing if
  /// none gives a carrier of the wanted dimensions and is defined on every row. An input of unknown
  /// unit is a group by itself. The regression must outlive the result.
  static std::optional<DimensionlessGroups> choose(const UnitConsistency& rule,
                                                   const Regression& regression,
                                                   std::span<const std::uint32_t> columns,
                                                   const Dimensions& wanted, Random random,
                                                   int draws);
  /// The same for the target and all inputs. Nothing if the problem has no units.
  static std::optional<DimensionlessGroups> simplest(const Problem& problem);
  static std::optional<DimensionlessGroups> simplest(const UnitConsistency& rule,
                                                     const Regression& regression);

  /// The inputs whose places the groups that vary have taken.
  [[nodiscard]] std::vector<std::uint32_t> places() const;
  /// For a group, `lowest` and `highest` are only bounds, and `typical` is an estimate.
  [[nodiscard]] ColumnSummary summary(std::size_t place) const;
  /// Puts the groups in their places, and returns the values of the carrier.
  Column<double> substitute(Sample<double>& sample) const;
  /// `carrier * f(groups) - offset` over the table's inputs, in known operators.
  [[nodiscard]] Expression restore(ExpressionView f, double offset = 0) const;

 private:
  struct Power {
    std::uint32_t column;
    int twelfths;
  };
  using Product = std::vector<Power>;

  explicit DimensionlessGroups(const Regression& regression) : regression_(&regression) {}
  bool solve(const UnitConsistency& rule, std::span<const std::uint32_t> order,
             const Dimensions& wanted);
  [[nodiscard]] bool is_defined(const Product& product) const;
  [[nodiscard]] int size() const;
  [[nodiscard]] const Product* group_at(std::size_t place) const;
  void write(const Product& product, Expression& formula) const;

  const Regression* regression_;
  Product carrier_;
  std::vector<Product> groups_;  // The first power of each is that of its place.
};

}  // namespace lawsmith
