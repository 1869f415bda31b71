#include "task.hpp"

#include <algorithm>
#include <bit>

#include "episode.hpp"
#include "lawsmith/soundness.hpp"
#include "lawsmith/template.hpp"
#include "lawsmith/tidier.hpp"
#include "refiner.hpp"
#include "site.hpp"

namespace lawsmith::projection {
namespace {

constexpr std::size_t most_columns = 10;
/// Enough to round a formula whose residuals are misfit rather than noise.
constexpr std::size_t quick_rows = 200;
/// Each task begins with a few quick looks, since an easy law needs only the right form.
constexpr std::uint64_t quick_episodes = 3;
/// Of the work, for tidying laws that only fill in the front.
constexpr double promotion_share = 0.25;
constexpr std::size_t pantry_size = 48;
constexpr std::size_t laws_remembered = 256;

class Projection final : public Task {
 public:
  Projection(const Options& options, TaskContext& context)
      : options_(options),
        context_(context),
        regression_(*context.problem().objective.regression()),
        random_(context.random()),
        forms_(forms_for(regression_.language())),
        episode_(context.problem(), forms_, random_, context.meter()),
        refiner_(context.problem(), random_, context.meter()),
        quick_tidier_(context.problem(), context.meter(), quick_rows),
        careful_tidier_(context.problem(), context.meter()) {
    for (std::uint32_t column = 0; column < regression_.language().variables().size(); ++column) {
      if (!regression_.input_summary(column).is_constant()) columns_.push_back(column);
    }
  }

  Next round() override {
    if (columns_.empty() || regression_.rows() < 3) return Next::done;
    // A rule may forbid the constant that the front starts with.
    if (context_.front().entries().empty()) return Next::wait;
    while (context_.active()) {
      const double before = context_.meter().work;
      const bool refines = !refiner_.is_over();
      if (refines) {
        if (const auto better = refiner_.step()) promote(better->formula, better->noise);
      } else if (episode_.is_over()) {
        begin_something();
      } else {
        episode_.step(pantry_);
        if (episode_.is_over()) harvest();
      }
      const double work = context_.meter().work - before;
      // Refinement is slow, so it comes into its share only as the easy laws are ruled out.
      const auto episodes = static_cast<double>(episodes_);
      refinement_credit_ +=
          (options_.refinement * episodes / (episodes + 6) - (refines ? 1 : 0)) * work;
      promotion_credit_ += promotion_share * work;
    }
    return Next::more;
  }

  void persist(Archive& archive) override {
    archive(episode_, refiner_, episodes_, refinement_credit_, promotion_credit_, pantry_,
            promoted_, harvested_, best_form_, best_description_);
    if (!archive.restoring()) return;
    const Language& language = regression_.language();
    require_sound(best_form_ < forms_.size() && are_well_formed(harvested_, language));
    for (const Expression& piece : pantry_) require_sound(is_sound_piece(piece, language));
  }

 private:
  [[nodiscard]] const Finding& leader() const { return *context_.front().leader(); }

  /// Longer formulas have fitted better without being worth it, so the leader is near the noise.
  [[nodiscard]] bool is_noisy() const {
    const Finding& last = context_.front().entries().back();
    return last.complexity > leader().complexity && last.quality.loss > 0.5 * leader().quality.loss;
  }

  void begin_something() {
    if (refinement_credit_ > 0 && episodes_ > quick_episodes) return begin_refinement();
    stock_pantry();
    // Mostly short episodes, with ever longer ones in between: 1, 2, 1, 4, 1, 2, 1, 8 ...
    const int doublings = std::min(4, std::countr_zero(++episodes_));
    Setup setup = draw_setup();
    // A part with few inputs has few pieces worth trying.
    const std::size_t patience =
        options_.patience * std::min<std::size_t>(setup.palette.columns.size(), 4) / 4;
    const std::size_t length =
        episodes_ <= quick_episodes ? patience / 3 : patience << static_cast<unsigned>(doublings);
    episode_.begin(std::move(setup), std::max<std::size_t>(1, length));
  }

  /// A rough guess soon falls off the front, so it is taken up from the problem itself.
  const Expression* draw_guess() {
    const auto& guesses = context_.problem().guesses;
    return !guesses.empty() && random_.chance(0.25) ? &random_.pick(guesses) : nullptr;
  }

  void begin_refinement() {
    if (const Expression* guess = draw_guess()) return refiner_.begin(*guess, draw_noise());
    const auto entries = context_.front().entries();
    const double draw = random_.uniform();
    if (draw < 0.35 && !harvested_.empty())
      return refiner_.begin(random_.pick(harvested_), draw_noise());
    const std::size_t simple =
        std::min(random_.below(entries.size()), random_.below(entries.size()));
    refiner_.begin(draw > 0.85 ? leader().formula : entries[simple].formula, draw_noise());
  }

  Noise draw_noise() {
    if (!regression_.may_have_relative_noise()) return Noise::additive;
    if (random_.chance(0.5)) return leader().quality.noise;
    return random_.chance(0.5) ? Noise::additive : Noise::relative;
  }

  Setup draw_setup() {
    Setup setup{draw_form(), draw_palette(), options_.rows, random_.bits(), draw_noise()};
    constexpr double good_guide = 0.3;
    const bool has_template = context_.problem().rule<TemplateRule>() != nullptr;
    if (episodes_ > 1 && (leader().quality.r2 > good_guide || has_template) &&
        random_.chance(options_.guidance))
      take_guide(setup);
    setup.in_groups = draw_grouping();
    // A table only a little larger than the sample is worth having whole.
    if (regression_.rows() <= setup.rows * 3 / 2) setup.rows = regression_.rows();
    setup.rows = std::min(setup.rows, block_rows);
    return setup;
  }

  /// Where constants may carry units, that they do not is only a good guess.
  bool draw_grouping() {
    const auto* rule = context_.problem().rule<UnitConsistency>();
    if (rule == nullptr) return false;
    return random_.chance(rule->units().dimensionless_constants ? 0.7 : 0.5);
  }

  void take_guide(Setup& setup) {
    const auto entries = context_.front().entries();
    const double draw = random_.uniform();
    const Finding& entry =
        draw < 0.45
            ? leader()
            : entries[std::max(random_.below(entries.size()), random_.below(entries.size()))];
    setup.guide = draw > 0.8 && !harvested_.empty() ? random_.pick(harvested_) : entry.formula;
    setup.noise = random_.chance(0.8) ? entry.quality.noise : setup.noise;
    setup.site = setup.guide.size() - 1;
    const auto part = draw_part(setup.guide);
    if (part) {
      setup.site = part->root;
    } else if (random_.chance(0.8)) {
      setup.site = gather_site(setup.guide, regression_.language(), random_);
    }

    // Where noise is all that is left, a small sample shows nothing new, and smoothing pays.
    const bool noisy = is_noisy();
    const bool can_smooth = regression_.rows() > 2 * options_.rows && draw < 0.45;
    if (can_smooth && random_.chance(noisy ? 0.7 : 0.2)) {
      setup.target = Target::smoothed;
    } else if (noisy || random_.chance(0.8)) {
      setup.target = Target::linearised;
      setup.rows <<= noisy ? 1 + random_.below(3) : random_.chance(0.25) ? 2 : 0;
    }

    const std::vector<std::uint32_t> inside = inputs_of(subtree(setup.guide, setup.site));
    if (!inside.empty() && random_.chance(0.8)) setup.palette.columns = inside;
    if (part) setup.palette.columns = part->columns;
  }

  /// Under a template, a guide is mostly improved one whole part at a time.
  std::optional<Template::Site> draw_part(ExpressionView guide) {
    const auto* rule = context_.problem().rule<TemplateRule>();
    if (rule == nullptr || !rule->allows(guide) || !random_.chance(0.65)) return std::nullopt;
    auto sites = rule->form().sites(guide);
    std::erase_if(sites, [&](Template::Site& site) {
      std::erase_if(site.columns,
                    [&](auto column) { return regression_.input_summary(column).is_constant(); });
      return site.columns.empty();
    });
    return sites.empty() ? std::nullopt : std::optional(random_.pick(sites));
  }

  [[nodiscard]] std::vector<std::uint32_t> inputs_of(ExpressionView formula) const {
    std::vector<std::uint32_t> used = columns_;
    std::erase_if(used, [&](std::uint32_t column) {
      return std::ranges::find(formula, variable(column)) == formula.end();
    });
    return used;
  }

  std::size_t draw_form() {
    if (episodes_ == 1 && context_.index() < 4) return context_.index() % 2;
    if (episodes_ > quick_episodes && random_.chance(0.25)) return best_form_;
    std::vector<double> weights(forms_.size());
    std::ranges::transform(forms_, weights.begin(), &Form::weight);
    return random_.weighted(weights);
  }

  Palette draw_palette() {
    Palette palette{columns_, random_.pick(std::array{0.0, 0.0, 0.25, 0.6})};
    const auto is_near_one = [&](std::uint32_t column) {
      const double typical = regression_.input_summary(column).typical;
      return typical > 0.05 && typical < 20;
    };
    if (!std::ranges::all_of(columns_, is_near_one))
      palette.constants = random_.pick(std::array{0.0, 0.4, 0.6, 0.8});
    if (episodes_ > 2 && random_.chance(0.3))
      palette.favourite = static_cast<Start>(random_.below(static_cast<std::size_t>(Start::any)));
    if (columns_.size() <= most_columns && random_.chance(0.6)) return palette;

    // The inputs that have proved useful, and on a wide table some others.
    palette.columns = inputs_of(leader().formula);
    const std::size_t others = columns_.size() > most_columns ? 1 + random_.below(6) : 0;
    for (std::size_t i = 0; i < others || palette.columns.empty(); ++i) {
      const std::uint32_t column = random_.pick(columns_);
      if (std::ranges::find(palette.columns, column) == palette.columns.end())
        palette.columns.push_back(column);
    }
    return palette;
  }

  /// Takes in parts of what any fitter has found.
  void stock_pantry() {
    for (int taken = 0; taken < 4; ++taken) {
      const Expression& formula =
          random_.chance(0.5) ? leader().formula : random_.pick(context_.front().entries()).formula;
      Expression part =
          to_piece(subtree(formula, random_.below(formula.size())), regression_.language());
      if (part.size() > 1 && part.size() <= 15 && normalise(part, regression_.language()))
        pantry_.push_back(std::move(part));
    }
    forget_oldest(pantry_, pantry_size);
  }

  void harvest() {
    // Without noise, most episodes end in one more approximation, and those can wait.
    const bool matters = is_noisy() || episode_.is_close();
    for (const Expression& law : episode_.harvest(pantry_)) {
      if (!matters && promotion_credit_ < 0) break;
      auto tidied = promote(law, episode_.setup().noise);
      if (!tidied) continue;
      if (tidied->description < best_description_) {
        best_description_ = tidied->description;
        best_form_ = episode_.setup().form;
      }
      harvested_.push_back(std::move(tidied->formula));
    }
    forget_oldest(harvested_, 8);
  }

  /// Refits a law under the user's loss, rounds it and reports it.
  std::optional<Tidied> promote(const Expression& law, Noise noise) {
    const std::uint64_t shape = hash_shape(law) + static_cast<std::uint64_t>(noise);
    if (std::ranges::find(promoted_, shape) != promoted_.end() && !random_.chance(0.05))
      return std::nullopt;
    promoted_.push_back(shape);
    forget_oldest(promoted_, laws_remembered);

    // Rounding and simplifying may well halve it.
    const Problem& problem = context_.problem();
    const int complexity = problem.complexity.measure(law, problem.language) / 2;
    const double worth_below = promotion_credit_ > 0 ? context_.front().bar(complexity).description
                                                     : leader().quality.description;
    const double before = context_.meter().work;
    auto tidied = (is_noisy() ? careful_tidier_ : quick_tidier_)
                      .tidy(law, {.noise = noise, .worth_below = worth_below});
    constexpr double most_debt = 5e6;
    promotion_credit_ = std::max(-most_debt, promotion_credit_ - (context_.meter().work - before));
    if (tidied) context_.report(tidied->formula);
    return tidied;
  }

  template <class T>
  static void forget_oldest(std::vector<T>& items, std::size_t kept) {
    if (items.size() > kept)
      items.erase(items.begin(), items.end() - static_cast<std::ptrdiff_t>(kept));
  }

  Options options_;
  TaskContext& context_;
  const Regression& regression_;
  Random& random_;
  std::vector<Form> forms_;
  std::vector<std::uint32_t> columns_;
  Episode episode_;
  Refiner refiner_;
  Tidier quick_tidier_;
  Tidier careful_tidier_;

  std::uint64_t episodes_ = 0;
  double refinement_credit_ = 0;
  double promotion_credit_ = 0;
  std::vector<Expression> pantry_;
  std::vector<std::uint64_t> promoted_;
  std::vector<Expression> harvested_;
  std::size_t best_form_ = 0;
  double best_description_ = invalid_loss;
};

}  // namespace

std::unique_ptr<Task> make_task(const Options& options, TaskContext& context) {
  return std::make_unique<Projection>(options, context);
}

}  // namespace lawsmith::projection
