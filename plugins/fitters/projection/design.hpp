#pragma once

#include <optional>
#include <vector>

#include "form.hpp"
#include "lawsmith/basis.hpp"
#include "lawsmith/dimensionless_groups.hpp"
#include "piece_mutator.hpp"

namespace lawsmith::projection {

/// What a transform is applied to. Noise biases a transformed target, and hides detail in a small
/// sample; a good formula, the guide, cures both.
enum class Target : std::uint8_t {
  measured,
  linearised,  ///< The transform of the guide, plus its slope there times the residual.
  smoothed,    ///< The guide's values, which carry what all the rows say.
};

/// All that is drawn at random for one episode of evolution.
struct Setup {
  std::size_t form = 0;
  Palette palette;
  std::size_t rows = 0;
  std::uint64_t seed = 0;
  Noise noise = Noise::additive;
  Target target = Target::measured;
  /// If there is a guide, the episode searches for its subtree at `site`, and keeps the rest.
  Expression guide;
  std::size_t site = 0;
  /// If the units allow it, the pieces are made of dimensionless groups of the palette's columns.
  bool in_groups = false;

  void persist(Archive& archive) {
    archive(form, palette, rows, seed, noise, target, guide, site, in_groups);
  }
};

/// The weighted linear problem of one episode. Its target has variance 1 over the rows, in sum.
struct Design {
  Design(const Problem& problem, const Form& form, const Setup& setup);

  const Form& form;
  /// With these, the law is divided by their carrier, and they stand in the sample and the palette.
  std::optional<DimensionlessGroups> groups;
  double offset = 0;  ///< Added to the target before that, if its zero is a convention.
  Sample<double> sample;
  Palette palette;
  std::vector<ColumnSummary> summaries;  ///< Of the sample's inputs.
  Column<double> weight;  ///< Turns a transformed residual into one of y. Zero in unusable rows.
  Column<double> target;  ///< Transformed and weighted.
  double sign = 1;  ///< The transform took the target times this; for a product, in `telling_row`.
  std::size_t telling_row = 0;
  /// The sum of squares that the noise, or rounding, would leave in any case.
  double floor = 0;
  bool usable = false;

  std::vector<std::uint32_t> free_inputs;
  std::vector<Column<double>>
      free_columns;                       ///< Weighted: the constant, then one for each free input.
  std::vector<Column<double>> refitting;  ///< Further free columns, which are no part of the law.
  Basis<double> basis;                    ///< Starts with the span of the free columns.
  std::size_t free_rank = 0;

 private:
  /// What the law, or its part, should be worth in each row.
  struct Wanted {
    Column<double> values;
    Column<double> corrections;  ///< To be added to them, to first order.
    Column<double> sensitivity;  ///< Of the residual to a change in them.
  };

  [[nodiscard]] Wanted from_table(const Regression& regression, const Setup& setup) const;
  std::optional<Wanted> from_guide(const Regression& regression, const Setup& setup);
  void take_groups(const Problem& problem, const Setup& setup, Wanted& wanted);
  bool transform_target(const Wanted& wanted, const Language& language);
  void add_free_columns();
};

/// The law that some pieces stand for, with coefficients by least squares, in known operators.
std::optional<Expression> assemble(std::span<const Piece> pieces, const Design& design,
                                   PieceEvaluator& evaluator, const Language& language);

}  // namespace lawsmith::projection
