#include <cmath>
#include <utility>

#include "lawsmith/minimizer.hpp"
#include "lawsmith/whole_formula.hpp"
#include "objectives/examiner.hpp"
#include "objectives/parts.hpp"

namespace lawsmith {
namespace {

/// Its losses are the objective's divided by `unit`, which puts them on the table's ranking scale.
class MinimisingScorer final : public Scorer, CostFunction {
 public:
  MinimisingScorer(const Regression& table, const FormulaLoss& loss, RowFit row_fit, double unit,
                   const Sampling& sampling, Meter& meter)
      : loss_(loss),
        row_fit_(row_fit),
        unit_(unit),
        meter_(meter),
        examiner_(table, sampling, meter) {}

  double loss(ExpressionView formula) override {
    meter_.count(1, 0);
    return uncounted_loss(formula);
  }

  ScaledLoss fit(Expression& formula, const FitOptions& options) override {
    trial_ = formula;
    if (row_fit_ == RowFit::helps) {
      // Exact derivatives cover most of the way for far less.
      examiner_.with_row_scorer([&](Scorer& rows) {
        return rows.fit(trial_, {options.steps, options.tolerance});
      });
      if (uncounted_loss(trial_) < uncounted_loss(formula)) formula = trial_;
    }
    std::vector<double> numbers = read_parts(formula, 1);
    const double cost =
        minimizer_.minimize(*this, numbers, {options.steps, options.tolerance}, meter_).cost;
    write_parts(formula, 1, numbers);
    return {cost};
  }

  double uncounted_loss(ExpressionView formula) {
    constexpr double call_work = 50;
    meter_.count(0, call_work);
    const double value = loss_(examiner_.show(formula)) / unit_;
    return std::isfinite(value) ? value : invalid_loss;
  }

 private:
  /// Newton's expansion, from central differences.
  void expand(std::span<const double> parameters, Expansion& result) override {
    const std::size_t n = parameters.size();
    std::vector<double> point(parameters.begin(), parameters.end());
    const auto step = [&](std::size_t i) {
      return 1e-5 * (parameters[i] == 0 ? 1 : std::abs(parameters[i]));
    };
    const auto cost = [&] {
      write_parts(trial_, 1, point);
      return uncounted_loss(trial_);
    };
    const auto cost_beside = [&](std::size_t i, double steps) {
      point[i] += steps * step(i);
      const double value = cost();
      point[i] = parameters[i];
      return value;
    };
    meter_.count(1, 0);
    result.reset(n);
    result.cost = cost();
    std::vector<double> rise(n);
    for (std::size_t i = 0; i < n && result.cost != invalid_loss && !meter_.must_stop(); ++i) {
      rise[i] = cost_beside(i, 1) - result.cost;
      const double behind = cost_beside(i, -1) - result.cost;
      result.gradient[i] = (rise[i] - behind) / (4 * step(i));
      // Where the loss is concave, its curvature still gives a length for the step downhill.
      result.curvature[i * n + i] = std::abs(rise[i] + behind) / (2 * step(i) * step(i));
      point[i] += step(i);
      for (std::size_t j = 0; j < i; ++j) {
        const double mixed = cost_beside(j, 1) - result.cost - rise[i] - rise[j];
        result.curvature[i * n + j] = result.curvature[j * n + i] = mixed / (2 * step(i) * step(j));
      }
      point[i] = parameters[i];
    }
  }

  const FormulaLoss& loss_;
  RowFit row_fit_;
  double unit_;
  Meter& meter_;
  Examiner examiner_;
  Minimizer minimizer_;
  Expression trial_;
};

/// The same formula with constants that nothing will round.
Expression with_fixed_constants(Expression formula) {
  for (Node& node : formula) {
    if (!node.is_free()) continue;
    node.kind = NodeKind::exact_constant;
    node.constant = Constant::of(ExactNumber{node.number(), 1, 1, 0});
  }
  return formula;
}

class Minimising final : public Objective {
 public:
  Minimising(const Regression& table, FormulaLoss loss, RowFit row_fit)
      : table_(table), loss_(std::move(loss)), row_fit_(row_fit) {
    const double square = table.residual_unit() * table.residual_unit();
    if (table.loss().traits().quadratic && std::isnormal(square)) unit_ = square;
  }

  [[nodiscard]] std::size_t rows() const override { return table_.rows(); }
  [[nodiscard]] std::unique_ptr<Scorer> scorer(const Sampling& sampling,
                                               Meter& meter) const override {
    return std::make_unique<MinimisingScorer>(table_, loss_, row_fit_, unit_, sampling, meter);
  }

  std::optional<Assessment> assess(Expression& formula, const Bar& bar,
                                   Meter& meter) const override {
    MinimisingScorer judge(table_, loss_, row_fit_, unit_, {}, meter);
    const double unrounded = judge.uncounted_loss(formula);
    if (!(unrounded < bar.loss)) return std::nullopt;
    round_parts(formula, 1, [&](ExpressionView rounded) {
      return judge.uncounted_loss(rounded) <= loss_after_rounding(unrounded, 1);
    });

    Assessment result{judge.uncounted_loss(formula)};
    if (!(result.loss < bar.loss)) return std::nullopt;
    Expression fixed = with_fixed_constants(formula);
    if (const auto on_rows = table_.assess(fixed, {}, meter)) {
      constexpr double negligible_penalty = 1e-12;
      result.r2 = on_rows->r2;
      result.rmse = on_rows->rmse;
      result.exact = row_fit_ == RowFit::helps && on_rows->exact &&
                     result.loss <= on_rows->loss + negligible_penalty &&
                     !could_match_by_chance(formula, rows());
    }
    return result;
  }

  [[nodiscard]] double stated_loss(double loss) const override { return loss * unit_; }
  [[nodiscard]] const Regression* regression() const override {
    return row_fit_ == RowFit::helps ? &table_ : nullptr;
  }

 private:
  const Regression& table_;
  FormulaLoss loss_;
  RowFit row_fit_;
  double unit_ = 1;
};

}  // namespace

std::unique_ptr<Objective> minimising(const Regression& table, FormulaLoss loss, RowFit row_fit) {
  return std::make_unique<Minimising>(table, std::move(loss), row_fit);
}

}  // namespace lawsmith
