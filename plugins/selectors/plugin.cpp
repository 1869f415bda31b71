#include <algorithm>
#include <cmath>
#include <limits>

#include "lawsmith/error.hpp"
#include "lawsmith/selector.hpp"

namespace lawsmith::selectors {
namespace {

std::size_t most_accurate(const Front& front) {
  const auto entries = front.entries();
  const auto loss = [](const Finding& entry) { return entry.quality.loss; };
  return static_cast<std::size_t>(std::ranges::min_element(entries, {}, loss) - entries.begin());
}

/// The highest score among entries whose loss_level is at most `level`; the simpler wins a tie.
std::size_t highest_score(const Front& front, double level) {
  std::size_t chosen = 0;
  double highest = -1;
  for (std::size_t i = 0; i < front.entries().size(); ++i) {
    const double score = front.score(i);
    if (score <= highest || loss_level(front.entries()[i].quality.loss) > level) continue;
    chosen = i;
    highest = score;
  }
  return chosen;
}

}  // namespace

struct DescriptionLength : Selector {
  [[nodiscard]] std::size_t choose(const Front& front) const override {
    return static_cast<std::size_t>(front.leader() - front.entries().data());
  }
  void check(const Objective& objective) const override {
    if (!objective.has_likelihood()) throw Unsuitable("needs a loss that has a likelihood");
  }
};

struct Best : Selector {
  [[nodiscard]] std::size_t choose(const Front& front) const override {
    // Among exact formulas, losses differ by rounding alone, and their ratios mean nothing.
    const auto entries = front.entries();
    for (std::size_t i = 0; i < entries.size(); ++i) {
      if (entries[i].quality.exact) return i;
    }
    constexpr double tolerated_ratio = 1.5;
    const double lowest = entries[most_accurate(front)].quality.loss;
    return highest_score(front, loss_level(lowest) + std::log(tolerated_ratio));
  }
};

struct Score : Selector {
  [[nodiscard]] std::size_t choose(const Front& front) const override {
    return highest_score(front, std::numeric_limits<double>::infinity());
  }
};

struct Accuracy : Selector {
  [[nodiscard]] std::size_t choose(const Front& front) const override {
    return most_accurate(front);
  }
};

struct Validation : Selector {
  [[nodiscard]] std::size_t choose(const Front& front) const override {
    const auto entries = front.entries();
    return static_cast<std::size_t>(std::ranges::min_element(entries, {}, &Finding::test_loss) -
                                    entries.begin());
  }
  [[nodiscard]] bool needs_validation() const override { return true; }
};

}  // namespace lawsmith::selectors

LAWSMITH_PLUGIN(plugin) {
  using namespace lawsmith::selectors;

  plugin.add<DescriptionLength>("description_length",
                                "The shortest description of the formula and its residuals.");
  plugin.add<Best>(
      "best",
      "The simplest exact formula, or else the highest score within 1.5 times the lowest loss.");
  plugin.add<Score>("score", "The steepest fall in loss per unit of complexity.");
  plugin.add<Accuracy>("accuracy", "The lowest loss.");
  plugin.add<Validation>("validation", "The lowest loss on the validation rows.");
}
