#pragma once

#include <sys/types.h>

#include <atomic>
#include <chrono>
#include <functional>
#include <optional>
#include <vector>

#include "sweep/messages.hpp"

namespace lawsmith::core::sweep {

/// Child processes that perform one run after another, so that a crash costs only its own run.
/// They are forked when first needed, ignore SIGINT and SIGTERM, and die with this process.
class Workers {
 public:
  using Perform = std::function<void(const Assignment&, const std::atomic<bool>& interrupted,
                                     const std::function<void(Event)>& send)>;

  Workers(std::size_t count, Perform perform);
  Workers(const Workers&) = delete;
  Workers& operator=(const Workers&) = delete;
  ~Workers();

  [[nodiscard]] std::size_t free() const;
  [[nodiscard]] bool are_idle() const { return free() == children_.size(); }
  /// One of them must be free.
  void give(Assignment assignment);
  /// Makes the runs save and end.
  void interrupt() { *interrupted_ = true; }
  /// Waits until there is an event, a signal comes, or the time is up.
  std::vector<Event> collect(std::chrono::milliseconds patience);

 private:
  struct Child {
    pid_t id = 0;
    int socket = -1;
    std::optional<std::uint64_t> run;
  };

  void start(Child& child);
  [[noreturn]] void serve(int socket, pid_t parent) const;
  /// Returns the status of wait(2).
  static int bury(Child& child);

  Perform perform_;
  std::vector<Child> children_;
  std::atomic<bool>* interrupted_;  // In memory that the children share.
  std::vector<Event> events_;
};

}  // namespace lawsmith::core::sweep
