#pragma once

#include <chrono>
#include <deque>
#include <functional>
#include <map>

#include "run/run_folder.hpp"
#include "sweep/messages.hpp"
#include "sweep/summary.hpp"

namespace lawsmith::core::sweep {

/// Hands out the runs that are left, and does all the writing. Its maker holds the folder's lock.
class Ledger {
 public:
  Ledger(fs::path folder, const Grid& grid, bool retries_failures);

  [[nodiscard]] const fs::path& folder() const { return folder_; }
  [[nodiscard]] const std::vector<Record>& records() const { return records_; }
  [[nodiscard]] std::size_t waiting() const { return queue_.size(); }
  /// Why the sweep had to stop, such as a full disk; or else empty.
  [[nodiscard]] const std::string& trouble() const { return trouble_; }

  /// Trouble does not throw: it stops the sweep, and the other ranks must hear of that.
  Orders answer(const Bulletin& bulletin);
  /// The same goes for this, which `answer` does too as often as it is cheap.
  void write_summary();

  /// Called with each run that has ended.
  std::function<void(std::size_t)> on_end = [](std::size_t) {};

 private:
  using Clock = std::chrono::steady_clock;

  std::optional<Assignment> open(std::size_t run);
  void enter(const Event& event);
  void end(std::size_t run, Record record);

  fs::path folder_;
  const Grid& grid_;
  std::vector<Record> records_;
  std::deque<std::size_t> queue_;
  std::map<std::size_t, RunWriter> writers_;  // Of the runs that are going.
  bool is_interrupted_ = false;
  std::string trouble_;
  bool summary_is_stale_ = true;
  Clock::time_point summary_due_;
};

}  // namespace lawsmith::core::sweep
