#include "search/alarm.hpp"

#include <algorithm>
#include <condition_variable>
#include <mutex>

namespace lawsmith::core {

Alarm::Alarm(std::atomic<bool>& flag, std::chrono::steady_clock::time_point when,
             const std::atomic<bool>* interrupted)
    : thread_([&flag, when, interrupted](const std::stop_token& cancelled) mutable {
        // A signal handler cannot wake a thread, so this one looks now and then.
        constexpr std::chrono::milliseconds glance{200};
        constexpr std::chrono::seconds grace{1};
        std::mutex mutex;
        std::unique_lock lock(mutex);
        std::condition_variable_any pause;
        while (!cancelled.stop_requested()) {
          const auto now = std::chrono::steady_clock::now();
          if (now >= when) {
            flag = true;
            return;
          }
          if (interrupted != nullptr && *interrupted) when = std::min(when, now + grace);
          pause.wait_until(lock, cancelled, std::min(when, now + glance), [] { return false; });
        }
      }) {}

}  // namespace lawsmith::core
