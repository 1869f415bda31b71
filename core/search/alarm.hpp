#pragma once

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <mutex>
#include <thread>

namespace lawsmith::core {

/// Sets a flag at a given time, so that hot loops read the flag instead of the clock.
class Alarm {
 public:
  Alarm(std::atomic<bool>& flag, std::chrono::steady_clock::time_point when)
      : thread_([&flag, when](const std::stop_token& cancelled) {
          std::mutex mutex;
          std::unique_lock lock(mutex);
          std::condition_variable_any().wait_until(lock, cancelled, when, [] { return false; });
          if (!cancelled.stop_requested()) flag = true;
        }) {}

 private:
  std::jthread thread_;
};

}  // namespace lawsmith::core
