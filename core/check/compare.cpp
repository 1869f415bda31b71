#include "check/compare.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <future>

namespace lawsmith::check {
namespace {

using Answers = std::vector<std::vector<double>>;

Answers first_answers(const Questions& questions) {
  Answers answers;
  while (answers.size() < questions.batches) answers.push_back(questions.ask(answers.size()));
  return answers;
}

void ask_again(const Questions& questions, const Answers& first, std::size_t batch,
               std::string_view when) {
  const std::vector<double> again = questions.ask(batch);
  for (std::size_t row = 0; row < again.size(); ++row) {
    if (agree(again[row], first[batch][row], 0)) continue;
    throw Fault(fmt::format("{} was {} at first, and {} {}. It must keep no state between calls",
                            questions.describe(batch, row), first[batch][row], again[row], when));
  }
}

}  // namespace

bool agree(double a, double b, double tolerance) {
  if (!std::isfinite(a) || !std::isfinite(b)) return a == b || (std::isnan(a) && std::isnan(b));
  return std::abs(a - b) <= tolerance * (1 + std::max(std::abs(a), std::abs(b)));
}

bool confirm_slope(const std::function<double(double)>& function, double x, double claimed,
                   const std::string& what) {
  constexpr double tolerance = 1e-4;
  const double step = 1e-6 * (0.1 + std::abs(x));
  const double here = function(x);
  const auto secant = [&](double by) { return (function(x + by) - here) / by; };
  const double slope = (secant(step) + secant(-step)) / 2;
  const double coarse = (secant(10 * step) + secant(-10 * step)) / 2;
  const bool lost_in_rounding = 1e-15 * std::abs(here) / step > tolerance * (1 + std::abs(slope));
  if (!std::isfinite(slope) || lost_in_rounding || !agree(slope, coarse, tolerance / 10) ||
      !agree(secant(step), secant(-step), tolerance)) {
    return false;
  }
  if (agree(claimed, slope, tolerance)) return true;
  throw Fault(
      fmt::format("{} is {:.7g}, but finite differences give {:.7g}", what, claimed, slope));
}

void on_several_threads(const std::function<void(std::size_t)>& job) {
  constexpr std::size_t threads = 4;
  std::vector<std::future<void>> jobs;
  while (jobs.size() < threads) jobs.push_back(std::async(std::launch::async, job, jobs.size()));
  for (std::future<void>& each : jobs) each.get();
}

void add_repeats(Trials& trials, const Questions& questions) {
  const auto in_reverse = [questions] {
    const Answers first = first_answers(questions);
    for (std::size_t batch = questions.batches; batch-- > 0;) {
      ask_again(questions, first, batch, "when asked again");
    }
  };
  const auto at_once = [questions] {
    const Answers first = first_answers(questions);
    // Long enough for the threads to interrupt each other even on one core.
    const auto end = std::chrono::steady_clock::now() + std::chrono::milliseconds(15);
    on_several_threads([&](std::size_t thread) {
      for (std::size_t i = 0; i < questions.batches || std::chrono::steady_clock::now() < end;
           ++i) {
        ask_again(questions, first, (thread + i) % questions.batches, "beside other threads");
      }
    });
  };
  trials.push_back({"repeats", in_reverse});
  trials.push_back({"threads", at_once});
}

}  // namespace lawsmith::check
