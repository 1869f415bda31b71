#include "cli/front_table.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/strings.hpp"
#include "cli/terminal.hpp"

namespace lawsmith::cli {
namespace {

std::string figure(std::optional<double> value, int digits) {
  return !value || std::isnan(*value) ? "-" : fmt::format("{:.{}g}", *value, digits);
}

void print_front(const core::TargetResult& target) {
  const bool is_tested = target.front[0].test_loss.has_value();
  const auto print_row = [&](char mark, auto index, auto size, auto loss, auto r2, auto rmse,
                             auto test_loss, auto test_r2, auto formula) {
    print_line(fmt::format(
        "{} {:>3}  {:>10}  {:>10}  {:>12}  {:>10}  {}{}", mark, index, size, loss, r2, rmse,
        is_tested ? fmt::format("{:>10}  {:>12}  ", test_loss, test_r2) : "", formula));
  };
  print_row(' ', "row", "complexity", "loss", "R2", "RMSE", "test loss", "test R2", "formula");
  for (std::size_t i = 0; i < target.front.size(); ++i) {
    const core::FrontRow& row = target.front[i];
    print_row(target.chosen == i ? '*' : ' ', i, row.complexity, figure(row.loss, 4),
              figure(row.r2, 6), figure(row.rmse, 4), figure(row.test_loss, 4),
              figure(row.test_r2, 6), row.formula);
  }
}

std::string measurement(double value, std::optional<double> error, const std::string& unit) {
  const bool has_error = error && std::isfinite(*error);
  return fmt::format("{}{}{}{}", value, has_error ? " +/- " + figure(error, 2) : "",
                     unit.empty() ? "" : " ", unit);
}

void print_constant(const core::StatedConstant& constant, const core::TargetResult& target) {
  if (constant.by_category.empty() || !target.category) {
    if (!constant.error && constant.unit.empty()) return;
    print_line(fmt::format("  {} = {}", constant.name,
                           measurement(constant.value, constant.error, constant.unit)));
    return;
  }
  const NameList& labels = target.category->labels;
  for (std::size_t i = 0; i < std::min(labels.size(), constant.by_category.size()); ++i) {
    const auto error = i < constant.errors_by_category.size()
                           ? std::optional(constant.errors_by_category[i])
                           : std::nullopt;
    print_line(fmt::format("  {} = {} for {}", constant.name,
                           measurement(constant.by_category[i], error, constant.unit), labels[i]));
  }
}

void print_chosen(const core::TargetResult& target, const core::FrontRow& row) {
  print_line(target.name + " = " + row.formula);
  for (const core::SavedDefinition& part : row.parts)
    print_line(fmt::format("  {} = {}", part.head, part.formula));
  for (const core::StatedConstant& constant : row.constants) print_constant(constant, target);
  print_confounded(row.confounded);
  if (target.trajectory_error) {
    print_line(fmt::format("  Integrated, it misses the state by {}% of its spread (RMS).",
                           figure(100 * *target.trajectory_error, 2)));
  }
}

}  // namespace

void print_confounded(const std::vector<NameList>& sets) {
  for (const NameList& names : sets) {
    print_line(fmt::format(fmt::runtime(names.size() > 1 ? "  The data cannot tell {} apart."
                                                         : "  The data do not determine {}."),
                           core::join(names)));
  }
}

void print_result(const core::Result& result) {
  for (const core::TargetResult& target : result.targets) {
    if (&target != result.targets.data()) print_line("");
    if (target.front.empty()) {
      print_line("No formula was found for " + target.name);
      continue;
    }
    print_front(target);
    if (!target.chosen || *target.chosen >= target.front.size()) continue;
    print_line("");
    print_chosen(target, target.front[*target.chosen]);
  }
}

}  // namespace lawsmith::cli
