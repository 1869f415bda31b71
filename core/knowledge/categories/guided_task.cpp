#include "knowledge/categories/guided_task.hpp"

#include <algorithm>
#include <cmath>

#include "knowledge/categories/guide.hpp"
#include "lawsmith/soundness.hpp"
#include "run/named_objective.hpp"
#include "search/rounds.hpp"
#include "search/worker.hpp"

namespace lawsmith::core {
namespace {

/// The work that a task spends on its first guide. It grows each time that it runs out.
constexpr double first_patience = 15e6;
constexpr double patience_growth = 1.6;
/// A fitter that finishes this many guides in a row waits for a better leader.
constexpr std::uint64_t most_fruitless_guides = 6;

class GuidedTask final : public Task, private TaskContext {
 public:
  GuidedTask(const CategoryObjective& objective, const Toolkit& toolkit, const Fitter& fitter,
             TaskContext& host)
      : objective_(objective), toolkit_(toolkit), fitter_(fitter), host_(host) {}

  Next round() override {
    while (host_.active()) {
      if (is_outdated()) {
        fruitless_ = 0;
        task_.reset();
      }
      if (!task_ && fruitless_ >= most_fruitless_guides) return Next::wait;
      if (!task_) begin_next_guide();
      const double before = meter().work;
      deadline_ = polishes() ? invalid_loss : before + patience_ - spent_;
      take_in_the_hosts_front();
      const Next next = task_->round();
      spent_ += meter().work - before;
      if (polishes()) return next == Next::more ? Next::more : Next::wait;

      const bool is_solved = !front_.entries().empty() && front_.leader()->quality.exact;
      if (spent_ >= patience_)
        patience_ *= patience_growth;
      else if (next == Next::more && !is_solved)
        continue;
      if (next != Next::more) ++fruitless_;
      task_.reset();
    }
    return Next::more;
  }

  void persist(Archive& archive) override {
    bool has_task = task_ != nullptr;
    archive(has_task, guides_, fruitless_, patience_, spent_, source_, seen_);
    if (archive.restoring()) {
      require_sound(
          patience_ >= first_patience && std::isfinite(spent_) &&
          (source_.formula.empty() || is_well_formed(source_.formula, host_.problem().language)));
      if (has_task) pose_guide();
    }
    if (!has_task) return;
    persist_front(archive, front_, *problem_);
    if (archive.restoring()) task_ = fitter_.start(*this);
    task_->persist(archive);
  }

 private:
  /// Such a fitter needs the guide of the leader itself, and no other.
  [[nodiscard]] bool polishes() const { return fitter_.has_last_word(); }

  /// Whether the leader has gained so much that it would give a clearly better guide.
  [[nodiscard]] bool is_outdated() const {
    const Finding* leader = host_.front().leader();
    if (leader == nullptr || (task_ && is_lone_)) return false;
    if (source_.formula.empty()) return true;
    if (task_ && std::ranges::none_of(leader->formula, is_separate) &&
        std::ranges::none_of(source_.formula, is_separate))
      return false;
    const double gain = loss_level(source_.quality.loss) - loss_level(leader->quality.loss);
    return gain > (polishes() ? 0.05 : 0.7) || (leader->quality.exact && !source_.quality.exact);
  }

  void begin_next_guide() {
    if (const Finding* leader = host_.front().leader()) source_ = *leader;
    ++guides_;
    spent_ = 0;
    front_ = {};
    seen_.clear();
    pose_guide();
    task_ = fitter_.start(*this);
  }

  /// It depends only on what is persisted.
  void pose_guide() {
    const std::size_t turn = guides_ - 1 + host_.index();
    const Noise noise = source_.quality.noise;
    const Noise other = noise == Noise::additive ? Noise::relative : Noise::additive;
    std::optional<Measurements> rows;
    if (!polishes() && turn % 2 == 0) rows = lone_guide(objective_.table(), turn / 2);
    is_lone_ = rows.has_value();
    Meter uncut;
    if (!rows) {
      rows = pooled_guide(objective_.thin_table(), source_.formula,
                          polishes() || turn % 3 != 0 ? noise : other, uncut);
    }
    meter().count(0, uncut.work + 1e5 + 100 * static_cast<double>(rows->rows));

    const Problem& whole = host_.problem();
    wrapped_.reset();
    guide_.emplace(whole.language, std::move(*rows), toolkit_.loss);
    if (const auto& choice = toolkit_.experiment.objective)
      wrapped_ = named_objective(*choice, *guide_);
    problem_.emplace(Problem{whole.language, wrapped_ ? *wrapped_ : *guide_, whole.complexity,
                             whole.constraints, whole.guesses, whole.rules});
  }

  /// So the tasks build on one another, whatever their guides.
  void take_in_the_hosts_front() {
    std::vector<std::uint64_t> present;
    for (const Finding& entry : host_.front().entries()) {
      present.push_back(hash(entry.formula));
      if (std::ranges::count(seen_, present.back()) > 0) continue;
      Meter own{.time_is_up = meter().time_is_up};
      Expression formula = unmarked(entry.formula);
      problem_->objective.scorer({}, own)->fit(formula, {.steps = 10, .tolerance = 1e-4});
      if (auto finding = judge(formula, entry.fitter, *problem_, front_, own))
        front_.offer(std::move(*finding));
      meter().count(0, own.work);
    }
    seen_ = std::move(present);
  }

  bool report(ExpressionView formula) override {
    const auto finding = judge(formula, {}, *problem_, front_, meter());
    const Bar bar = finding ? front_.bar(finding->complexity) : Bar{};
    const bool enters = finding && front_.offer(*finding);
    // Separating is slow, and most formulas that gain in loss alone only fit the guide's noise.
    const bool is_promising = enters && (!std::isfinite(bar.description) ||
                                         finding->quality.description < bar.description);
    // A shorter form of the leader may be on the guide's front already, from the host's own.
    if (is_promising || polishes()) host_.report(formula);
    return enters;
  }

  [[nodiscard]] const Problem& problem() const override { return *problem_; }
  [[nodiscard]] const Front& front() const override { return front_; }
  [[nodiscard]] bool active() const override {
    return host_.active() && host_.meter().work <= deadline_;
  }
  [[nodiscard]] std::size_t index() const override { return host_.index(); }
  Random& random() override { return host_.random(); }
  Meter& meter() override { return host_.meter(); }
  void send(ExpressionView formula) override { host_.send(formula); }
  [[nodiscard]] std::span<const Expression> received() const override { return host_.received(); }

  const CategoryObjective& objective_;
  const Toolkit& toolkit_;
  const Fitter& fitter_;
  TaskContext& host_;

  std::uint64_t guides_ = 0;
  std::uint64_t fruitless_ = 0;
  double patience_ = first_patience;
  double spent_ = 0;
  double deadline_ = 0;
  Finding source_;                   // The host's leader when the guide was made.
  std::vector<std::uint64_t> seen_;  // Hashes of the host's entries.

  bool is_lone_ = false;
  std::optional<Regression> guide_;
  std::unique_ptr<const Objective> wrapped_;
  std::optional<Problem> problem_;
  Front front_;
  std::unique_ptr<Task> task_;
};

}  // namespace

std::unique_ptr<Task> guided_task(const CategoryObjective& objective, const Toolkit& toolkit,
                                  const Fitter& fitter, TaskContext& host) {
  return std::make_unique<GuidedTask>(objective, toolkit, fitter, host);
}

}  // namespace lawsmith::core
