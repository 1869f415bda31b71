#pragma once

#include <memory>
#include <vector>

#include "search/crew.hpp"

namespace lawsmith::core {

/// Saves or restores a front. Throws InputError if a restored one cannot belong to the problem.
void persist_front(Archive& archive, Front& front, const Problem& problem);

/// The fitters' tasks and the front that they share. It knows no clock, so its state after a round
/// depends only on the seed, unless a limit has cut that round or an earlier one short.
class Rounds {
 public:
  Rounds(const Problem& problem, const SearchPlan& plan, std::unique_ptr<Crew> crew);

  /// Both spend about so many evaluations at most.
  void play(std::uint64_t evaluations);
  /// A round for this fitter alone, if it has the last word.
  void play_last(std::size_t fitter, std::uint64_t evaluations);
  void merge(Finding finding);

  [[nodiscard]] bool is_idle() const;
  /// Whether a limit has stopped a task. A larger budget would then have led to another state.
  [[nodiscard]] bool were_cut() const { return were_cut_; }
  /// Whether a round with so many evaluations might be cut, to judge by the earlier ones.
  [[nodiscard]] bool may_exhaust(std::uint64_t evaluations) const;
  [[nodiscard]] double work() const { return work_; }
  /// Its `seconds` and `stopped` are left to the caller.
  [[nodiscard]] SearchResult& result() { return result_; }
  [[nodiscard]] const SearchResult& result() const { return result_; }

  /// Throws InputError if what it restores is unsound, and ComponentFailure if a task cannot save.
  void persist(Archive& archive);

 private:
  /// What a fitter says of itself, asked once.
  struct Team {
    std::size_t first_seat;
    std::size_t tasks;
    double share;
    bool has_last_word;
  };
  /// A task, and what the host remembers of it between rounds.
  struct Seat {
    std::size_t team = 0;
    Next next = Next::more;
    double credit = 0;  ///< Work granted and not yet done; negative after an overrun.
    std::uint64_t front_seen = 0;
    std::vector<Expression> inbox;
  };

  [[nodiscard]] bool wants_work(const Seat& seat) const;
  void grant_work();
  void spend_credit(std::uint64_t evaluations);
  void take_outcome(Seat& seat, Outcome outcome);

  const Problem& problem_;
  std::uint64_t seed_;
  std::unique_ptr<Crew> crew_;
  std::vector<Team> teams_;
  std::vector<Seat> seats_;
  SearchResult result_;
  std::uint64_t round_ = 0;
  std::uint64_t front_version_ = 0;
  double work_ = 0;
  std::uint64_t most_spent_ = 0;  // Evaluations, by one task in one round.
  bool were_cut_ = false;
};

}  // namespace lawsmith::core
