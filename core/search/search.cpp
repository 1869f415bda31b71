#include "search/search.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "lawsmith/error.hpp"
#include "lawsmith/regression.hpp"
#include "search/alarm.hpp"
#include "search/convergence.hpp"
#include "search/executor.hpp"
#include "search/seeding.hpp"
#include "search/worker.hpp"

namespace lawsmith::core {
namespace {

constexpr double millisecond = 1e6;  // Of work.
/// Each fitter first has this much to itself, in order: enough to find a simple law.
constexpr double opening_work = 6 * millisecond;
/// Later rounds grow with the work done, up to this much for each task.
constexpr double most_work_per_task = 3 * millisecond;
constexpr double closing_work = 200 * millisecond;

/// A task, and what the host remembers of it between rounds.
struct Seat {
  std::size_t fitter = 0;
  std::unique_ptr<Worker> worker;
  Next next = Next::more;
  double credit = 0;  ///< Work granted and not yet done; negative after an overrun.
  std::uint64_t front_seen = 0;
  std::vector<Expression> inbox;
};

/// Every formula of such inputs is a constant, and the front starts with the best one.
bool no_input_varies(const Problem& problem) {
  const Regression* regression = problem.objective.regression();
  if (regression == nullptr) return false;
  for (std::size_t i = 0; i < problem.language.variables().size(); ++i) {
    if (!regression->input_summary(i).is_constant()) return false;
  }
  return true;
}

class Search {
 public:
  Search(const Problem& problem, const SearchPlan& plan) : problem_(problem), plan_(plan) {
    for (std::size_t position = 0; position < plan.fitters.size(); ++position) {
      const auto& [name, fitter] = plan.fitters[position];
      first_seat_.push_back(seats_.size());
      for (std::size_t index = 0; index < fitter->tasks(); ++index) {
        const Worker::Identity identity{name, position, index, plan.seed};
        seats_.push_back(
            {position, std::make_unique<Worker>(problem, *fitter, identity, time_is_up_)});
      }
    }
    first_seat_.push_back(seats_.size());
  }

  SearchResult run() {
    set_limits(1 - closing_share());
    seed();
    observe_front();

    std::optional<Stopped> stopped;
    while (!(stopped = reason_to_stop())) {
      grant_work();
      play_round();
      if (plan_.stop_early) observe_front();
    }
    if (stopped != Stopped::interrupted && stopped != Stopped::failed) close();
    const Finding* leader = result_.front.leader();
    if (!result_.failure.empty()) {
      stopped = Stopped::failed;
    } else if (stopped != Stopped::interrupted && plan_.stop_early && leader != nullptr &&
               leader->quality.exact) {
      stopped = Stopped::exact;
    }
    result_.stopped = *stopped;
    result_.seconds = elapsed();
    return std::move(result_);
  }

 private:
  [[nodiscard]] double elapsed() const {
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - plan_.started).count();
  }

  void seed() {
    try {
      seed_front(problem_, plan_.seed, time_is_up_, result_.front,
                 [&](Finding finding) { merge(std::move(finding)); });
    } catch (const std::exception& error) {
      result_.failure = error.what();
    }
  }

  /// This evaluates formulas, so a plugin may fail in it.
  void observe_front() {
    try {
      if (result_.failure.empty()) convergence_.observe(result_.front, work_);
    } catch (const ComponentFailure& failure) {
      result_.failure = failure.what();
    }
  }

  /// The part of the budget that is kept for the last round.
  [[nodiscard]] double closing_share() const {
    constexpr double most = 0.05;
    if (plan_.budget.evaluations)
      return std::min(most, 5000 / static_cast<double>(*plan_.budget.evaluations));
    return std::min(most, 0.1 / plan_.budget.seconds.value_or(1));
  }

  void set_limits(double share) {
    alarm_.reset();
    time_is_up_ = false;
    if (plan_.budget.evaluations) {
      const auto all = *plan_.budget.evaluations;
      evaluation_limit_ = all - static_cast<std::uint64_t>((1 - share) * static_cast<double>(all));
    }
    if (!plan_.budget.seconds) return;
    constexpr double longest = 1e9;  // The clock's range is finite.
    const std::chrono::duration<double> limit(std::min(longest, share * *plan_.budget.seconds));
    time_is_up_ = elapsed() >= limit.count();
    alarm_.emplace(time_is_up_,
                   plan_.started + std::chrono::duration_cast<std::chrono::nanoseconds>(limit));
  }

  [[nodiscard]] bool wants_work(const Seat& seat) const {
    return seat.next == Next::more ||
           (seat.next == Next::wait && seat.front_seen != front_version_);
  }

  [[nodiscard]] std::optional<Stopped> reason_to_stop() const {
    if (!result_.failure.empty()) return Stopped::failed;
    if (plan_.interrupted != nullptr && *plan_.interrupted) return Stopped::interrupted;
    if (plan_.stop_early && convergence_.is_exact()) return Stopped::exact;
    if (plan_.stop_early && (convergence_.is_settled() || no_input_varies(problem_)))
      return Stopped::converged;
    if (time_is_up_ || result_.evaluations >= evaluation_limit_) return Stopped::budget;
    if (std::ranges::none_of(seats_, [&](const Seat& seat) { return wants_work(seat); }))
      return Stopped::converged;
    return std::nullopt;
  }

  void grant_work() {
    const bool opening = round_ < plan_.fitters.size();
    std::vector<double> claims(seats_.size());
    double total = 0;
    double claimants = 0;
    for (std::size_t i = 0; i < seats_.size(); ++i) {
      const Seat& seat = seats_[i];
      if (!wants_work(seat) || (opening && seat.fitter != round_)) continue;
      const Fitter& fitter = *plan_.fitters[seat.fitter].fitter;
      total += claims[i] = std::max(1e-6, fitter.share()) / static_cast<double>(fitter.tasks());
      ++claimants;
    }
    const double work = opening ? opening_work
                                : std::min(std::max(opening_work, 0.2 * work_),
                                           most_work_per_task * std::max(8.0, claimants));
    for (std::size_t i = 0; i < seats_.size(); ++i) {
      if (claims[i] > 0) seats_[i].credit += work * claims[i] / total;
    }
  }

  /// One last round for each fitter whose tasks were waiting for the front to change.
  void close() {
    set_limits(1);
    for (std::size_t fitter = 0; fitter < plan_.fitters.size() && result_.failure.empty();
         ++fitter) {
      const bool polishes = plan_.fitters[fitter].fitter->has_last_word();
      for (Seat& seat : seats_) seat.credit = polishes && seat.fitter == fitter ? closing_work : 0;
      if (polishes && result_.evaluations < evaluation_limit_) play_round();
    }
  }

  void play_round() {
    std::vector<Seat*> players;
    for (Seat& seat : seats_) {
      if (wants_work(seat) && seat.credit > 0) players.push_back(&seat);
    }
    std::vector<Assignment> assignments;
    std::uint64_t evaluations_left = evaluation_limit_ - result_.evaluations;
    players.resize(std::min<std::uint64_t>(players.size(), evaluations_left));
    for (Seat* seat : players) {
      const std::uint64_t evaluations = evaluations_left / (players.size() - assignments.size());
      evaluations_left -= evaluations;
      assignments.push_back({round_, seat->credit, evaluations, std::exchange(seat->inbox, {})});
      seat->front_seen = front_version_;
    }

    std::vector<Outcome> outcomes(players.size());
    executor_.run(players.size(), [&](std::size_t i) {
      outcomes[i] = players[i]->worker->run(assignments[i], result_.front);
    });

    for (const Outcome& outcome : outcomes) work_ += outcome.work;
    for (std::size_t i = 0; i < players.size(); ++i)
      take_outcome(*players[i], std::move(outcomes[i]));
    ++round_;
    result_.seconds = elapsed();
    if (plan_.progress) plan_.progress(result_);
  }

  void take_outcome(Seat& seat, Outcome outcome) {
    seat.next = outcome.next;
    seat.credit = std::min(0.0, seat.credit - outcome.work);
    result_.evaluations += outcome.evaluations;
    for (Finding& finding : outcome.findings) merge(std::move(finding));
    if (outcome.failure && result_.failure.empty()) result_.failure = *outcome.failure;

    // All tasks of a fitter pass on by the same distance, so each hears from exactly one other.
    const std::size_t first = first_seat_[seat.fitter];
    const std::size_t tasks = first_seat_[seat.fitter + 1] - first;
    const std::size_t distance = 1 + Random{plan_.seed, round_}.below(tasks - 1);
    const auto index = static_cast<std::size_t>(&seat - &seats_[first]);
    if (!outcome.sent.empty())
      seats_[first + (index + distance) % tasks].inbox = std::move(outcome.sent);
  }

  void merge(Finding finding) {
    if (result_.front.offer(std::move(finding))) ++front_version_;
  }

  const Problem& problem_;
  const SearchPlan& plan_;
  std::atomic<bool> time_is_up_ = false;
  std::optional<Alarm> alarm_;
  Executor executor_{plan_.threads};
  std::vector<Seat> seats_;
  std::vector<std::size_t> first_seat_;  // By fitter, and then the end.
  SearchResult result_;
  std::uint64_t evaluation_limit_ = std::numeric_limits<std::uint64_t>::max();
  std::uint64_t round_ = 0;
  std::uint64_t front_version_ = 0;

  double work_ = 0;
  Convergence convergence_{problem_};
};

}  // namespace

std::string_view name_of(Stopped reason) {
  constexpr std::array<std::string_view, 5> names = {"exact", "converged", "budget", "interrupted",
                                                     "failed"};
  return names.at(static_cast<std::size_t>(reason));
}

SearchResult search(const Problem& problem, const SearchPlan& plan) {
  return Search(problem, plan).run();
}

}  // namespace lawsmith::core
