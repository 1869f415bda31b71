#include "search/worker.hpp"

#include <algorithm>
#include <stdexcept>

#include "base/strings.hpp"
#include "lawsmith/error.hpp"

namespace lawsmith::core {
namespace {

bool is_well_formed(ExpressionView formula, const Language& language) {
  std::vector<std::size_t> sizes;
  for (const Node& node : formula) {
    const bool is_known =
        node.is_operation()
            ? node.index < language.known().size() && language[node.index].arity == node.arity
            : node.arity == 0 && (node.is_constant() || node.index < language.variables().size());
    if (!is_known || sizes.size() < node.arity) return false;
    std::size_t size = 1;
    for (std::size_t i = 0; i < node.arity; ++i, sizes.pop_back()) size += sizes.back();
    if (size != node.size) return false;
    sizes.push_back(size);
  }
  return sizes.size() == 1;
}

}  // namespace

std::optional<Finding> judge(ExpressionView formula, const std::string& fitter,
                             const Problem& problem, const Front& front, Meter& meter) {
  if (!is_well_formed(formula, problem.language)) {
    throw std::invalid_argument("it reported nodes that do not form a formula");
  }
  const auto is_unprintable = [&](const Node& node) {
    return node.is_constant() && problem.language.is_real() && !std::isfinite(node.number());
  };
  const auto is_same = [&](const Finding& entry) {
    return std::ranges::equal(entry.formula, formula);
  };
  if (std::ranges::any_of(formula, is_unprintable) ||
      std::ranges::any_of(front.entries(), is_same)) {
    return std::nullopt;
  }
  auto complexity = problem.admits(formula);
  if (!complexity) return std::nullopt;

  Expression rounded(formula.begin(), formula.end());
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
    if (!task_) task_ = fitter_.start(*this);
    // Starting is not counted, since a resumed run does it again.
    meter_ = {0, 0, assignment.evaluations, meter_.time_is_up};
    random_ = {identity_.seed, identity_.fitter_position, identity_.index, assignment.round};
    outcome_.next = task_->round();
  } catch (const ComponentFailure& failure) {
    outcome_.failure = failure.what();
  } catch (...) {
    outcome_.failure = "the fitter '" + identity_.fitter_name + "' failed: " + current_error();
  }
  outcome_.evaluations = meter_.evaluations;
  outcome_.work = meter_.work;
  return std::move(outcome_);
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
