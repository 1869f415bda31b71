#include "sweep/workers.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <poll.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <cstring>
#include <filesystem>
#include <system_error>
#include <utility>

#include "cluster/message.hpp"

namespace lawsmith::core::sweep {
namespace {

[[noreturn]] void fail_to_start(int cause) {
  throw std::system_error(cause, std::generic_category(), "cannot start a process for a run");
}

/// Calls `step(done)` until it has moved so many bytes. Returns false if the other side has gone.
template <class Step>
bool move_bytes(std::size_t size, Step step) {
  for (std::size_t done = 0; done < size;) {
    const ssize_t moved = step(done);
    if (moved < 0 && errno == EINTR) continue;
    if (moved <= 0) return false;
    done += static_cast<std::size_t>(moved);
  }
  return true;
}

/// If the other side has gone, that shows in the next `read_message`.
template <class Message>
void write_message(int socket, Message message) {
  const std::string body = pack(message);
  std::uint64_t size = body.size();
  const std::string bytes = pack(size) + body;
  move_bytes(bytes.size(), [&](std::size_t done) {
    return send(socket, bytes.data() + done, bytes.size() - done, MSG_NOSIGNAL);
  });
}

template <class Message>
std::optional<Message> read_message(int socket) {
  std::uint64_t size = sizeof size;
  std::string bytes;
  const auto fill = [&] {
    bytes.resize(size);
    return move_bytes(
        size, [&](std::size_t done) { return recv(socket, bytes.data() + done, size - done, 0); });
  };
  if (!fill()) return std::nullopt;
  unpack(bytes, size);
  if (!fill()) return std::nullopt;
  Message message;
  unpack(bytes, message);
  return message;
}

/// Closes what `exec` would. A child that kept the parent's locks would keep its folders in use.
void close_private_files(int but) {
  std::vector<int> numbers;
  for (const auto& entry : std::filesystem::directory_iterator("/proc/self/fd"))
    numbers.push_back(std::stoi(entry.path().filename()));
  for (const int number : numbers) {
    if (number != but && fcntl(number, F_GETFD) == FD_CLOEXEC) close(number);
  }
}

std::string cause_of_death(int status) {
  if (!WIFSIGNALED(status))
    return fmt::format("its process exited with the status {}", WEXITSTATUS(status));
  return fmt::format("its process died of signal {} ({})", WTERMSIG(status),
                     strsignal(WTERMSIG(status)));
}

std::atomic<bool>* shared_flag() {
  void* memory = mmap(nullptr, sizeof(std::atomic<bool>), PROT_READ | PROT_WRITE,
                      MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (memory == MAP_FAILED) fail_to_start(errno);
  return std::construct_at(static_cast<std::atomic<bool>*>(memory), false);
}

}  // namespace

Workers::Workers(std::size_t count, Perform perform)
    : perform_(std::move(perform)), children_(count), interrupted_(shared_flag()) {}

Workers::~Workers() {
  for (Child& child : children_) {
    if (child.run && child.id != 0) kill(child.id, SIGKILL);
    if (child.id != 0) bury(child);
  }
  munmap(interrupted_, sizeof *interrupted_);
}

std::size_t Workers::free() const {
  return std::ranges::count_if(children_, [](const Child& child) { return !child.run; });
}

void Workers::start(Child& child) {
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) fail_to_start(errno);
  std::fflush(nullptr);  // Or the child would print it again.
  const pid_t parent = getpid();
  const pid_t id = fork();
  if (id == 0) serve(ends[1], parent);
  const int cause = errno;
  close(ends[1]);
  if (id < 0) {
    close(ends[0]);
    fail_to_start(cause);
  }
  child = {id, ends[0]};
}

void Workers::serve(int socket, pid_t parent) const {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  if (getppid() != parent) _exit(1);
  std::signal(SIGINT, SIG_IGN);
  std::signal(SIGTERM, SIG_IGN);
  try {
    close_private_files(socket);
    while (const auto assignment = read_message<Assignment>(socket)) {
      perform_(*assignment, *interrupted_,
               [&](Event event) { write_message(socket, std::move(event)); });
      std::fflush(nullptr);
    }
  } catch (...) {
    _exit(1);  // Unwinding further would run the parent's code.
  }
  _exit(0);
}

int Workers::bury(Child& child) {
  close(child.socket);
  int status = 0;
  waitpid(child.id, &status, 0);
  child = {};
  return status;
}

void Workers::give(Assignment assignment) {
  Child& child = *std::ranges::find_if(children_, [](const Child& each) { return !each.run; });
  try {
    if (child.id == 0) start(child);
  } catch (const std::system_error& error) {
    events_.push_back({assignment.run, Event::Kind::abandoned, error.what()});
    return;
  }
  child.run = assignment.run;
  write_message(child.socket, std::move(assignment));
}

std::vector<Event> Workers::collect(std::chrono::milliseconds patience) {
  std::vector<pollfd> sockets;
  sockets.reserve(children_.size());
  for (const Child& child : children_) sockets.push_back({child.socket, POLLIN, 0});
  poll(sockets.data(), sockets.size(), events_.empty() ? static_cast<int>(patience.count()) : 0);
  for (std::size_t i = 0; i < children_.size(); ++i) {
    if (sockets[i].revents == 0) continue;
    Child& child = children_[i];
    if (auto event = read_message<Event>(child.socket)) {
      if (event->is_last()) child.run.reset();
      events_.push_back(std::move(*event));
      continue;
    }
    const std::optional<std::uint64_t> run = child.run;
    const int status = bury(child);
    if (!run) continue;
    events_.push_back(*interrupted_ ? Event{*run, Event::Kind::abandoned}
                                    : Event{*run, Event::Kind::failed, cause_of_death(status)});
  }
  return std::exchange(events_, {});
}

}  // namespace lawsmith::core::sweep
