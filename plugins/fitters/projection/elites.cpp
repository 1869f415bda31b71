#include "elites.hpp"

#include <algorithm>
#include <cmath>

#include "lawsmith/objective.hpp"

namespace lawsmith::projection {
namespace {

constexpr std::size_t slots = 1024;
constexpr int largest_size = 48;
/// A niche is not worth keeping if smaller candidates do this much better.
constexpr double hopeless = 1.5;

}  // namespace

Niche& Niche::add(const Piece& piece, const Language& language) {
  ++pieces;
  size += 1 + piece_size(piece.nodes, language);
  for (const Node& node : piece.nodes) {
    if (!node.is_operation()) continue;
    const Operator& record = language[node.index];
    if (record.facts.period > 0) {
      functions |= 1U;
    } else if (record.role == Role::exponential) {
      functions |= 2U;
    } else if (record.role == Role::none || record.role == Role::logarithm) {
      functions |= 4U << (node.index % 29);
    }
  }
  return *this;
}

std::size_t Niche::slot() const {
  return scramble(std::uint64_t{functions} << 32U | pieces << 16U | static_cast<unsigned>(size)) %
         slots;
}

void Elites::clear() {
  members_.clear();
  places_.assign(slots, 0);
  best_by_size_.assign(largest_size + 1, invalid_loss);
}

bool Elites::is_sound(const Language& language) const {
  const auto is_sound_candidate = [&](const Candidate& candidate) {
    return std::ranges::all_of(candidate.pieces, [&](const Piece& piece) {
      return is_sound_piece(piece.nodes, language);
    });
  };
  return !members_.empty() && members_.size() <= slots && places_.size() == slots &&
         best_by_size_.size() == largest_size + 1 && std::ranges::max(places_) <= members_.size() &&
         std::ranges::all_of(members_, is_sound_candidate);
}

double Elites::bar(const Niche& niche) const {
  if (niche.size > largest_size) return -invalid_loss;
  const std::size_t place = places_[niche.slot()];
  const double worth_keeping = best_by_size_[static_cast<std::size_t>(niche.size)] + hopeless;
  return place == 0 ? worth_keeping : std::min(worth_keeping, members_[place - 1].level - 1e-6);
}

void Elites::keep(const Niche& niche, std::span<const Piece> pieces, double level) {
  std::uint16_t& place = places_[niche.slot()];
  if (place == 0) {
    members_.emplace_back();
    place = static_cast<std::uint16_t>(members_.size());
  }
  Candidate& member = members_[place - 1U];
  member.pieces.assign(pieces.begin(), pieces.end());
  member.size = niche.size;
  member.level = level;
  for (auto size = static_cast<std::size_t>(niche.size); size < best_by_size_.size(); ++size) {
    best_by_size_[size] = std::min(best_by_size_[size], level);
  }
}

const Candidate& Elites::select(Random& random) const {
  // Each tournament has its own taste for size, so that every part of the front is bred from.
  const double range = best_by_size_.front() - best_by_size_.back();
  const double parsimony = (0.02 + 0.1 * range) * std::exp2(random.uniform(-2.5, 1));
  const Candidate* winner = &random.pick(members_);
  for (std::size_t rivals = 1 + random.below(12); rivals > 0; --rivals) {
    const Candidate& rival = random.pick(members_);
    if (rival.score(parsimony) < winner->score(parsimony)) winner = &rival;
  }
  return *winner;
}

const Candidate& Elites::best(double parsimony) const {
  return *std::ranges::min_element(
      members_, {}, [&](const Candidate& member) { return member.score(parsimony); });
}

}  // namespace lawsmith::projection
