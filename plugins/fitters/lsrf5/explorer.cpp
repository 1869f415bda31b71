#include "explorer.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "lawsmith/soundness.hpp"
#include "log_linear.hpp"
#include "proposer.hpp"

namespace lawsmith::lsrf5 {
namespace {

/// A network must be this many nats shorter to count as a new one.
constexpr double least_saving = 0.5;

/// Sums of powers approach a logarithm in two ways, with coefficients that grow without bound:
/// two terms cancel, or the exponents of one vanish. Neither is a law.
bool is_degenerate(const Network& network, const TrainingSet& set) {
  const auto vanishes = [&](const Term& term) {
    return network.has_intercept && std::ranges::all_of(term.factors, [](const Factor& factor) {
             return std::abs(factor.exponent) < 0.02;
           });
  };
  const bool cancels = network.cancellation > 1e4 && network.error > 1e6 * set.error_floor();
  return cancels || std::ranges::any_of(network.terms, vanishes);
}

}  // namespace

Explorer::Explorer(const Lesson& lesson, Noise noise, std::size_t max_terms, Meter& meter)
    : noise_(noise), set_(lesson, noise, meter), trainer_(set_), best_(max_terms + 1) {}

void Explorer::persist(Archive& archive) {
  const std::size_t sizes = best_.size();
  archive(best_);
  if (!archive.restoring()) return;
  require_sound(best_.size() == sizes);
  const auto is_unsound = [&](const Factor& factor) {
    return factor.input >= set_.inputs().size() || !std::isfinite(factor.exponent);
  };
  for (std::size_t terms = 0; terms < sizes; ++terms) {
    const Network& network = best_[terms];
    require_sound((network.terms.empty() || network.terms.size() == terms) &&
                  !network.any_factor(is_unsound));
    for (const Term& term : network.terms)
      require_sound(term.factors.size() <= set_.inputs().size());
  }
}

std::vector<Network> Explorer::fit_power_law(Random& random) {
  Network network = best_single_term({.has_intercept = false}, {0}, random);
  trainer_.train(network);
  return {network};
}

std::vector<Network> Explorer::grow(std::size_t terms, Random& random) {
  if (terms == 1) return train_and_keep(best_single_term({}, likely_shifts(set_), random));
  Network network = best_within(terms - 1);
  Proposer(set_, random).add_screened_term(network);
  return train_and_keep(std::move(network));
}

std::vector<Network> Explorer::restart(std::size_t terms, Random& random) {
  enum Start : std::uint8_t { extend, split, replace, fresh };
  constexpr std::array odds{2.0, 1.0, 3.0, 3.0};
  const std::size_t start = random.weighted(odds);

  Proposer proposer(set_, random);
  Network network = start == fresh ? Network{} : best_within(start == replace ? terms : terms - 1);
  std::vector<Term> hints;
  if (start == split) proposer.split_term(network);
  if (start == extend) hints = network.terms;
  while (start == replace && !network.terms.empty() && (hints.empty() || random.chance(0.4))) {
    hints.push_back(proposer.remove_term(network));
  }
  if (random.chance(0.5)) hints.clear();
  for (std::size_t count = network.terms.size(); count < terms; ++count) {
    if (random.chance(0.5)) {
      proposer.add_screened_term(network, hints);
    } else {
      proposer.add_random_term(network);
    }
  }
  return train_and_keep(std::move(network));
}

Network Explorer::smaller(const Network& network) {
  Network thinner = network;
  trainer_.thin(thinner);
  Network shorter = without_weakest_term(network);
  const auto cost_per_parameter = [&](const Network& rest) {
    if (rest.parameters() >= network.parameters()) return Network::unfit;
    return (rest.error - network.error) /
           static_cast<double>(network.parameters() - rest.parameters());
  };
  return cost_per_parameter(thinner) < cost_per_parameter(shorter) ? thinner : shorter;
}

Bar Explorer::bar(std::size_t terms) const {
  Bar bar;
  for (std::size_t fewer = 1; fewer < terms; ++fewer) {
    bar.loss = std::min(bar.loss, best_[fewer].error);
    bar.description = std::min(bar.description, best_[fewer].description);
  }
  return bar;
}

/// The best of the log-linear fits and a screened monomial, for a network without terms.
Network Explorer::best_single_term(Network network, const std::vector<double>& shifts,
                                   Random& random) {
  Network best = network;
  Proposer(set_, random).add_screened_term(best);
  trainer_.solve(best);
  for (const double shift : shifts) {
    if (set_.meter().must_stop()) break;
    network.terms = {log_linear_term(set_, shift)};
    if (network.terms.front().factors.empty() || network.parameters() > set_.rows()) continue;
    trainer_.solve(network);
    if (network.description < best.description) best = network;
  }
  return best;
}

Network Explorer::without_weakest_term(const Network& network) {
  Network best;
  for (std::size_t k = 0; k < network.terms.size() && !set_.meter().must_stop(); ++k) {
    Network rest = network;
    rest.terms.erase(rest.terms.begin() + static_cast<std::ptrdiff_t>(k));
    trainer_.solve(rest);
    if (rest.error < best.error) best = std::move(rest);
  }
  return best;
}

Network Explorer::best_within(std::size_t terms) const {
  while (terms > 0 && best_[terms].terms.empty()) --terms;
  return best_[terms];
}

/// A spare term often opens a way to the optimum, so each gain is also tried with a term fewer.
std::vector<Network> Explorer::train_and_keep(Network network) {
  std::vector<Network> improved;
  while (!network.terms.empty() && network.parameters() <= set_.rows() &&
         !set_.meter().must_stop()) {
    trainer_.train(network);
    Network& best = best_[network.terms.size()];
    if (network.terms.empty() || !(network.description < best.description - least_saving)) break;
    if (!is_degenerate(network, set_)) {
      best = network;
      improved.insert(improved.begin(), network);
    }
    network = without_weakest_term(network);
  }
  return improved;
}

}  // namespace lawsmith::lsrf5
