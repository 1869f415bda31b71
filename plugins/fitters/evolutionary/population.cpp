#include "population.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "lawsmith/soundness.hpp"

namespace lawsmith::evolutionary {
namespace {

/// A complexity below 64 has a niche to itself. Above that, each doubling has 32.
constexpr std::uint32_t niche_of(int complexity) {
  const auto value = static_cast<std::uint32_t>(complexity);
  const auto shift = static_cast<std::uint32_t>(std::bit_width(value >> 6U));
  return 32 * shift + (value >> shift);
}

/// An integer that sorts as the fitness does and ends in the place, so ranking needs no branches.
std::uint64_t ranked(float fitness, std::size_t place) {
  const auto bits = std::bit_cast<std::uint32_t>(fitness);
  return std::uint64_t{bits ^ (-(bits >> 31U) | 0x80000000U)} << 32U | place;
}

bool is_sound_grade(const Grade& grade) {
  constexpr double highest_level = 1000;  // No finite loss reaches it.
  return (grade.level == invalid_loss || std::abs(grade.level) < highest_level) &&
         grade.complexity >= 0;
}

}  // namespace

Population::Population(const Options& options)
    : options_(options),
      cost_per_neighbour_(options.crowding / static_cast<double>(options.members)),
      members_(options.members),
      entries_(options.members),
      crowds_(niche_of(std::numeric_limits<int>::max()) + 1),
      latest_(std::bit_ceil(8 * options.members)),
      drawn_(options.tournament) {}

void Population::clear() {
  size_ = oldest_ = 0;
  best_ = {};
  std::ranges::fill(crowds_, 0);
  unbeaten_.clear();
  for (Elite& elite : elites_) elite.member.grade = {};
}

double Population::fitness(const Grade& grade) const {
  return cost(grade) + cost_per_neighbour_ * crowds_[niche_of(grade.complexity)];
}

const Member& Population::tournament(Random& random) {
  const auto per_neighbour = static_cast<float>(cost_per_neighbour_);
  std::uint64_t winner = ~std::uint64_t{0};
  for (std::uint64_t& entrant : drawn_) {
    const std::size_t place = random.below(size_);
    const Entry entry = entries_[place];
    const auto excess = static_cast<float>(contrast_ * (entry.level - best_.level));
    entrant = ranked(
        excess + entry.penalty + per_neighbour * static_cast<float>(crowds_[entry.niche]), place);
    winner = std::min(winner, entrant);
  }
  auto rank = drawn_.begin();
  while (rank + 1 != drawn_.end() && !random.chance(options_.best_wins)) ++rank;
  if (rank != drawn_.begin()) {
    std::ranges::nth_element(drawn_, rank);
    winner = *rank;
  }
  return members_[static_cast<std::uint32_t>(winner)];
}

std::uint64_t Population::fingerprint(const Grade& grade) const {
  return scramble(static_cast<std::int64_t>(contrast_ * grade.level / options_.resolution));
}

bool Population::has_twin(const Member& child) const {
  const std::uint64_t print = fingerprint(child.grade);
  const std::size_t place = latest_[print & (latest_.size() - 1)];
  return place < size_ && fingerprint(members_[place].grade) == print &&
         members_[place].formula.size() <= child.formula.size();
}

void Population::replace_oldest(Member& member) {
  replace(oldest_, member);
  oldest_ = oldest_ + 1 == members_.size() ? 0 : oldest_ + 1;
}

void Population::replace(std::size_t place, Member& member) {
  if (place == size_) {
    ++size_;
  } else {
    --crowds_[entries_[place].niche];
  }
  record(member);
  entries_[place] = {member.grade.level, static_cast<float>(member.grade.penalty),
                     niche_of(member.grade.complexity)};
  ++crowds_[entries_[place].niche];
  latest_[fingerprint(member.grade) & (latest_.size() - 1)] = static_cast<std::uint16_t>(place);
  std::swap(members_[place], member);
}

bool Population::is_record(const Grade& grade) const {
  const std::size_t niche = niche_of(grade.complexity);
  return niche >= elites_.size() ||
         cost(grade) < cost(elites_[niche].member.grade) - options_.resolution;
}

void Population::record(const Member& member) {
  if (!is_record(member.grade)) return;
  const std::size_t niche = niche_of(member.grade.complexity);
  if (niche >= elites_.size()) elites_.resize(niche + 1);
  elites_[niche].member = member;
  elites_[niche].offered = false;
  if (cost(member.grade) < cost(best_)) best_ = member.grade;
  unbeaten_.clear();
}

const Member* Population::any_elite(Random& random) {
  if (unbeaten_.empty()) {
    double lowest = invalid_loss;
    for (std::uint32_t niche = 0; niche < elites_.size(); ++niche) {
      const double level = elites_[niche].member.grade.level;
      if (level < lowest - options_.resolution / contrast_) unbeaten_.push_back(niche);
      lowest = std::min(lowest, level);
    }
  }
  return unbeaten_.empty() ? nullptr : &elites_[random.pick(unbeaten_)].member;
}

void Population::persist(Archive& archive) {
  archive(members_, entries_, size_, oldest_, crowds_, latest_, elites_, best_, contrast_,
          unbeaten_);
}

bool Population::is_sound(const Language& language) const {
  const Population fresh(options_);
  const std::size_t room = options_.members;
  if (members_.size() != room || entries_.size() != room || size_ > room ||
      (size_ < room ? oldest_ != size_ : oldest_ >= room) ||
      crowds_.size() != fresh.crowds_.size() || latest_.size() != fresh.latest_.size() ||
      !(contrast_ >= 1 && contrast_ <= most_contrast) || !is_sound_grade(best_)) {
    return false;
  }
  const auto is_alive = [&](const Member& member) {
    return is_sound_grade(member.grade) && member.grade.is_valid() &&
           is_well_formed(member.formula, language);
  };
  for (std::size_t place = 0; place < size_; ++place) {
    if (!is_alive(members_[place]) || entries_[place].niche >= crowds_.size()) return false;
  }
  const auto is_sound_elite = [&](const Elite& elite) {
    return is_sound_grade(elite.member.grade) &&
           (!elite.member.grade.is_valid() || is_alive(elite.member));
  };
  const auto is_taken = [&](std::uint32_t niche) {
    return niche < elites_.size() && elites_[niche].member.grade.is_valid();
  };
  const auto has_member = [](const Elite& elite) { return elite.member.grade.is_valid(); };
  return std::ranges::all_of(elites_, is_sound_elite) && std::ranges::all_of(unbeaten_, is_taken) &&
         (size_ == 0 || std::ranges::any_of(elites_, has_member));
}

}  // namespace lawsmith::evolutionary
