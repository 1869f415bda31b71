#include "search/alarm.hpp"

#include <algorithm>

namespace lawsmith::core {

Alarm::Alarm(std::atomic<bool>& flag, std::chrono::steady_clock::time_point when,
             const std::atomic<bool>* interrupted)
    : thread_([&flag, when, interrupted, cancelled = cancel_.get_future()]() mutable {
        // A signal handler cannot wake a thread, so this one looks now and then.
        constexpr std::chrono::milliseconds glance{200};
        constexpr std::chrono::seconds grace{1};
        while (true) {
          const auto now = std::chrono::steady_clock::now();
          if (now >= when) {
            flag = true;
            return;
          }
          if (interrupted != nullptr && *interrupted) when = std::min(when, now + grace);
          if (cancelled.wait_until(std::min(when, now + glance)) == std::future_status::ready)
            return;
        }
      }) {}

}  // namespace lawsmith::core
