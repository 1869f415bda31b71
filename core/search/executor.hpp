#pragma once

#include <cstddef>
#include <functional>
#include <memory>

namespace lawsmith::core {

/// Fewer than the machine has, under `taskset` or a batch scheduler.
std::size_t usable_cores();

/// Runs a round's jobs on a pool of threads, which starts when it is first needed.
class Executor {
 public:
  /// 0 threads means one for each core that the process may use.
  explicit Executor(std::size_t threads);
  Executor(const Executor&) = delete;
  Executor& operator=(const Executor&) = delete;
  ~Executor();

  /// Calls `job(0)` to `job(jobs - 1)`, which must not throw, and returns when all are done.
  void run(std::size_t jobs, const std::function<void(std::size_t)>& job);

 private:
  struct Pool;

  std::size_t threads_;
  std::unique_ptr<Pool> pool_;
};

}  // namespace lawsmith::core
