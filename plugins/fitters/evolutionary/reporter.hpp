#pragma once

#include <memory>
#include <span>
#include <vector>

#include "grader.hpp"
#include "lawsmith/fitter.hpp"
#include "population.hpp"

namespace lawsmith::evolutionary {

/// Takes an island's elites to the host's front, in full precision and on all rows. That is slow,
/// so the most promising go first, and the work is held to a share of the island's, except
/// for large gains.
class Reporter {
 public:
  Reporter(const Options& options, TaskContext& context, Grader& grader);

  /// Tells it of work that the island has done.
  void earn(double work) { allowance_ += options_.reporting * work; }
  /// Returns false if no elite is worth it.
  bool offer_one(std::span<Elite> elites);

  void persist(Archive& archive);

 private:
  /// Without the scale and the offset.
  [[nodiscard]] int least_complexity(const Grade& grade) const;
  /// How far a loss level is below the front's.
  [[nodiscard]] double lead(int complexity, double level) const;
  void offer(const Member& member);
  /// The formula ends in so many numbers that it may do as well without. `least` is its
  /// complexity then.
  void report_shortest_first(const Expression& formula, double level, int least,
                             int optional_numbers);
  /// Returns the loss level.
  double fit(Scorer& scorer, Expression& formula) const;
  /// Whether a level on the checker's rows beats the front at this complexity.
  bool is_gain(double level, int complexity);

  const Options& options_;
  TaskContext& context_;
  const Problem& problem_;
  Grader& grader_;
  std::unique_ptr<Scorer> checker_;
  std::unique_ptr<Scorer> all_rows_;  // Null if the checker has them all.
  double least_gain_ = 1e-4;          // In the loss level.
  int scaling_complexity_ = 0;
  double allowance_ = 0;
  std::vector<std::uint64_t> tried_;  // Hashes of the sizes and losses of recent offers.
};

}  // namespace lawsmith::evolutionary
