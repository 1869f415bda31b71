#pragma once

#include <algorithm>
#include <atomic>
#include <chrono>
#include <future>
#include <thread>

namespace lawsmith::core {

inline constexpr double longest_run = 1e9;  ///< In seconds: the clock's range is finite.

inline std::chrono::nanoseconds as_duration(double seconds) {
  return std::chrono::duration_cast<std::chrono::nanoseconds>(
      std::chrono::duration<double>(std::min(seconds, longest_run)));
}

/// Sets a flag at a given time, so that hot loops read the flag instead of the clock. It also does
/// so a second after `interrupted` was set, which ends a round that drags on.
class Alarm {
 public:
  Alarm(std::atomic<bool>& flag, std::chrono::steady_clock::time_point when,
        const std::atomic<bool>* interrupted);
  Alarm(const Alarm&) = delete;
  Alarm& operator=(const Alarm&) = delete;
  ~Alarm() { cancel_.set_value(); }

 private:
  std::promise<void> cancel_;
  std::jthread thread_;
};

}  // namespace lawsmith::core
