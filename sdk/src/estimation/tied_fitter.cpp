#include "lawsmith/tied_fitter.hpp"

#include <algorithm>
#include <cmath>

#include "estimation/linearizer.hpp"
#include "lawsmith/dense.hpp"

namespace lawsmith {
namespace {

constexpr double last_bit = std::numeric_limits<double>::epsilon();

/// Whether the formula is a sum of these constants, each times something that has none of them.
bool is_linear_in(const TiedFormula& formula, std::span<const std::size_t> constants,
                  const Language& language) {
  const Expression& nodes = formula.nodes;
  std::vector<int> degrees(nodes.size());
  auto tie = formula.ties.begin();
  for (std::size_t at = 0; at < nodes.size(); ++at) {
    int& degree = degrees[at];
    if (nodes[at].is_free()) degree = static_cast<int>(std::ranges::count(constants, *tie++));
    const Role role = language.role(nodes[at]);
    for (std::size_t which = 0; which < nodes[at].arity; ++which) {
      if (degrees[argument(nodes, at, which)] == 0) continue;
      const bool stays_linear = role == Role::sum || role == Role::difference ||
                                role == Role::negation || (role == Role::product && degree == 0) ||
                                (role == Role::quotient && which == 0);
      if (!stays_linear) return false;
      degree = 1;
    }
  }
  return true;
}

/// Reweighted squares overstate a loss's curvature, so their steps fall short. From the share of
/// its promise that a stretched step kept, a parabola says how far it should have gone.
double better_stretch(double stretch, double share) {
  constexpr double longest = 100;
  return std::isfinite(share) ? std::clamp(stretch / std::max(2 - share, 0.1), 1.0, longest) : 1;
}

}  // namespace

void TiedFormula::set_constants(std::span<const double> values) {
  auto tie = ties.begin();
  for (Node& node : nodes) {
    if (node.is_free()) node.constant = Constant::of(values[*tie++]);
  }
}

class TiedFitter::Descent {
 public:
  Descent(TiedFormula formula, const Regression& regression, const Sampling& sampling, Meter& meter)
      : formula_(std::move(formula)),
        meter_(meter),
        linearizer_(formula_.nodes, formula_.ties, regression, sampling, meter),
        quadratic_(regression.loss().traits().quadratic) {
    std::vector<std::size_t> others;
    for (std::size_t j = 0; j < linearizer_.constants(); ++j) {
      linear_.push_back(j);
      if (is_linear_in(formula_, linear_, regression.language())) continue;
      linear_.pop_back();
      others.push_back(j);
    }
    order_ = linear_;
    order_.insert(order_.end(), others.begin(), others.end());
    const Sample<double>& rows = sample();
    const double squares = dense::line_error(rows.target, 0.0, 0.0, rows.target,
                                             rows.residual_scale, padded(rows.rows));
    residual_rounding_ = quadratic_ ? 4 * last_bit * std::sqrt(squares / row_count()) : 0;
  }

  [[nodiscard]] std::span<const std::size_t> linear() const { return linear_; }
  [[nodiscard]] const Sample<double>& sample() const { return linearizer_.sample(); }

  /// By how much rounding errors can move a loss of this size.
  [[nodiscard]] double rounding(double loss) const {
    const double size = std::abs(loss);
    return 16 * last_bit * size + residual_rounding_ * (2 * std::sqrt(size) + residual_rounding_);
  }

  TiedFit run(std::vector<double> start, const DescentOptions& options) {
    Point here = visit(std::move(start));
    // A wild start leaves rounding errors that a second projection removes.
    for (int i = 0; i < 2 && options.projects; ++i) project(here, 1e-6 * std::abs(here.cost()));
    const bool converged = here.is_valid() && options.steps > 0 && step_down(here, options);
    const double loss = here.cost() / row_count();
    const bool is_unique =
        converged && ReducedProblem(here.tangent.triangle, order_).rank() == order_.size();
    return {std::move(here.values), loss, converged, is_unique};
  }

 private:
  struct Point {
    std::vector<double> values;
    Tangent tangent;

    [[nodiscard]] double cost() const { return tangent.cost; }
    [[nodiscard]] bool is_valid() const { return std::isfinite(cost()); }
  };

  [[nodiscard]] double row_count() const { return static_cast<double>(sample().rows); }

  Point visit(std::vector<double> values) {
    meter_.count(1, 0);
    formula_.set_constants(values);
    return {std::move(values), linearizer_.tangent(formula_.nodes)};
  }

  Point visit(const Point& from, const ReducedProblem::Step& step, double stretch = 1) {
    std::vector<double> values = from.values;
    for (std::size_t j = 0; j < values.size(); ++j) values[j] -= stretch * step.change[j];
    return visit(std::move(values));
  }

  /// Solves for the linear constants, if that should gain more than `worthwhile`.
  void project(Point& point, double worthwhile) {
    if (linear_.empty() || !point.is_valid()) return;
    const ReducedProblem problem(point.tangent.triangle, linear_);
    if (problem.gain() <= worthwhile) return;
    Point moved = visit(point, problem.solve());
    if (moved.cost() < point.cost()) point = std::move(moved);
  }

  /// The gain below which a step changes only the constants' last bits.
  [[nodiscard]] static double least_gain(const Point& point) {
    double sum = 0;
    for (std::size_t j = 0; j < point.values.size(); ++j)
      sum += std::pow(last_bit * point.values[j] * point.tangent.triangle.length(j), 2);
    return sum;
  }

  /// Returns whether it converged.
  bool step_down(Point& here, const DescentOptions& options) {
    std::vector<double> scales(order_.size());
    std::vector<double> damping(order_.size());
    double strength = 1e-6;
    double growth = 2;
    double stretch = 1;
    ReducedProblem problem(here.tangent.triangle, order_);
    for (int count = 0; count < options.steps; ++count) {
      const double enough =
          std::max(options.tolerance * options.tolerance * std::abs(here.cost()) / row_count(),
                   least_gain(here));
      if (problem.gain() <= enough) return true;
      if (meter_.must_stop()) return false;
      for (std::size_t j = 0; j < scales.size(); ++j) {
        // A constant whose effect fades must not be let run off.
        scales[j] = std::max(0.7 * scales[j], here.tangent.triangle.length(j));
        const bool is_solved = options.projects && quadratic_ && std::ranges::count(linear_, j) > 0;
        damping[j] = is_solved ? 0 : std::sqrt(strength) * scales[j];
      }
      const ReducedProblem::Step step = problem.solve(damping);
      const bool just_failed = growth > 2;
      const double blur = row_count() * rounding(here.cost() / row_count());
      if (just_failed && (!(step.gain > enough) || strength > 1e40)) {
        // No step goes down. That is the edge of a domain, unless little is left or it is a kink.
        return !quadratic_ || problem.gain() <= 1e-4 * here.cost() / row_count() + 100 * blur;
      }

      Point trial = visit(here, step, stretch);
      const double promised = stretch * step.gain;
      const bool was_stretched = stretch > 1;
      if (!quadratic_) stretch = better_stretch(stretch, (here.cost() - trial.cost()) / promised);
      if (options.projects && here.cost() - trial.cost() < 0.75 * step.gain)
        project(trial, std::max(0.1 * step.gain, trial.cost() - here.cost()));
      const double gain = here.cost() - trial.cost();
      if (gain > -blur) {
        ReducedProblem next(trial.tangent.triangle, order_);
        // Near the end the cost no longer shows progress, but the distance still to go does.
        if (gain > blur || next.gain() < problem.gain()) {
          const double share = gain > blur ? gain / promised : 1;
          strength *= share > 0.75 ? 0.1 : share > 0.25 ? 0.5 : 2;
          strength = std::max(strength, 1e-30);
          growth = 2;
          here = std::move(trial);
          problem = std::move(next);
          continue;
        }
        if (problem.gain() <= blur) return true;
      }
      if (!was_stretched) strength *= (growth *= 2);
    }
    return false;
  }

  TiedFormula formula_;
  Meter& meter_;
  Linearizer linearizer_;
  bool quadratic_;
  std::vector<std::size_t> linear_;
  std::vector<std::size_t> order_;  // Linear constants first, so that none of them is set aside.
  double residual_rounding_ = 0;
};

TiedFitter::TiedFitter(TiedFormula formula, const Regression& regression, const Sampling& sampling,
                       Meter& meter)
    : descent_(std::make_unique<Descent>(std::move(formula), regression, sampling, meter)) {}
TiedFitter::~TiedFitter() = default;

std::span<const std::size_t> TiedFitter::linear() const { return descent_->linear(); }
const Sample<double>& TiedFitter::sample() const { return descent_->sample(); }

TiedFit TiedFitter::descend(std::vector<double> start, const DescentOptions& options) {
  return descent_->run(std::move(start), options);
}

bool TiedFitter::is_better(const TiedFit& fit, const TiedFit& other) const {
  return fit.loss + 1e-8 * std::abs(fit.loss) + descent_->rounding(fit.loss) < other.loss;
}

}  // namespace lawsmith
