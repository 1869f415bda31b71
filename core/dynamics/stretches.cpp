#include "dynamics/stretches.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/strings.hpp"
#include "table/faults.hpp"

namespace lawsmith::core {
namespace {

constexpr std::size_t fewest_rows = 5;
constexpr std::string_view advice = "If the table has several trajectories, set data.trajectory.";

/// Shuffled rows fall back in time all along, and trajectories that follow each other seldom do.
void refuse_restart(const Dataset& data, const Stretch& in_file, const Stretch& by_time) {
  const SharedColumn& time = data.time->numbers;
  std::vector<std::size_t> run_of(data.rows());
  std::vector<std::size_t> restarts;
  for (std::size_t i = 1; i < in_file.size(); ++i) {
    if (time[in_file[i]] < time[in_file[i - 1]]) restarts.push_back(in_file[i]);
    run_of[in_file[i]] = restarts.size();
  }
  std::size_t changes = 0;
  for (std::size_t i = 1; i < by_time.size(); ++i)
    changes += run_of[by_time[i]] != run_of[by_time[i - 1]] ? 1 : 0;
  const bool runs_interleave = changes > 3 * restarts.size();
  if (!runs_interleave || in_file.size() < fewest_rows * (restarts.size() + 1)) return;
  fail_at_line(data.source, data.lines[restarts[0]],
               fmt::format("the time starts again, at {}. {} If not, sort it by time.",
                           time[restarts[0]], advice));
}

void check_trajectory(const Dataset& data, const Stretch& rows) {
  const SharedColumn& time = data.time->numbers;
  for (std::size_t i = 1; i < rows.size(); ++i) {
    const std::size_t line = data.lines[rows[i]];
    if (time[rows[i]] == time[rows[i - 1]]) {
      fail_at_line(data.source, line,
                   fmt::format("the time {} is also that of line {}. {}", time[rows[i]],
                               data.lines[rows[i - 1]],
                               data.trajectory ? "A trajectory has one row for a time." : advice));
    }
    if (data.category && data.category->indices[rows[i]] != data.category->indices[rows[0]])
      fail_at_line(data.source, line, "the category changes within a trajectory.");
  }
  if (rows.size() >= fewest_rows) return;
  fail_at_line(data.source, data.lines[rows[0]],
               fmt::format("the trajectory that starts here has {}, but rates need {}.",
                           counted(rows.size(), "row"), fewest_rows));
}

/// Whether the step up to row `end` is many times the usual step nearby.
bool is_gap(const SharedColumn& time, const Stretch& rows, std::size_t end) {
  constexpr std::size_t nearby = 10;
  constexpr double many_times = 12;
  const auto step = [&](std::size_t i) { return time[rows[i]] - time[rows[i - 1]]; };
  const std::size_t first = std::max(end, nearby + 1) - nearby;
  const std::size_t last = std::min(end + nearby + 1, rows.size());
  std::size_t far_shorter = 0;
  for (std::size_t i = first; i < last; ++i)
    far_shorter += many_times * step(i) < step(end) ? 1 : 0;
  return 3 * far_shorter > 2 * (last - first);
}

void split_at_gaps(const SharedColumn& time, const Stretch& rows, std::vector<Stretch>& all) {
  const std::size_t known = all.size();
  auto first = rows.begin();
  for (std::size_t i = 1; i <= rows.size(); ++i) {
    if (i < rows.size() && !is_gap(time, rows, i)) continue;
    const auto end = rows.begin() + static_cast<std::ptrdiff_t>(i);
    if (static_cast<std::size_t>(end - first) >= fewest_rows) all.emplace_back(first, end);
    first = end;
  }
  if (all.size() == known) all.push_back(rows);  // It is sampled in short bursts throughout.
}

}  // namespace

std::vector<Stretch> stretches_of(const Dataset& data) {
  const auto& labels = data.trajectory ? data.trajectory : data.category;
  std::vector<Stretch> trajectories(labels ? labels->texts.size() : 1);
  for (std::size_t row = 0; row < data.rows(); ++row)
    trajectories[labels ? labels->indices[row] : 0].push_back(row);

  const SharedColumn& time = data.time->numbers;
  std::vector<Stretch> all;
  for (const Stretch& in_file : trajectories) {
    Stretch rows = in_file;
    std::ranges::stable_sort(rows, {}, [&](std::size_t row) { return time[row]; });
    if (!data.trajectory) refuse_restart(data, in_file, rows);
    check_trajectory(data, rows);
    split_at_gaps(time, rows, all);
  }
  return all;
}

}  // namespace lawsmith::core
