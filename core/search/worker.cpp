#include "search/worker.hpp"

#include <algorithm>
#include <stdexcept>

#include "base/strings.hpp"
#include "lawsmith/error.hpp"
#include "lawsmith/soundness.hpp"
#include "search/supervisor.hpp"

namespace lawsmith::core {

bool is_printable(ExpressionView formula, const Language& language) {
  return !language.is_real() || std::ranges::all_of(formula, [](const Node& node) {
    return !node.is_constant() || std::isfinite(node.number());
  });
}

std::optional<Finding> judge(ExpressionView formula, const std::string& fitter,
                             const Problem& problem, const Front& front, Meter& meter) {
  if (!is_well_formed(formula, problem.language)) {
    throw std::invalid_argument("it reported nodes that do not form a formula");
  }
  const auto is_same = [&](const Finding& entry) {
    return std::ranges::equal(entry.formula, formula);
  };
  if (!is_printable(formula, problem.language) || std::ranges::any_of(front.entries(), is_same)) {
    return std::nullopt;
  }
  std::optional<Expression> admitted = problem.admissible(formula);
  if (!admitted) return std::nullopt;

  Expression& rounded = *admitted;
  auto complexity = problem.admits(rounded);
  if (!complexity) return std::nullopt;
  const auto quality = problem.objective.assess(rounded, front.bar(*complexity), meter);
  // A complexity measure may look at the digits of the constants.
  if (quality) complexity = problem.admits(rounded);
  if (!quality || !complexity) return std::nullopt;
  return Finding{std::move(rounded), *complexity, *quality, fitter};
}

Worker::Worker(const Problem& problem, const Fitter& fitter, Identity identity,
               const std::atomic<bool>& time_is_up)
    : problem_(problem), fitter_(fitter), identity_(std::move(identity)) {
  meter_.time_is_up = &time_is_up;
}

Outcome Worker::run(const Assignment& assignment, const Front& front) {
  assignment_ = &assignment;
  front_ = &front;
  outcome_ = {};
  try {
    if (!task_) task_ = start_task(fitter_, *this);
    // Starting is not counted, since a resumed run does it again.
    meter_ = {0, 0, assignment.evaluations, meter_.time_is_up};
    random_ = {identity_.seed, identity_.fitter_position, identity_.index, assignment.round};
    outcome_.next = task_->round();
  } catch (const ComponentFailure& failure) {
    outcome_.failure = failure.what();
  } catch (...) {
    outcome_.failure = blame();
  }
  outcome_.evaluations = meter_.evaluations;
  outcome_.work = meter_.work;
  return std::move(outcome_);
}

std::string Worker::save() {
  if (!task_) return {};
  try {
    Archive archive;
    task_->persist(archive);
    return archive.saved() + '.';  // Even a task without state has started.
  } catch (...) {
    throw ComponentFailure(blame());
  }
}

void Worker::restore(std::string_view state, const Front& front) {
  if (state.empty()) return;
  try {
    static const Assignment none;
    assignment_ = &none;
    front_ = &front;
    task_ = start_task(fitter_, *this);
    Archive archive(state.substr(0, state.size() - 1));
    task_->persist(archive);
  } catch (...) {
    throw InputError(blame());
  }
}

std::string Worker::blame() const {
  return "the fitter '" + identity_.fitter_name + "' failed: " + current_error();
}

bool Worker::active() const {
  // Asking costs a little, so that even a task that counts nothing comes to the end of its round.
  meter_.count(0, 10);
  return meter_.work < assignment_->work && !meter_.must_stop();
}

bool Worker::report(ExpressionView formula) {
  auto finding = judge(formula, identity_.fitter_name, problem_, *front_, meter_);
  if (!finding) return false;
  if (front_ != &own_front_) {
    own_front_ = *front_;
    front_ = &own_front_;
  }
  if (!own_front_.offer(*finding)) return false;
  outcome_.findings.push_back(std::move(*finding));
  return true;
}

void Worker::send(ExpressionView formula) {
  outcome_.sent.emplace_back(formula.begin(), formula.end());
}

std::span<const Expression> Worker::received() const { return assignment_->received; }

}  // namespace lawsmith::core
