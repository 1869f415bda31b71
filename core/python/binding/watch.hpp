#pragma once

#include <atomic>
#include <cstdint>
#include <mutex>
#include <optional>
#include <string>
#include <tuple>

#include "run/turns.hpp"

namespace lawsmith::python {

/// What the thread of a search shares with Python's, which alone may call Python.
class Watch {
 public:
  /// Seconds, evaluations, the target, and the leading formula with its loss.
  using News = std::tuple<double, std::uint64_t, std::string, std::string, double>;

  std::atomic<bool> interrupted = false;

  /// For the search, after each round. It makes news ever more rarely.
  void operator()(const core::RunProgress& progress);
  /// Nothing if there has been none since the last call.
  std::optional<News> take_news();

 private:
  std::mutex mutex_;
  std::optional<News> news_;
  double due_ = 0;
};

}  // namespace lawsmith::python
