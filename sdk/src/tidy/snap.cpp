#include "tidy/snap.hpp"

#include <Eigen/Cholesky>
#include <algorithm>
#include <map>
#include <set>

#include "tidy/neat_numbers.hpp"

namespace lawsmith {
namespace {

/// Fixing one constant, and where that is expected to leave all of them.
struct Snap {
  std::size_t node;
  NeatNumber number;
  Eigen::VectorXd estimates;
};

/// What the data say about the free constants, as a normal distribution.
struct Belief {
  std::vector<std::size_t> nodes;
  std::vector<Use> uses;
  Eigen::VectorXd estimates;
  Eigen::VectorXd widths;
  Eigen::MatrixXd information;  // In units of the widths, as is the covariance.
  Eigen::MatrixXd covariance;

  Belief(const Fit& fit, const Language& language) {
    const auto n = static_cast<Eigen::Index>(count_free_constants(fit.formula));
    estimates.resize(n);
    widths.resize(n);
    for (std::size_t node = 0; node < fit.formula.size(); ++node) {
      if (!fit.formula[node].is_free()) continue;
      const auto i = std::ssize(nodes);
      nodes.push_back(node);
      uses.push_back(use_of(fit.formula, node, language));
      estimates[i] = fit.formula[node].number();
      widths[i] = prior_width(estimates[i], uses.back());
    }
    information = Eigen::Map<const Eigen::MatrixXd>(fit.information.data(), n, n);
    // A weak prior, and the rounding of the largest entries, bound a redundant constant's error.
    information.diagonal() = information.diagonal().array() * (1 + 1e-15) + 0.1;
    covariance = information.ldlt().solve(Eigen::MatrixXd::Identity(n, n));
  }

  [[nodiscard]] double error(Eigen::Index i) const {
    const double variance = std::max(covariance(i, i), 1 / information(i, i));
    return std::max(widths[i] * std::sqrt(variance), 1e-15 * widths[i] + 1e-300);
  }

  /// Conditions on constant `i` having this value.
  void fix(Eigen::Index i, double value) {
    const Eigen::VectorXd link = covariance.col(i);
    if (link[i] > 0 && widths[i] > 0) {
      estimates += widths.cwiseProduct(link) * ((value - estimates[i]) / widths[i] / link[i]);
      covariance -= link * (link.transpose() / link[i]);
    }
    estimates[i] = value;
  }
};

/// The snaps that the linear model favours, the clearest first. Exponents move the other constants
/// too far for that model, so one plan holds only exponents or none.
std::vector<Snap> plan_snaps(Belief& belief, const std::set<std::size_t>& refused,
                             const TidyOptions& options, const Language& language, Meter& meter) {
  std::vector<Snap> plan;
  std::vector<bool> open(belief.nodes.size());
  for (std::size_t i = 0; i < open.size(); ++i) open[i] = !refused.contains(belief.nodes[i]);
  while (true) {
    std::optional<NeatNumber> best;
    std::size_t chosen = 0;
    for (std::size_t i = 0; i < open.size(); ++i) {
      if (!open[i]) continue;
      const auto index = static_cast<Eigen::Index>(i);
      auto neat = best_neat_number(belief.estimates[index], belief.error(index), belief.uses[i],
                                   options, language);
      meter.count(0, belief.uses[i] == Use::exponent ? 700 : 4000);
      if (!neat || (best && neat->margin <= best->margin)) continue;
      best = std::move(neat);
      chosen = i;
      constexpr double beyond_doubt = 8;
      if (best->margin > beyond_doubt && belief.uses[i] == Use::exponent) break;
    }
    if (!best) return plan;
    belief.fix(static_cast<Eigen::Index>(chosen), best->value);
    plan.push_back({belief.nodes[chosen], std::move(*best), belief.estimates});
    for (std::size_t i = 0; i < open.size(); ++i) {
      const bool same_kind =
          (belief.uses[i] == Use::exponent) == (belief.uses[chosen] == Use::exponent);
      open[i] = open[i] && i != chosen && same_kind;
    }
  }
}

/// The fit with these snaps made, if the data bear them out.
std::optional<Fit> confirm(const Fit& fit, const Belief& belief, std::span<const Snap> snaps,
                           ConstantFitter& fitter) {
  double expected = 0;
  Expression formula = fit.formula;
  for (std::size_t i = 0; i < belief.nodes.size(); ++i) {
    formula[belief.nodes[i]].constant =
        Constant::of(snaps.back().estimates[static_cast<Eigen::Index>(i)]);
  }
  for (const Snap& snap : snaps) {
    // Held still under this kind; it gets its proper spelling at the end.
    formula[snap.node] = {NodeKind::exact_constant, 0, 1, 0,
                          Constant::of(ExactNumber{snap.number.value, 1, 1, 0})};
    expected += snap.number.misfit;
  }
  auto result = fitter.fit(std::move(formula), fit.noise, fitter.to_a_fraction_of_a_nat(12));
  constexpr double slack = 2.5;
  const double tolerated = snaps.size() == 1 ? snaps[0].number.saving : expected + slack;
  if (result && result->data_length - fit.data_length < tolerated) return result;
  return std::nullopt;
}

}  // namespace

Expression snap_constants(const Fit& fit, ConstantFitter& fitter, const TidyOptions& options,
                          const Language& language, Meter& meter) {
  Fit current = fit;
  std::set<std::size_t> refused;
  std::map<std::size_t, Expression, std::greater<>> spellings;
  while (count_free_constants(current.formula) > 0 && !meter.must_stop()) {
    Belief belief(current, language);
    const std::vector<Snap> plan = plan_snaps(belief, refused, options, language, meter);
    if (plan.empty()) break;
    std::size_t count = plan.size();
    for (; count > 0; count /= 2) {
      if (auto confirmed = confirm(current, belief, std::span(plan).first(count), fitter)) {
        current = std::move(*confirmed);
        break;
      }
    }
    if (count == 0) refused.insert(plan[0].node);
    for (std::size_t i = 0; i < count; ++i) spellings[plan[i].node] = plan[i].number.spelling;
  }

  Expression spelled;
  for (const auto& [node, spelling] : spellings) {
    splice(current.formula, node, spelling, spelled);
    std::swap(current.formula, spelled);
  }
  return current.formula;
}

}  // namespace lawsmith
