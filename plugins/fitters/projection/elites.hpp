#pragma once

#include <vector>

#include "lawsmith/random.hpp"
#include "lawsmith/soundness.hpp"
#include "piece.hpp"

namespace lawsmith::projection {

/// What sets candidates apart for the sake of variety.
struct Niche {
  int size = 0;
  std::uint32_t functions = 0;  ///< A bit for each family of functions used.
  std::uint32_t pieces = 0;

  Niche& add(const Piece& piece, const Language& language);
  [[nodiscard]] std::size_t slot() const;
};

struct Candidate {
  std::vector<Piece> pieces;
  int size = 0;
  double level = 0;  ///< The logarithm of the sum of squares left.

  [[nodiscard]] double score(double parsimony) const { return level + parsimony * size; }
  void persist(Archive& archive) { archive(pieces, size, level); }
};

/// The best candidate of each niche.
class Elites {
 public:
  void clear();
  /// The level that a candidate has to beat to be kept.
  [[nodiscard]] double bar(const Niche& niche) const;
  /// Keeps a candidate that beats its bar.
  void keep(const Niche& niche, std::span<const Piece> pieces, double level);

  /// These need at least one candidate. Parsimony is the level that a unit of size must gain.
  const Candidate& select(Random& random) const;
  [[nodiscard]] const Candidate& best(double parsimony) const;

  void persist(Archive& archive) { archive(members_, places_, best_by_size_); }
  /// Whether what `persist` restored is safe to breed from.
  [[nodiscard]] bool is_sound(const Language& language) const;

 private:
  std::vector<Candidate> members_;
  std::vector<std::uint16_t> places_;  // By slot: one more than the member's index, or 0.
  std::vector<double> best_by_size_;   // The best level at or below each size.
};

}  // namespace lawsmith::projection
