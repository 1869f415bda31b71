#include "cli/terminal.hpp"

#include <fmt/core.h>

#include <cmath>
#include <cstdio>

#include "base/strings.hpp"

namespace lawsmith::cli {
namespace {

std::string figure(double value, int digits) {
  return std::isnan(value) ? "-" : fmt::format("{:.{}g}", value, digits);
}

void print_front(const core::TargetResult& target) {
  constexpr std::string_view layout = "{} {:>3}  {:>10}  {:>10}  {:>12}  {:>10}  {}";
  print_line(fmt::format(layout, ' ', "row", "complexity", "loss", "R2", "RMSE", "formula"));
  for (std::size_t i = 0; i < target.front.size(); ++i) {
    const core::FrontRow& row = target.front[i];
    print_line(fmt::format(layout, target.chosen == i ? '*' : ' ', i, row.complexity,
                           figure(row.loss, 4), figure(row.r2, 6), figure(row.rmse, 4),
                           row.formula));
  }
}

}  // namespace

void print_line(std::string_view text) { fmt::print("{}\n", core::printable(text)); }

void print_status(std::string_view text) {
  std::fflush(stdout);
  std::fputs((core::printable(text) + '\n').c_str(), stderr);
}

void print_notes(const std::vector<std::string>& notes) {
  for (const std::string& note : notes) print_status("note: " + note);
}

void print_error(std::string_view text) { print_status(fmt::format("error: {}", text)); }

void print_result(const core::Result& result) {
  for (const core::TargetResult& target : result.targets) {
    if (target.front.empty()) {
      print_line("No formula was found for " + target.name);
      continue;
    }
    print_front(target);
    if (!target.chosen) continue;
    print_line("");
    print_line(target.name + " = " + target.front[*target.chosen].formula);
  }
}

}  // namespace lawsmith::cli
