#include "planner.hpp"

#include <algorithm>
#include <bit>

#include "lawsmith/soundness.hpp"
#include "site.hpp"

namespace lawsmith::projection {
namespace {

constexpr std::size_t most_columns = 10;
constexpr std::size_t laws_at_hand = 8;

}  // namespace

Planner::Planner(const Options& options, TaskContext& context, std::span<const Form> forms)
    : options_(options),
      context_(context),
      regression_(*context.problem().objective.regression()),
      random_(context.random()),
      forms_(forms) {
  for (std::uint32_t column = 0; column < regression_.language().variables().size(); ++column) {
    if (!regression_.input_summary(column).is_constant()) columns_.push_back(column);
  }
}

void Planner::persist(Archive& archive) {
  archive(episodes_, harvested_, best_form_, best_description_);
  if (archive.restoring())
    require_sound(best_form_ < forms_.size() &&
                  are_well_formed(harvested_, regression_.language()));
}

void Planner::remember(Tidied law, std::size_t form) {
  if (law.description < best_description_) {
    best_description_ = law.description;
    best_form_ = form;
  }
  harvested_.push_back(std::move(law.formula));
  forget_oldest(harvested_, laws_at_hand);
}

bool Planner::is_noisy() const {
  const Finding& last = context_.front().entries().back();
  return last.complexity > leader().complexity && last.quality.loss > 0.5 * leader().quality.loss;
}

void Planner::begin_episode(Episode& episode) {
  // Mostly short episodes, with ever longer ones in between: 1, 2, 1, 4, 1, 2, 1, 8 ...
  const int doublings = std::min(4, std::countr_zero(++episodes_));
  Setup setup = draw_setup();
  // A part with few inputs has few pieces worth trying.
  const std::size_t patience =
      options_.patience * std::min<std::size_t>(setup.palette.columns.size(), 4) / 4;
  const std::size_t length =
      episodes_ <= quick_episodes ? patience / 3 : patience << static_cast<unsigned>(doublings);
  episode.begin(std::move(setup), std::max<std::size_t>(1, length));
}

/// A rough guess soon falls off the front, so it is taken up from the problem itself.
const Expression* Planner::draw_guess() {
  const auto& guesses = context_.problem().guesses;
  return !guesses.empty() && random_.chance(0.25) ? &random_.pick(guesses) : nullptr;
}

void Planner::begin_refinement(Refiner& refiner) {
  if (const Expression* guess = draw_guess()) return refiner.begin(*guess, draw_noise());
  const auto entries = context_.front().entries();
  const double draw = random_.uniform();
  if (draw < 0.35 && !harvested_.empty())
    return refiner.begin(random_.pick(harvested_), draw_noise());
  const std::size_t simple = std::min(random_.below(entries.size()), random_.below(entries.size()));
  refiner.begin(draw > 0.85 ? leader().formula : entries[simple].formula, draw_noise());
}

Noise Planner::draw_noise() {
  if (!regression_.may_have_relative_noise()) return Noise::additive;
  if (random_.chance(0.5)) return leader().quality.noise;
  return random_.chance(0.5) ? Noise::additive : Noise::relative;
}

Setup Planner::draw_setup() {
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
bool Planner::draw_grouping() {
  const auto* rule = context_.problem().rule<UnitConsistency>();
  if (rule == nullptr) return false;
  return random_.chance(rule->units().dimensionless_constants ? 0.7 : 0.5);
}

void Planner::take_guide(Setup& setup) {
  const auto entries = context_.front().entries();
  const double draw = random_.uniform();
  const Finding& entry =
      draw < 0.45 ? leader()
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
std::optional<Template::Site> Planner::draw_part(ExpressionView guide) {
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

std::vector<std::uint32_t> Planner::inputs_of(ExpressionView formula) const {
  std::vector<std::uint32_t> used = columns_;
  std::erase_if(used, [&](std::uint32_t column) {
    return std::ranges::find(formula, variable(column)) == formula.end();
  });
  return used;
}

std::size_t Planner::draw_form() {
  if (episodes_ == 1 && context_.index() < 4) return context_.index() % 2;
  if (episodes_ > quick_episodes && random_.chance(0.25)) return best_form_;
  std::vector<double> weights(forms_.size());
  std::ranges::transform(forms_, weights.begin(), &Form::weight);
  return random_.weighted(weights);
}

Palette Planner::draw_palette() {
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

}  // namespace lawsmith::projection
