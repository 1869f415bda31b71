#include "report/fit_plots.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "report/plot.hpp"
#include "table/faults.hpp"

namespace lawsmith::core {
namespace {

constexpr std::size_t most_curves = 12;
constexpr std::size_t fewest_points = 60;
constexpr std::size_t bytes_per_point = 18;

using Numbers = std::vector<double>;

std::string axis_label(const std::string& name, const std::string& unit) {
  return unit.empty() || name.find_first_of("([") != std::string::npos
             ? name
             : fmt::format("{} ({})", name, unit);
}

Numbers numbers_of(const DataColumn& column, std::size_t rows) {
  return {column.numbers.data(), column.numbers.data() + rows};
}

Numbers grid_over(const Numbers& values, bool is_log, std::size_t count) {
  const auto [lowest, highest] = std::ranges::minmax(values);
  Numbers grid(count);
  for (std::size_t i = 0; i < count; ++i) {
    const double share = static_cast<double>(i) / static_cast<double>(count - 1);
    grid[i] = is_log ? std::exp(std::lerp(std::log(lowest), std::log(highest), share))
                     : std::lerp(lowest, highest, share);
  }
  return grid;
}

class FitPlotter {
 public:
  FitPlotter(const Model& model, const RowSample& sample, std::size_t bytes)
      : model_(model),
        target_(model.target()),
        sample_(sample),
        label_(axis_label(target_.name, target_.unit)) {
    Dataset needed{
        .targets = {*std::ranges::find(sample.data.targets, target_.name, &DataColumn::name)},
        .inputs = std::vector<DataColumn>(target_.inputs.size()),
        .category = sample.data.category,
        .lines = sample.data.lines};
    for (const Node& node : model.formula()) {
      if (!node.is_variable() || node.index >= target_.inputs.size()) continue;
      needed.inputs[node.index] = sample.data.inputs[node.index];
      medians_[node.index] = median_of(numbers_of(needed.inputs[node.index], needed.rows()));
    }
    // The curves take about as much room again as the points.
    const std::size_t plots = 2 + 2 * std::min(medians_.size(), most_curves);
    rows_ = needed.with_rows(
        scattered_rows(needed.rows(), std::max(bytes / plots / bytes_per_point, fewest_points)));
    measured_ = numbers_of(rows_.targets[0], rows_.rows());
    predicted_ = model.predict(rows_);
  }

  [[nodiscard]] Html agreement() const {
    const bool is_log = suits_log_axis(measured_) &&
                        std::ranges::none_of(predicted_, [](double value) { return value <= 0; });
    Numbers residuals = measured_;
    for (std::size_t row = 0; row < rows_.rows(); ++row)
      residuals[row] = (measured_[row] - predicted_[row]) / (is_log ? predicted_[row] : 1);
    const Axis measured{"measured " + label_, is_log};
    const Axis predicted{"predicted " + label_, is_log};
    const Axis residual{is_log ? "measured / predicted − 1" : "measured − predicted"};
    Html figures = figure_html({measured, predicted, "diagonal", points(measured_, predicted_)},
                               "Predicted against measured");
    figures +=
        figure_html({predicted, residual, "zero", points(predicted_, residuals)}, "Residuals");
    return figures;
  }

  [[nodiscard]] Html curves() const {
    Html figures;
    NameList undrawn;
    NameList unused;
    std::size_t drawn = 0;
    for (std::size_t input = 0; input < target_.inputs.size(); ++input) {
      const std::string& name = target_.inputs[input].name;
      if (!medians_.contains(input) || drawn++ >= most_curves) {
        (medians_.contains(input) ? undrawn : unused).push_back(name);
        continue;
      }
      figures += figure_html(along(input), medians_.size() == 1
                                               ? Html::of("Along {}", name)
                                               : Html::of("Along {} <span>median {}</span>", name,
                                                          number_html(medians_.at(input), 6)));
    }
    if (figures.empty()) return {};
    Html html = Html::of(R"(<div class="figures">{}</div>)", figures);
    std::string text = medians_.size() == 1
                           ? ""
                           : "Each curve holds the other inputs at their medians. The points are "
                             "moved there too, and keep their residuals. ";
    if (!undrawn.empty()) text += "No curve is drawn for " + first_few(undrawn) + ". ";
    if (!unused.empty()) text += "The formula does not use " + first_few(unused) + ".";
    if (!text.empty()) html += remark(text);
    return html;
  }

  [[nodiscard]] Html legend(std::size_t all_rows) const {
    Html keys;
    if (const auto& category = sample_.data.category) {
      for (std::size_t i = 0; i < std::min(category->texts.size(), plot_colours + 1); ++i)
        keys += legend_entry({"points", i}, i < plot_colours ? category->texts[i] : "others");
    }
    if (sample_.learnt < sample_.data.rows()) {
      if (keys.empty()) keys += legend_entry({"points", 0}, "learnt from");
      keys += legend_entry({"rings", rows_.category ? plot_colours : 1}, "held out");
    }
    const auto undefined =
        std::ranges::count_if(predicted_, [](double value) { return !std::isfinite(value); });
    return Html::of(
        R"(<p class="remark legend">{}<span>{} {} rows{}</span></p>)", keys,
        rows_.rows() < all_rows ? "Shown: " + with_commas(rows_.rows()) + " of the" : "Shown: all",
        with_commas(all_rows),
        undefined > 0 ? fmt::format(", {} without a prediction", undefined) : "");
  }

 private:
  [[nodiscard]] std::size_t colour_of(std::size_t row) const {
    const auto& category = sample_.data.category;
    return category ? std::min<std::size_t>(category->indices[rows_.lines[row]], plot_colours) : 0;
  }

  [[nodiscard]] std::vector<Series> points(const Numbers& x, const Numbers& y) const {
    std::vector<Series> all;
    for (std::size_t row = 0; row < rows_.rows(); ++row) {
      const bool is_held_out = rows_.lines[row] >= sample_.learnt;
      const Series style{is_held_out ? "rings" : "points",
                         is_held_out && !rows_.category ? 1 : colour_of(row)};
      auto series = std::ranges::find_if(all, [&](const Series& each) {
        return each.kind == style.kind && each.colour == style.colour;
      });
      if (series == all.end()) series = all.insert(series, style);
      series->x.push_back(x[row]);
      series->y.push_back(y[row]);
    }
    return all;
  }

  /// The formula on these rows, with one input as given and the others at their medians.
  [[nodiscard]] Numbers section(Dataset rows, std::size_t input, const Numbers& values) const {
    for (const auto& [other, median] : medians_) {
      rows.inputs[other].numbers =
          make_column<double>(other == input ? values : Numbers(rows.rows(), median));
    }
    return model_.predict(rows);
  }

  [[nodiscard]] Plot along(std::size_t input) const {
    const Numbers x = numbers_of(rows_.inputs[input], rows_.rows());
    Numbers y = medians_.size() == 1 ? measured_ : section(rows_, input, x);
    for (std::size_t row = 0; row < y.size() && medians_.size() > 1; ++row) {
      y[row] = target_.noise == "relative" ? y[row] * (measured_[row] / predicted_[row])
                                           : y[row] + (measured_[row] - predicted_[row]);
    }
    const InputRange& range = target_.inputs[input];
    const Axis across{axis_label(range.name, range.unit), suits_log_axis(x)};
    const Axis up{label_, suits_log_axis(y)};
    Plot plot{across, up, "", points(x, y)};

    const Numbers grid =
        grid_over(x, plot.x.is_log, std::clamp<std::size_t>(2 * x.size(), 100, 300));
    const bool is_shared = model_.category_constants().empty();
    std::set<std::size_t> drawn;
    for (std::size_t row = 0; row < (is_shared ? 1 : rows_.rows()); ++row) {
      const std::size_t colour = is_shared ? plot_colours : colour_of(row);
      if (!is_shared && (colour == plot_colours || !drawn.insert(colour).second)) continue;
      const Dataset alike = rows_.with_rows(std::vector(grid.size(), row));
      plot.series.push_back({"line", colour, grid, section(alike, input, grid)});
    }
    return plot;
  }

  const Model& model_;
  const TargetResult& target_;
  const RowSample& sample_;
  std::string label_;
  std::map<std::size_t, double> medians_;  // Of the inputs that the formula uses.
  Dataset rows_;                           // Those that are plotted. Unused inputs are empty.
  Numbers measured_;
  Numbers predicted_;
};

}  // namespace

bool sample_suits(const RowSample& sample, const TargetResult& target) {
  const Dataset& data = sample.data;
  return std::ranges::count(data.targets, target.name, &DataColumn::name) > 0 &&
         std::ranges::equal(data.inputs, target.inputs, {}, &DataColumn::name, &InputRange::name) &&
         data.category.has_value() == target.category.has_value();
}

Html fit_plots(const Model& model, const RowSample& sample, std::size_t all_rows,
               std::size_t bytes) {
  const FitPlotter plotter(model, sample, bytes);
  return Html::of(R"(<div class="figures">{}</div>{}{})", plotter.agreement(),
                  plotter.legend(all_rows), plotter.curves());
}

}  // namespace lawsmith::core
