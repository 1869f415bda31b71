#pragma once

#include <vector>

#include "lawsmith/random.hpp"
#include "projection.hpp"
#include "training_set.hpp"

namespace lawsmith::lsrf5 {

/// Changes to a network's structure, which give the Trainer a new start. The set must have inputs.
class Proposer {
 public:
  Proposer(const TrainingSet& set, Random& random) : set_(set), random_(random) {}

  /// Adds the monomial with small integer exponents that explains most of the residual, out of
  /// some hundreds. Those near the `hints` are among them.
  void add_screened_term(Network& network, const std::vector<Term>& hints = {});
  /// Adds a sparse term with random exponents.
  void add_random_term(Network& network);
  /// Shares out the factors of one term between two.
  void split_term(Network& network);
  /// Takes a random term out of a network that has one.
  Term remove_term(Network& network);

 private:
  [[nodiscard]] std::vector<std::size_t> inputs_by_relevance(const Projection& projection) const;
  Term random_monomial(const std::vector<std::size_t>& ranked_inputs);
  /// Multiplies by a power of an input, or returns false if the result would be undefined or 1.
  bool multiply(Term& term, std::size_t input, int power) const;

  const TrainingSet& set_;
  Random& random_;
};

}  // namespace lawsmith::lsrf5
