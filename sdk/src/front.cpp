#include "lawsmith/front.hpp"

#include <algorithm>
#include <tuple>

namespace lawsmith {
namespace {

bool beats(const Assessment& quality, const Bar& bar) {
  return quality.loss < bar.loss || quality.description < bar.description;
}

void raise(Bar& bar, const Assessment& quality) {
  // Past an exact formula, a lower loss only fits rounding errors.
  bar.loss = std::min(bar.loss, quality.exact ? -invalid_loss : quality.loss);
  bar.description = std::min(bar.description, quality.description);
}

}  // namespace

bool Front::offer(Finding finding) {
  if (!std::isfinite(finding.quality.loss) || !beats(finding.quality, bar(finding.complexity))) {
    return false;
  }
  entries_.push_back(std::move(finding));

  // With the lowest loss first in each size, an entry stays if it beats all that come before it.
  std::ranges::stable_sort(entries_, {}, [](const Finding& entry) {
    return std::tuple(entry.complexity, entry.quality.loss, entry.quality.description);
  });
  std::vector<Finding> kept;
  Bar reached;
  bool last_lowered_loss = true;
  for (Finding& entry : entries_) {
    if (!beats(entry.quality, reached)) continue;
    // One that stayed only for its description gives way to a shorter one of its size.
    if (!last_lowered_loss && kept.back().complexity == entry.complexity) kept.pop_back();
    last_lowered_loss = entry.quality.loss < reached.loss;
    raise(reached, entry.quality);
    kept.push_back(std::move(entry));
  }
  std::ranges::sort(kept, {}, [](const Finding& entry) {
    return std::pair(entry.complexity, -entry.quality.loss);
  });
  entries_ = std::move(kept);
  return true;
}

Bar Front::bar(int complexity) const {
  Bar result;
  for (const Finding& entry : entries_) {
    if (entry.complexity > complexity) break;
    raise(result, entry.quality);
  }
  return result;
}

double Front::score(std::size_t index) const {
  const Finding& entry = entries_[index];
  const Finding* simpler = nullptr;
  for (const Finding& other : entries_) {
    if (other.complexity >= entry.complexity) break;
    if (simpler == nullptr || other.quality.loss < simpler->quality.loss) simpler = &other;
  }
  if (simpler == nullptr) return 0;
  const double gain = loss_level(simpler->quality.loss) - loss_level(entry.quality.loss);
  return std::max(0.0, gain / (entry.complexity - simpler->complexity));
}

const Finding* Front::leader() const {
  if (entries_.empty()) return nullptr;
  return &*std::ranges::min_element(entries_, {}, [](const Finding& entry) {
    return std::tuple(!entry.quality.exact, entry.quality.description, entry.quality.loss);
  });
}

}  // namespace lawsmith
