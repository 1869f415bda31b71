#pragma once

#include <vector>

#include "lawsmith/random.hpp"
#include "trainer.hpp"

namespace lawsmith::lsrf5 {

/// Searches one TrainingSet, and keeps the best network for each number of terms. Each attempt
/// returns the networks that it improved, those with fewer terms first.
class Explorer {
 public:
  Explorer(const Lesson& lesson, Noise noise, std::size_t max_terms, Meter& meter);
  Explorer(const Explorer&) = delete;

  /// One term and no intercept.
  std::vector<Network> fit_power_law(Random& random);
  /// The most promising start with this many terms, given the best network with one fewer.
  std::vector<Network> grow(std::size_t terms, Random& random);
  /// A random start with this many terms.
  std::vector<Network> restart(std::size_t terms, Random& random);

  /// The network less a few factors or a term, whichever costs less. It may have no terms left.
  Network smaller(const Network& network);

  /// The lowest error and the shortest description with fewer terms than this.
  [[nodiscard]] Bar bar(std::size_t terms) const;
  [[nodiscard]] const TrainingSet& set() const { return set_; }
  [[nodiscard]] Noise noise() const { return noise_; }
  void persist(Archive& archive);

 private:
  Network best_single_term(Network network, const std::vector<double>& shifts, Random& random);
  Network without_weakest_term(const Network& network);
  [[nodiscard]] Network best_within(std::size_t terms) const;
  std::vector<Network> train_and_keep(Network network);

  Noise noise_;
  TrainingSet set_;
  Trainer trainer_;
  std::vector<Network> best_;  // By number of terms.
};

}  // namespace lawsmith::lsrf5
