#pragma once

#include <optional>

#include "episode.hpp"
#include "lawsmith/template.hpp"
#include "refiner.hpp"
#include "task.hpp"

namespace lawsmith::projection {

/// Draws what a task tries next, from the front and from what its own episodes have found.
class Planner {
 public:
  Planner(const Options& options, TaskContext& context, std::span<const Form> forms);

  void begin_episode(Episode& episode);
  void begin_refinement(Refiner& refiner);
  /// Takes note of a law that an episode in this form has found.
  void remember(Tidied law, std::size_t form);

  [[nodiscard]] bool has_inputs() const { return !columns_.empty(); }
  [[nodiscard]] std::uint64_t episodes() const { return episodes_; }
  /// Each task begins with a few quick looks, since an easy law needs only the right form.
  [[nodiscard]] bool is_past_quick_looks() const { return episodes_ > quick_episodes; }
  [[nodiscard]] const Finding& leader() const { return *context_.front().leader(); }
  /// Longer formulas have fitted better without being worth it, so the leader is near the noise.
  [[nodiscard]] bool is_noisy() const;

  void persist(Archive& archive);

 private:
  static constexpr std::uint64_t quick_episodes = 3;

  const Expression* draw_guess();
  Noise draw_noise();
  Setup draw_setup();
  bool draw_grouping();
  void take_guide(Setup& setup);
  std::optional<Template::Site> draw_part(ExpressionView guide);
  [[nodiscard]] std::vector<std::uint32_t> inputs_of(ExpressionView formula) const;
  std::size_t draw_form();
  Palette draw_palette();

  const Options& options_;
  TaskContext& context_;
  const Regression& regression_;
  Random& random_;
  std::span<const Form> forms_;
  std::vector<std::uint32_t> columns_;  // Those that vary.

  std::uint64_t episodes_ = 0;
  std::vector<Expression> harvested_;
  std::size_t best_form_ = 0;
  double best_description_ = invalid_loss;
};

template <class T>
void forget_oldest(std::vector<T>& items, std::size_t kept) {
  if (items.size() > kept)
    items.erase(items.begin(), items.end() - static_cast<std::ptrdiff_t>(kept));
}

}  // namespace lawsmith::projection
