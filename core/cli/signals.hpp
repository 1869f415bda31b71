#pragma once

#include <atomic>

namespace lawsmith::cli {

/// From now on SIGINT and SIGTERM set the returned flag. A second signal exits at once.
const std::atomic<bool>& catch_interruptions();

/// 128 plus the signal that was caught, or 0 if there was none.
int interruption_status();

}  // namespace lawsmith::cli
