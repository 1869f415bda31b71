#include <algorithm>
#include <cmath>
#include <map>

#include "template/template_fitter.hpp"

namespace lawsmith {
namespace {

class TiedScorer final : public Scorer {
 public:
  TiedScorer(std::unique_ptr<Scorer> inner, const Template& form, const Regression& regression,
             const Sampling& sampling, Meter& meter)
      : inner_(std::move(inner)), form_(form), fitter_(form, regression, sampling, meter) {}

  double loss(ExpressionView formula) override { return inner_->loss(formula); }

  ScaledLoss fit(Expression& formula, const FitOptions& options) override {
    const auto ties = form_.ties(formula);
    if (!ties || !has_copies(*ties)) return inner_->fit(formula, options);

    // The inner objective may ask more of a formula than the loss that was minimised.
    Expression fitted = formula;
    fitter_.fit(fitted, Noise::additive, options);
    const double before = loss(formula);
    const double after = loss(fitted);
    if (after < before) formula = fitted;
    return {std::min(before, after)};
  }

 private:
  std::unique_ptr<Scorer> inner_;
  const Template& form_;
  TemplateFitter fitter_;
};

class TiedObjective final : public Objective {
 public:
  TiedObjective(std::shared_ptr<const Objective> inner, const Template& form,
                const Regression& regression)
      : inner_(std::move(inner)), form_(form), regression_(regression) {}

  [[nodiscard]] std::unique_ptr<Scorer> scorer(const Sampling& sampling,
                                               Meter& meter) const override {
    const Sampling safe{sampling.rows, sampling.seed, sampling.screening && can_screen_};
    return std::make_unique<TiedScorer>(inner_->scorer(safe, meter), form_, regression_, safe,
                                        meter);
  }

  std::optional<Assessment> assess(Expression& formula, const Bar& bar,
                                   Meter& meter) const override {
    const Expression given = formula;
    const auto apart = inner_->assess(formula, bar, meter);
    if (!apart || formula.size() != given.size() || form_.split(formula)) return apart;
    const auto ties = form_.ties(given);
    if (!ties) return apart;

    round_alike(formula, given, *ties);
    Expression held = formula;  // Exact constants are not rounded again.
    for (Node& node : held) {
      if (node.is_free())
        node = {NodeKind::exact_constant, 0, 1, 0,
                Constant::of(ExactNumber{node.number(), 1, 1, 0})};
    }
    auto together = inner_->assess(held, {}, meter);
    if (together) together->description = apart->description;
    return together;
  }

  [[nodiscard]] std::size_t rows() const override { return inner_->rows(); }
  [[nodiscard]] double stated_loss(double loss) const override { return inner_->stated_loss(loss); }
  [[nodiscard]] bool has_likelihood() const override { return inner_->has_likelihood(); }
  [[nodiscard]] bool leaves_only_noise(ExpressionView formula, Noise noise) const override {
    return inner_->leaves_only_noise(formula, noise);
  }
  [[nodiscard]] const Regression* regression() const override { return inner_->regression(); }

 private:
  /// Gives all copies of a constant the finest of their roundings.
  static void round_alike(Expression& rounded, ExpressionView given,
                          const std::vector<std::size_t>& ties) {
    std::map<std::size_t, std::vector<std::size_t>> places;
    for (std::size_t node = 0, next = 0; node < given.size(); ++node) {
      if (given[node].is_free()) places[ties[next++]].push_back(node);
    }
    const auto change = [&](std::size_t node) {
      return std::abs(rounded[node].number() - given[node].number());
    };
    for (const auto& copies : places) {
      const Node finest = rounded[std::ranges::min(copies.second, {}, change)];
      for (const std::size_t node : copies.second) rounded[node] = finest;
    }
  }

  std::shared_ptr<const Objective> inner_;
  const Template& form_;
  const Regression& regression_;
  bool can_screen_ = form_.has_single_precision();
};

}  // namespace

std::shared_ptr<const Objective> TemplateRule::adapt(std::shared_ptr<const Objective> inner) const {
  if (!form_.repeats() && form_.has_single_precision()) return inner;
  return std::make_shared<TiedObjective>(std::move(inner), form_, regression_);
}

}  // namespace lawsmith
