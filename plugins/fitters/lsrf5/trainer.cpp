#include "trainer.hpp"

#include <algorithm>
#include <cmath>

#include "columns.hpp"
#include "projection.hpp"
#include "sweep.hpp"

namespace lawsmith::lsrf5 {
namespace {

constexpr int quick_steps = 8;
constexpr int full_steps = 40;
/// The most inputs that a term tries at once.
constexpr std::size_t widening = 10;
/// The penalty on cancelling terms, as a share of the error, so that it spares an exact fit.
constexpr double ridge_share = 1e-3;
/// Near an exact fit, what is left of a spurious exponent can still look significant.
constexpr double negligible_exponent = 1e-6;

template <class Wanted>
std::vector<Place> places_where(const Network& network, Wanted wanted) {
  std::vector<Place> places;
  for (std::size_t term = 0; term < network.terms.size(); ++term) {
    const std::vector<Factor>& factors = network.terms[term].factors;
    for (std::size_t factor = 0; factor < factors.size(); ++factor) {
      if (wanted(factors[factor])) places.push_back({term, factor});
    }
  }
  return places;
}

std::vector<Place> all_places(const Network& network) {
  return places_where(network, [](const Factor&) { return true; });
}

void erase_zero_exponents(Network& network) {
  for (Term& term : network.terms) {
    std::erase_if(term.factors, [](const Factor& factor) { return factor.exponent == 0; });
  }
  std::erase_if(network.terms, [](const Term& term) { return term.factors.empty(); });
}

/// The nearest exponent for which x^exponent is this factor, on every value of the input.
double defined_exponent(const Factor& factor, const Input& input) {
  double exponent = factor.exponent;
  if (input.has_negative) {
    const double parity = factor.odd ? 1 : 0;
    exponent = 2 * std::round((exponent - parity) / 2) + parity;
  }
  if (input.has_zero && exponent <= 0) return factor.odd ? 1 : 0;
  return exponent;
}

}  // namespace

void Trainer::train(Network& network) {
  fit(network, all_places(network), quick_steps);
  // One widening tries every input of a narrow table. A wide table takes several.
  const int passes = set_.inputs().size() > widening ? 4 : 1;
  for (int pass = 0; pass < passes && network.error < Network::unfit; ++pass) {
    if (set_.meter().must_stop()) break;
    Network wider = network;
    widen(wider);
    fit(wider, all_places(wider), full_steps);
    prune(wider);
    const double saving = network.description - wider.description;
    if (saving > 0) network = std::move(wider);
    if (!(saving > set_.parameter_price())) break;
  }
  settle(network);
}

void Trainer::thin(Network& network) {
  const std::size_t count = 1 + all_places(network).size() / 8;
  network = without_weak_factors(network, count, Network::unfit);
  fit(network, all_places(network), quick_steps);
  settle(network);
}

/// Levenberg-Marquardt, again with a weaker ridge for as long as the error falls steeply.
void Trainer::fit(Network& network, const std::vector<Place>& places, int steps) {
  cost_.solve(network);
  const MinimizeOptions options{.steps = steps, .tolerance = 1e-4, .floor = set_.error_floor()};
  double before = Network::unfit;
  while (!places.empty() && network.error > options.floor && network.error < before / 4) {
    if (set_.meter().must_stop()) return;
    before = network.error;
    std::vector<double> exponents = cost_.attach(network, places, ridge_share * network.error);
    minimizer_.minimize(cost_, exponents, options, set_.meter());
    for (std::size_t i = 0; i < places.size(); ++i) {
      network.terms[places[i].term].factors[places[i].factor].exponent = exponents[i];
    }
    cost_.solve(network);
  }
}

/// Gives each term, at exponent 0, the inputs that promise most. An input with zeros cannot come in
/// gradually, so those are left to the Proposer.
void Trainer::widen(Network& network) {
  if (network.error <= set_.error_floor() || network.terms.empty()) return;
  const std::size_t rows = set_.padded_rows();
  const Projection projection = project_target(set_, network);
  // Keep half of the spare rows for telling a law from chance.
  const std::size_t spare = set_.rows() - std::min(set_.rows(), network.parameters());
  const std::size_t room = std::min(widening, spare / 2 / network.terms.size());
  Column<double> values(rows);
  Column<double> slope(rows);
  for (Term& term : network.terms) {
    set_.evaluate(term, values.data());
    std::vector<std::pair<double, std::size_t>> gains;
    for (std::size_t i = 0; i < set_.inputs().size(); ++i) {
      const Input& input = set_.inputs()[i];
      if (input.has_zero || term.uses(i)) continue;
      dense::multiply<double>(values.data(), input.log.data(), slope.data(), rows);
      if (const double gain = projection.gain(slope); gain > 0) gains.emplace_back(-gain, i);
    }
    set_.count(0, gains.size() * projection.passes());
    std::ranges::sort(gains);
    gains.resize(std::min(room, gains.size()));
    for (const auto& [gain, input] : gains) term.factors.push_back({.input = input});
  }
}

/// The quadratic model behind a removal can be wrong, so refit, and remove fewer if it was.
void Trainer::prune(Network& network) {
  for (std::size_t most = network.parameters(); most > 0 && network.error < Network::unfit;) {
    if (set_.meter().must_stop()) return;
    Network pruned = without_weak_factors(network, most, set_.parameter_price());
    const std::size_t removed = network.parameters() - pruned.parameters();
    if (removed == 0) return;
    fit(pruned, all_places(pruned), quick_steps);
    most = removed / 2;
    if (pruned.description < network.description) {
      network = std::move(pruned);
      most = removed;
    }
  }
}

/// Backward elimination on the quadratic model of the error: zeroes the exponent that costs least,
/// moves the others to make up for it, and repeats while that costs under `price` nats.
Network Trainer::without_weak_factors(Network network, std::size_t most, double price) {
  const std::vector<Place> places = all_places(network);
  const std::size_t n = places.size();
  std::vector<double> exponents = cost_.attach(network, places, 0);
  Expansion expansion;
  cost_.expand(exponents, expansion);
  std::vector<double>& matrix = expansion.curvature;
  for (std::size_t i = 0; i < n; ++i) {
    matrix[i * n + i] += 1e-10 * std::abs(matrix[i * n + i]) + set_.error_floor();
  }
  for (std::size_t i = 0; i < n; ++i) sweep(matrix, n, i);
  set_.meter().count(0, 0.5 * static_cast<double>(n * n * n));

  std::vector<bool> removed(n);
  std::vector<std::size_t> factors_left;
  for (const Term& term : network.terms) factors_left.push_back(term.factors.size());
  for (double error = network.error; most > 0; --most) {
    std::size_t weakest = n;
    double least = Network::unfit;
    for (std::size_t i = 0; i < n; ++i) {
      const auto [term, factor] = places[i];
      if (removed[i] || factors_left[term] == 1 || network.terms[term].factors[factor].odd)
        continue;
      const double size = std::abs(exponents[i]) < negligible_exponent ? 0 : exponents[i];
      const double rise = size * size / std::abs(matrix[i * n + i]);
      if (rise < least) std::tie(least, weakest) = std::pair(rise, i);
    }
    if (!(set_.misfit(error + least) - set_.misfit(error) < price)) break;
    const double shift = exponents[weakest] / matrix[weakest * n + weakest];
    for (std::size_t i = 0; i < n; ++i) exponents[i] -= shift * matrix[weakest * n + i];
    sweep(matrix, n, weakest);
    removed[weakest] = true;
    --factors_left[places[weakest].term];
    error += least;
  }
  for (std::size_t i = 0; i < n; ++i) {
    network.terms[places[i].term].factors[places[i].factor].exponent =
        removed[i] ? 0 : exponents[i];
  }
  erase_zero_exponents(network);
  return network;
}

/// Moves the exponents of inputs with zeros or negative values to where they are defined, and
/// refits those of the positive inputs.
void Trainer::settle(Network& network) {
  bool moved = false;
  for (Term& term : network.terms) {
    for (Factor& factor : term.factors) {
      const double defined = defined_exponent(factor, set_.inputs()[factor.input]);
      moved |= defined != factor.exponent || defined == 0;
      factor.exponent = defined;
    }
  }
  if (!moved) return;
  erase_zero_exponents(network);
  const auto is_unrestricted = [&](const Factor& factor) {
    const Input& input = set_.inputs()[factor.input];
    return !input.has_negative && !input.has_zero;
  };
  fit(network, places_where(network, is_unrestricted), full_steps);
}

}  // namespace lawsmith::lsrf5
