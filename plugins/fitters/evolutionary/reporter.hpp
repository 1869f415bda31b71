#pragma once

#include <memory>
#include <span>
#include <vector>

#include "grader.hpp"
#include "lawsmith/fitter.hpp"
#include "population.hpp"

namespace lawsmith::evolutionary {

/// Takes an island's elites to the host's front, in full precision and on all rows. That is slow,
/// so the most promising go first, and the work is held to a share of the island's.
class Reporter {
 public:
  Reporter(const Options& options, TaskContext& context, Grader& grader);

  /// Tells it of work that the island has done.
  void earn(double work) { allowance_ += options_.reporting * work; }
  /// Returns false if no elite is worth it, or the allowance is spent.
  bool offer_one(std::span<Elite> elites);

  void persist(Archive& archive) { archive(allowance_, tried_); }

 private:
  /// How far a loss level is below the front's, at the least complexity that the member may have.
  [[nodiscard]] double lead(const Grade& grade, double level) const;
  void offer(const Member& member);
  double fit(Expression& formula);
  void report(Expression& formula, double loss);

  const Options& options_;
  TaskContext& context_;
  const Problem& problem_;
  Grader& grader_;
  std::unique_ptr<Scorer> all_rows_;
  int scaling_complexity_ = 0;
  double allowance_ = 0;
  std::vector<std::uint64_t> tried_;  // Hashes of the shapes and losses of recent offers.
  Expression formula_;
};

}  // namespace lawsmith::evolutionary
