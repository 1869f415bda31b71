#include "proposer.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "columns.hpp"

namespace lawsmith::lsrf5 {
namespace {

constexpr int random_monomials = 150;
constexpr int climbing_steps = 6;
/// How many inputs of a wide table count as likely.
constexpr std::size_t shortlist = 16;

/// Keeps the best of the terms that it is shown.
class Screen {
 public:
  Screen(const TrainingSet& set, const Projection& projection)
      : set_(set), projection_(projection), values_(set.padded_rows()) {}

  void show(const Term& term) {
    if (set_.meter().must_stop()) return;
    set_.evaluate(term, values_.data());
    set_.count(1, projection_.passes());
    const double gain = projection_.gain(values_);
    if (gain <= gain_) return;
    gain_ = gain;
    best_ = term;
  }
  [[nodiscard]] const Term& best() const { return best_; }
  [[nodiscard]] double gain() const { return gain_; }

 private:
  const TrainingSet& set_;
  const Projection& projection_;
  Column<double> values_;
  Term best_;
  double gain_ = 0;
};

}  // namespace

bool Proposer::multiply(Term& term, std::size_t input, int power) const {
  if (!term.uses(input)) term.factors.push_back({.input = input});
  const auto factor = std::ranges::find(term.factors, input, &Factor::input);
  factor->exponent += power;
  factor->odd ^= set_.inputs()[input].has_negative && power % 2 != 0;
  if (factor->exponent < 0 && set_.inputs()[input].has_zero) return false;
  if (factor->exponent == 0) term.factors.erase(factor);
  return !term.factors.empty();
}

/// An input of a missing term shows in the size of the residuals, even if its sign hides it from
/// the residuals themselves.
std::vector<std::size_t> Proposer::inputs_by_relevance(const Projection& projection) const {
  Column<double> sizes = projection.residual();
  for (double& size : sizes) size = std::abs(size);
  std::vector<double> relevance;
  for (const Input& input : set_.inputs()) {
    const auto overlap = [&](const Column<double>& column) {
      return std::abs(dense::dot(input.log.data(), column.data(), column.size()));
    };
    const double length = std::sqrt(overlap(input.log));
    const double strength = (overlap(sizes) + overlap(projection.residual())) / length;
    relevance.push_back(std::isfinite(strength) ? strength : 0);
  }
  set_.count(0, 3 * relevance.size());
  std::vector<std::size_t> ranked(relevance.size());
  std::iota(ranked.begin(), ranked.end(), 0);
  std::ranges::stable_sort(ranked, std::greater{}, [&](std::size_t i) { return relevance[i]; });
  return ranked;
}

Term Proposer::random_monomial(const std::vector<std::size_t>& ranked_inputs) {
  static constexpr std::array powers{1, 1, 1, 1, -1, -1, 2, 2, -2, 3};
  Term term;
  for (std::size_t left = 1 + random_.below(4); left > 0; --left) {
    // On a wide table, the first few inputs are drawn most often.
    const std::size_t reach = std::min(ranked_inputs.size(), std::size_t{6} << random_.below(3));
    const std::size_t input = ranked_inputs[random_.below(reach)];
    if (term.uses(input)) continue;
    const Input& facts = set_.inputs()[input];
    const int power = random_.pick(powers);
    // Poles inside an input's range are rare in laws.
    const bool may_divide = !facts.has_zero && (!facts.has_negative || random_.chance(0.2));
    multiply(term, input, may_divide ? power : std::abs(power));
  }
  return term;
}

void Proposer::add_screened_term(Network& network, const std::vector<Term>& hints) {
  const Projection projection = project_target(set_, network);
  std::vector<std::size_t> ranked = inputs_by_relevance(projection);
  Screen screen(set_, projection);
  Term neighbour;
  const auto show_neighbours = [&](const Term& term) {
    for (const std::size_t input : ranked) {
      for (const int power : {1, -1, 2}) {
        if (multiply(neighbour = term, input, power)) screen.show(neighbour);
      }
    }
  };

  show_neighbours({});
  for (int i = 0; i < random_monomials; ++i) screen.show(random_monomial(ranked));
  ranked.resize(std::min(ranked.size(), shortlist));
  for (const Term& hint : hints) show_neighbours(hint);
  double reached = 0;
  for (int step = 0; step < climbing_steps && screen.gain() > reached; ++step) {
    reached = screen.gain();
    show_neighbours(Term(screen.best()));
  }
  if (screen.gain() > 0) network.terms.push_back(screen.best());
}

void Proposer::add_random_term(Network& network) {
  Term term = random_monomial(inputs_by_relevance(project_target(set_, network)));
  for (Factor& factor : term.factors) {
    if (!set_.inputs()[factor.input].has_negative) factor.exponent *= random_.uniform(0.3, 1.3);
  }
  network.terms.push_back(std::move(term));
}

void Proposer::split_term(Network& network) {
  if (network.terms.empty()) return add_random_term(network);
  Term first = remove_term(network);
  Term second = first;
  for (std::size_t i = 0; i < first.factors.size(); ++i) {
    const double change = first.factors[i].exponent * random_.uniform(-1, 1);
    first.factors[i].exponent += change;
    second.factors[i].exponent -= change;
  }
  network.terms.push_back(std::move(first));
  network.terms.push_back(std::move(second));
}

Term Proposer::remove_term(Network& network) {
  std::swap(random_.pick(network.terms), network.terms.back());
  Term removed = std::move(network.terms.back());
  network.terms.pop_back();
  return removed;
}

}  // namespace lawsmith::lsrf5
