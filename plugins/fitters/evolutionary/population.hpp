#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "lawsmith/language.hpp"
#include "lawsmith/random.hpp"
#include "member.hpp"
#include "options.hpp"

namespace lawsmith::evolutionary {

inline constexpr double most_contrast = 100;

/// The best formula of one complexity that an island has had.
struct Elite {
  Member member;
  bool offered = false;

  void persist(Archive& archive) { archive(member, offered); }
};

/// An island's members, in order of age, and its elites.
class Population {
 public:
  explicit Population(const Options& options);

  void clear();
  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] const Member& operator[](std::size_t place) const { return members_[place]; }

  /// How much a difference of 1 in the loss level counts, against the penalties.
  void set_contrast(double contrast) { contrast_ = contrast; }
  [[nodiscard]] double cost(const Grade& grade) const {
    return contrast_ * grade.level + grade.penalty;
  }
  /// The cost, raised where the complexity is common.
  [[nodiscard]] double fitness(const Grade& grade) const;
  /// There must be a member.
  const Member& tournament(Random& random);
  /// Whether a member at most as long has the same loss, and so most likely the same values.
  [[nodiscard]] bool has_twin(const Member& child) const;

  /// These take a valid member, and leave in its place a spare whose memory can be used again.
  void replace_oldest(Member& member);
  void replace(std::size_t place, Member& member);

  [[nodiscard]] bool is_record(const Grade& grade) const;
  /// Keeps a copy if it is the best of its complexity.
  void record(const Member& member);
  /// By rising complexity, with invalid ones in the gaps.
  [[nodiscard]] std::span<Elite> elites() { return elites_; }
  /// One that beats all simpler ones, or null.
  const Member* any_elite(Random& random);
  /// The grade of lowest cost that any member has had; invalid if there was none.
  [[nodiscard]] const Grade& best() const { return best_; }

  void persist(Archive& archive);
  /// Whether what `persist` restored is safe to use.
  [[nodiscard]] bool is_sound(const Language& language) const;

 private:
  /// What a tournament reads, packed to stay in the cache.
  struct Entry {
    double level;
    float penalty;
    std::uint32_t niche;

    void persist(Archive& archive) { archive(level, penalty, niche); }
  };

  [[nodiscard]] std::uint64_t fingerprint(const Grade& grade) const;

  const Options& options_;
  double cost_per_neighbour_;
  std::vector<Member> members_;
  std::vector<Entry> entries_;
  std::size_t size_ = 0;
  std::size_t oldest_ = 0;
  std::vector<std::uint16_t> crowds_;  // Members in each niche.
  std::vector<std::uint16_t> latest_;  // By fingerprint, the last place to take such a member.
  std::vector<Elite> elites_;          // By niche.
  Grade best_;
  double contrast_ = 1;
  std::vector<std::uint32_t> unbeaten_;  // Niches; empty when out of date.
  std::vector<std::uint64_t> drawn_;
};

}  // namespace lawsmith::evolutionary
