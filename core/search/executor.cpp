#include "search/executor.hpp"

#include <sched.h>

#include <algorithm>
#include <atomic>
#include <future>
#include <utility>
#include <vector>

// Boost 1.74's Asio needs <utility> before it.
#include <boost/asio/post.hpp>
#include <boost/asio/thread_pool.hpp>

namespace lawsmith::core {

std::size_t usable_cores() {
  cpu_set_t cores;
  return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : CPU_SETSIZE;
}

struct Executor::Pool {
  explicit Pool(std::size_t count) : size(count), threads(count) {}
  std::size_t size;
  boost::asio::thread_pool threads;
};

Executor::Executor(std::size_t threads) : threads_(threads > 0 ? threads : usable_cores()) {}

Executor::~Executor() = default;

void Executor::run(std::size_t jobs, const std::function<void(std::size_t)>& job) {
  std::atomic<std::size_t> next = 0;
  const auto work = [&] {
    for (std::size_t index = next++; index < jobs; index = next++) job(index);
  };
  // This thread works too.
  const std::size_t helpers = std::max<std::size_t>(1, std::min(jobs, threads_)) - 1;
  if (helpers > (pool_ ? pool_->size : 0)) pool_ = std::make_unique<Pool>(helpers);
  std::vector<std::future<void>> finished;
  for (std::size_t i = 0; i < helpers; ++i) {
    std::packaged_task<void()> task(work);
    finished.push_back(task.get_future());
    boost::asio::post(pool_->threads, [share = std::move(task)]() mutable { share(); });
  }
  work();
  for (const auto& helper : finished) helper.wait();
}

}  // namespace lawsmith::core
