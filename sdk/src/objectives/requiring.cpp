#include <algorithm>
#include <cmath>
#include <utility>

#include "lawsmith/whole_formula.hpp"
#include "objectives/examiner.hpp"
#include "objectives/parts.hpp"

namespace lawsmith {
namespace {

/// A formula that breaks the requirement cannot be a result, but may be a step towards one. So it
/// stays in a search, with a handicap.
class RequiringScorer final : public Scorer {
 public:
  RequiringScorer(const Regression& table, const Requirement& requirement, double handicap,
                  const Sampling& sampling, Meter& meter)
      : language_(table.language()),
        requirement_(requirement),
        handicap_(handicap),
        meter_(meter),
        rows_(table.scorer(sampling, meter)),
        examiner_(table, sampling, meter) {}

  double loss(ExpressionView formula) override {
    return checked(formula, {rows_->loss(formula)}).loss;
  }
  [[nodiscard]] bool can_scale() const override { return rows_->can_scale(); }
  ScaledLoss scaled_loss(ExpressionView formula) override {
    return checked(formula, rows_->scaled_loss(formula));
  }

  /// Fits to the rows. If that breaks the requirement, it goes only as far that way as it may.
  ScaledLoss fit(Expression& formula, const FitOptions& options) override {
    const std::vector<double> start = read_parts(formula, 1);
    const ScaledLoss free_fit = rows_->fit(formula, options);
    if (free_fit.loss == invalid_loss || holds(formula, free_fit)) return free_fit;

    const std::vector<double> end = read_parts(formula, 1);
    ScaledLoss best = with_handicap(free_fit);
    std::vector<double> best_numbers = end;
    const auto holds_at = [&](double share) {
      if (meter_.must_stop()) return false;
      std::vector<double> numbers = start;
      for (std::size_t i = 0; i < numbers.size(); ++i) numbers[i] += share * (end[i] - start[i]);
      write_parts(formula, 1, numbers);
      const ScaledLoss here =
          options.scaled ? rows_->scaled_loss(formula) : ScaledLoss{rows_->loss(formula)};
      if (here.loss == invalid_loss || !holds(formula, here)) return false;
      if (here.loss < best.loss) std::tie(best, best_numbers) = std::pair(here, numbers);
      return true;
    };
    // Few halvings, which also leave room at the boundary for rounding the constants.
    constexpr int halvings = 5;
    double reached = 0;
    for (int i = holds_at(0) ? 1 : halvings + 1; i <= halvings; ++i) {
      const double further = reached + std::ldexp(1.0, -i);
      if (holds_at(further)) reached = further;
    }
    write_parts(formula, 1, best_numbers);
    return best;
  }

 private:
  bool holds(ExpressionView formula, const ScaledLoss& line) {
    if (line.scale == 1 && line.offset == 0) return requirement_(examiner_.show(formula));
    scaled_.assign(formula.begin(), formula.end());
    for (const auto& [role, number] :
         {std::pair(Role::product, line.scale), std::pair(Role::sum, line.offset)}) {
      scaled_.push_back(free_number(number));
      push_operation(scaled_, *language_.find(role), 2);
    }
    return requirement_(examiner_.show(scaled_));
  }

  [[nodiscard]] ScaledLoss with_handicap(ScaledLoss result) const {
    result.loss += std::abs(result.loss) + handicap_;
    return result;
  }

  ScaledLoss checked(ExpressionView formula, const ScaledLoss& result) {
    return result.loss == invalid_loss || holds(formula, result) ? result : with_handicap(result);
  }

  const Language& language_;
  const Requirement& requirement_;
  double handicap_;
  const Meter& meter_;
  std::unique_ptr<Scorer> rows_;
  Examiner examiner_;
  Expression scaled_;
};

class Requiring final : public Objective {
 public:
  Requiring(const Regression& table, Requirement requirement,
            std::unique_ptr<const Regression> guide)
      : table_(table), requirement_(std::move(requirement)), guide_(std::move(guide)) {
    constexpr double share_of_constant_loss = 0.05;
    Meter meter;
    Expression constant{free_number(table.sample<double>(1).target[0])};
    const double loss = table.scorer({.rows = block_rows}, meter)->fit(constant, {}).loss;
    if (std::isfinite(loss)) handicap_ = share_of_constant_loss * std::abs(loss);
  }

  [[nodiscard]] std::size_t rows() const override { return regression()->rows(); }
  [[nodiscard]] std::unique_ptr<Scorer> scorer(const Sampling& sampling,
                                               Meter& meter) const override {
    return std::make_unique<RequiringScorer>(*regression(), requirement_, handicap_, sampling,
                                             meter);
  }
  std::optional<Assessment> assess(Expression& formula, const Bar& bar,
                                   Meter& meter) const override {
    // After the rounding, since it is the printed formula that must meet the requirement.
    const auto quality = table_.assess(formula, bar, meter);
    if (!quality) return std::nullopt;
    Examiner examiner(table_, {}, meter);
    return requirement_(examiner.show(formula)) ? quality : std::nullopt;
  }
  [[nodiscard]] double stated_loss(double loss) const override { return table_.stated_loss(loss); }
  [[nodiscard]] bool has_likelihood() const override { return table_.has_likelihood(); }
  [[nodiscard]] bool leaves_only_noise(ExpressionView formula, Noise noise) const override {
    return table_.leaves_only_noise(formula, noise);
  }
  [[nodiscard]] const Regression* regression() const override {
    return guide_ ? guide_.get() : &table_;
  }

 private:
  const Regression& table_;
  Requirement requirement_;
  std::unique_ptr<const Regression> guide_;
  double handicap_ = 0;
};

}  // namespace

std::unique_ptr<Objective> requiring(const Regression& table, Requirement requirement,
                                     std::unique_ptr<const Regression> guide) {
  return std::make_unique<Requiring>(table, std::move(requirement), std::move(guide));
}

}  // namespace lawsmith
