#include "python/binding/watch.hpp"

#include <utility>

#include "base/strings.hpp"
#include "lawsmith/text.hpp"

namespace lawsmith::python {

void Watch::operator()(const core::RunProgress& progress) {
  const Finding* leader = progress.front.leader();
  if (progress.seconds < due_ || leader == nullptr) return;
  due_ = 1 + 1.2 * progress.seconds;
  const std::scoped_lock lock(mutex_);
  news_.emplace(progress.seconds, progress.evaluations, core::printable(progress.target),
                core::printable(print(leader->formula, progress.problem.language)),
                progress.problem.objective.stated_loss(leader->quality.loss));
}

std::optional<Watch::News> Watch::take_news() {
  const std::scoped_lock lock(mutex_);
  return std::exchange(news_, std::nullopt);
}

}  // namespace lawsmith::python
