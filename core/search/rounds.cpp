#include "search/rounds.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "lawsmith/soundness.hpp"

namespace lawsmith::core {
namespace {

constexpr double millisecond = 1e6;  // Of work.
/// Each fitter first has this much to itself, in order: enough to find a simple law.
constexpr double opening_work = 6 * millisecond;
/// Later rounds grow with the work done, up to this much for each task.
constexpr double most_work_per_task = 3 * millisecond;
constexpr double closing_work = 200 * millisecond;
/// No task overruns its round by hours.
constexpr double deepest_debt = -1e7 * millisecond;
/// More tasks than these are meant for a cluster, where all wait for the slowest. So rounds are
/// stretched, which makes an overrun count for less, and no task gets much more than the others.
constexpr double many_tasks = 64;
constexpr double longest_stretch = 8;

/// Cuts claims to twice their mean, and returns their new total.
double level(std::vector<double>& claims, double total, double claimants) {
  for (double before = 2 * total; total < 0.99 * before;) {
    before = std::exchange(total, 0);
    for (double& claim : claims) total += claim = std::min(claim, 2 * before / claimants);
  }
  return total;
}

}  // namespace

void persist_front(Archive& archive, Front& front, const Problem& problem) {
  archive(front);
  if (!archive.restoring()) return;
  require_sound(std::ranges::is_sorted(front.entries(), {}, &Finding::complexity));
  for (const Finding& entry : front.entries()) {
    const Assessment& quality = entry.quality;
    require_sound(is_well_formed(entry.formula, problem.language) &&
                  is_printable(entry.formula, problem.language) &&
                  problem.admits(entry.formula) == entry.complexity &&
                  std::isfinite(quality.loss) && !std::isnan(quality.description) &&
                  quality.noise <= Noise::relative);
  }
}

Rounds::Rounds(const Problem& problem, const SearchPlan& plan, std::unique_ptr<Crew> crew)
    : problem_(problem), seed_(plan.seed), crew_(std::move(crew)) {
  for (const auto& [name, fitter] : plan.fitters) {
    teams_.push_back(
        {seats_.size(), fitter->tasks(), std::max(1e-6, fitter->share()), fitter->has_last_word()});
    seats_.insert(seats_.end(), teams_.back().tasks, {teams_.size() - 1});
  }
}

void Rounds::play(std::uint64_t evaluations) {
  grant_work();
  spend_credit(evaluations);
}

void Rounds::play_last(std::size_t fitter, std::uint64_t evaluations) {
  if (!teams_[fitter].has_last_word) return;
  for (Seat& seat : seats_) seat.credit = seat.team == fitter ? closing_work : 0;
  spend_credit(evaluations);
}

void Rounds::merge(Finding finding) {
  if (result_.front.offer(std::move(finding))) ++front_version_;
}

bool Rounds::is_idle() const {
  return std::ranges::none_of(seats_, [&](const Seat& seat) { return wants_work(seat); });
}

bool Rounds::may_exhaust(std::uint64_t evaluations) const {
  return evaluations / std::max<std::size_t>(1, seats_.size()) <= 2 * most_spent_;
}

void Rounds::persist(Archive& archive) {
  persist_front(archive, result_.front, problem_);
  archive(result_.evaluations, round_, front_version_, work_, most_spent_);
  if (archive.restoring()) require_sound(work_ >= 0 && std::isfinite(work_));
  for (Seat& seat : seats_) {
    archive(seat.next, seat.credit, seat.front_seen, seat.inbox);
    if (archive.restoring()) {
      require_sound(seat.next <= Next::done && seat.credit <= 0 && seat.credit >= deepest_debt &&
                    are_well_formed(seat.inbox, problem_.language));
    }
  }
  std::vector<std::string> states;
  if (!archive.restoring()) states = crew_->save();
  archive(states);
  if (archive.restoring()) crew_->restore(states, result_.front);
}

bool Rounds::wants_work(const Seat& seat) const {
  return seat.next == Next::more || (seat.next == Next::wait && seat.front_seen != front_version_);
}

void Rounds::grant_work() {
  const bool opening = round_ < teams_.size();
  std::vector<double> claims(seats_.size());
  double total = 0;
  double claimants = 0;
  for (std::size_t i = 0; i < seats_.size(); ++i) {
    const Seat& seat = seats_[i];
    if (!wants_work(seat) || (opening && seat.team != round_)) continue;
    const Team& team = teams_[seat.team];
    total += claims[i] = team.share / static_cast<double>(team.tasks);
    ++claimants;
  }
  double most_work = most_work_per_task * std::max(8.0, claimants);
  if (claimants > many_tasks) {
    most_work *= std::min(longest_stretch, claimants / many_tasks);
    total = level(claims, total, claimants);
  }
  const double work =
      opening ? opening_work : std::min(std::max(opening_work, 0.2 * work_), most_work);
  for (std::size_t i = 0; i < seats_.size(); ++i) {
    if (claims[i] > 0) seats_[i].credit += work * claims[i] / total;
  }
}

void Rounds::spend_credit(std::uint64_t evaluations) {
  std::vector<Seat*> players;
  for (Seat& seat : seats_) {
    if (wants_work(seat) && seat.credit > 0) players.push_back(&seat);
  }
  were_cut_ |= players.size() > evaluations;
  players.resize(std::min<std::uint64_t>(players.size(), evaluations));
  std::vector<Job> jobs;
  for (Seat* seat : players) {
    const std::uint64_t part = evaluations / (players.size() - jobs.size());
    evaluations -= part;
    jobs.push_back({static_cast<std::uint32_t>(seat - seats_.data()),
                    seat->next,
                    {round_, seat->credit, part, std::exchange(seat->inbox, {})}});
    seat->front_seen = front_version_;
  }

  std::vector<Outcome> outcomes = crew_->run(jobs, result_.front, front_version_);
  were_cut_ |= crew_->ran_out_of_time();
  for (std::size_t i = 0; i < players.size(); ++i) {
    were_cut_ |= outcomes[i].evaluations >= jobs[i].assignment.evaluations;
    take_outcome(*players[i], std::move(outcomes[i]));
  }
  ++round_;
}

void Rounds::take_outcome(Seat& seat, Outcome outcome) {
  seat.next = outcome.next;
  seat.credit = std::clamp(seat.credit - outcome.work, deepest_debt, 0.0);
  work_ += outcome.work;
  result_.evaluations += outcome.evaluations;
  most_spent_ = std::max(most_spent_, outcome.evaluations);
  for (Finding& finding : outcome.findings) merge(std::move(finding));
  if (result_.failure.empty()) result_.failure = outcome.failure;

  // All tasks of a fitter pass on by the same distance, so each hears from exactly one other.
  const Team& team = teams_[seat.team];
  const std::size_t distance = 1 + Random{seed_, round_}.below(team.tasks - 1);
  const auto index = static_cast<std::size_t>(&seat - &seats_[team.first_seat]);
  if (!outcome.sent.empty())
    seats_[team.first_seat + (index + distance) % team.tasks].inbox = std::move(outcome.sent);
}

}  // namespace lawsmith::core
