#include "report/run_report.hpp"

#include <algorithm>
#include <cstdint>
#include <map>

#include "base/strings.hpp"
#include "report/page.hpp"
#include "report/plot.hpp"
#include "report/provenance.hpp"
#include "table/faults.hpp"

namespace lawsmith::core {
namespace {

/// With the style and the script, under 3 MB.
constexpr std::size_t most_body_bytes = 2'900'000;

using Targets = std::vector<const TargetResult*>;
/// By the id of the formula's pane.
using FormulaViews = std::map<std::string, Html>;

std::string pane_id(std::size_t target, std::size_t row) {
  return fmt::format("target{}-row{}", target, row);
}

/// The chosen row, or the last if a failed run chose none.
std::size_t opening_row(const TargetResult& target) {
  return std::min(target.chosen.value_or(SIZE_MAX), target.front.size() - 1);
}

Html front_plot(const TargetResult& target, std::size_t place) {
  Series learnt{"points"};
  Series held_out{"rings", 1};
  for (const FrontRow& row : target.front) {
    learnt.shows.push_back(pane_id(place, learnt.x.size()));
    learnt.x.push_back(row.complexity);
    learnt.y.push_back(row.loss);
    if (!row.test_loss) continue;
    held_out.x.push_back(row.complexity);
    held_out.y.push_back(*row.test_loss);
  }
  std::vector<double> losses = learnt.y;
  losses.insert(losses.end(), held_out.y.begin(), held_out.y.end());
  Html caption = "Loss against complexity ";
  caption += held_out.x.empty() ? Html::of("<span>choose a point or a row</span>")
                                : Html::of("<span>{}{}</span>", legend_entry(learnt, "learnt from"),
                                           legend_entry(held_out, "held out"));
  return figure_html({{"complexity"},
                      {"loss", suits_log_losses(losses)},
                      "",
                      {{"steps", 0, learnt.x, learnt.y}, held_out, learnt}},
                     caption);
}

Html front_listing(const TargetResult& target, std::size_t place) {
  const bool is_tested = target.front[0].test_loss.has_value();
  Html lines;
  for (std::size_t i = 0; i < target.front.size(); ++i) {
    const FrontRow& row = target.front[i];
    lines += Html::of(
        R"(<tr data-shows="{}"><td>{}{}</td><td>{}</td><td>{}</td>{}<td class="text">{}</td></tr>)",
        pane_id(place, i), target.chosen == i ? Html::of(R"(<b title="chosen">★</b> )") : Html(), i,
        row.complexity, number_html(row.loss, 4),
        is_tested ? Html::of("<td>{}</td>", number_html(row.test_loss, 4)) : Html(), row.formula);
  }
  return Html::of(R"(<div class="scrolls"><table><thead><tr><th>Row</th><th>Complexity</th>)"
                  R"(<th>Loss</th>{}<th class="text">Formula</th></tr></thead>)"
                  "<tbody>{}</tbody></table></div>",
                  is_tested ? Html::of("<th>Held out</th>") : Html(), lines);
}

Html target_view(const TargetResult& target, std::size_t place, const FormulaViews& views) {
  if (target.front.empty())
    return Html::of(R"(<p class="warning">No formula was found for {}.</p>)", target.name);
  Html panes;
  for (std::size_t row = 0; row < target.front.size(); ++row) {
    const std::string id = pane_id(place, row);
    panes += pane(id, row == opening_row(target),
                  views.contains(id) ? views.at(id)
                                     : remark("Left out to keep the page small: see --target."));
  }
  return Html::of(R"(<div class="front">{}{}</div><div>{}</div>)", front_plot(target, place),
                  front_listing(target, place), panes);
}

std::string title_of(const Targets& targets) {
  NameList names;
  for (const TargetResult* target : targets) names.push_back(target->name);
  return (names.size() > 1 ? "Formulas for " : "A formula for ") + first_few(names);
}

Html report_body(const ReportSource& source, const Targets& targets, const FormulaViews& views) {
  const Result& result = source.result;
  Html top =
      Html::of("<header><h1>{}</h1><p>from {} and {} row{} of {}</p></header>", title_of(targets),
               counted(targets[0]->inputs.size(), "input"), with_commas(result.rows),
               result.rows == 1 ? "" : "s", table_name(source.evidence));
  if (result.stopped == "failed" || result.stopped == "interrupted") {
    top += Html::of(R"(<p class="warning">The run did not finish ({}). {}</p>)", result.stopped,
                    result.failure);
  }
  Html tabs;
  Html panes;
  for (std::size_t i = 0; i < targets.size(); ++i) {
    const std::string id = fmt::format("target{}", i);
    tabs += tab(id, targets[i]->name);
    panes += pane(id, i == 0, target_view(*targets[i], i, views));
  }
  if (targets.size() > 1) top += Html::of(R"(<nav aria-label="Targets">{}</nav>)", tabs);
  return Html::of("{}<div>{}</div>{}", top, panes, provenance(source));
}

struct WantedView {
  std::size_t distance;  // From its target's opening row.
  std::size_t target;
  std::size_t row;
};

/// The chosen formulas come first, and then those nearest to them.
std::vector<WantedView> by_importance(const Targets& targets) {
  std::vector<WantedView> wanted;
  for (std::size_t i = 0; i < targets.size(); ++i) {
    for (std::size_t row = 0; row < targets[i]->front.size(); ++row) {
      const std::size_t opening = opening_row(*targets[i]);
      wanted.push_back({std::max(row, opening) - std::min(row, opening), i, row});
    }
  }
  std::ranges::stable_sort(wanted, {}, &WantedView::distance);
  return wanted;
}

}  // namespace

std::size_t write_run_report(const fs::path& file, const ReportSource& source,
                             const Targets& targets) {
  const std::vector<WantedView> wanted = by_importance(targets);
  FormulaViews views;
  std::size_t room =
      most_body_bytes - std::min(most_body_bytes, report_body(source, targets, views).size());
  const std::size_t for_each_chosen = room / 3 / targets.size();
  for (const auto& [distance, target, row] : wanted) {
    // One share is held back, since a view may take more than it is given.
    const std::size_t share = room / (wanted.size() - views.size() + 1);
    const std::string id = pane_id(target, row);
    Html view = formula_view(source, *targets[target], row, id,
                             distance == 0 ? std::max(share, for_each_chosen) : share);
    if (view.size() > room) break;
    room -= view.size();
    views.emplace(id, std::move(view));
  }
  write_page(file, title_of(targets), report_body(source, targets, views));
  return wanted.size() - views.size();
}

}  // namespace lawsmith::core
