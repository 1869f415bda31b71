#include "check/trial.hpp"

#include <fmt/core.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <csignal>
#include <cstring>
#include <optional>
#include <system_error>

#include "base/strings.hpp"
#include "lawsmith/error.hpp"

namespace lawsmith::check {
namespace {

/// What a child leaves for its parent, in memory that they share.
struct Slate {
  using Text = std::array<char, 2048>;
  std::optional<Verdict::Kind> kind;
  Text message{};
  Text input{};
};

/// Set only in a child's first thread.
thread_local Slate* childs_slate = nullptr;

void write_on(Slate::Text& place, std::string_view text) {
  place[text.copy(place.data(), place.size() - 1)] = '\0';
}

[[noreturn]] void be_child(const Trial& trial, Slate& slate, double most_seconds) {
  childs_slate = &slate;
  std::signal(SIGALRM, SIG_DFL);
  alarm(static_cast<unsigned>(std::clamp(std::ceil(most_seconds), 1.0, 1e6)));
  const auto conclude = [&](Verdict::Kind kind, const std::string& message) {
    write_on(slate.message, message);
    slate.kind = kind;
  };
  try {
    trial.run();
    conclude(Verdict::Kind::passed, "");
  } catch (const Fault& fault) {
    conclude(Verdict::Kind::failed, fault.what());
  } catch (const Unsuitable& reason) {
    conclude(Verdict::Kind::skipped, reason.what());
  } catch (...) {
    conclude(Verdict::Kind::broke, "it threw " + core::in_quotes(core::current_error()));
  }
  std::fflush(nullptr);
  _exit(0);
}

std::string cause_of_death(int status, double most_seconds) {
  if (!WIFSIGNALED(status)) return fmt::format("it called exit({})", WEXITSTATUS(status));
  if (WTERMSIG(status) == SIGALRM) {
    return fmt::format("it was still running after {} s (--time)", most_seconds);
  }
  return fmt::format("it crashed ({})", strsignal(WTERMSIG(status)));
}

void require_call(bool succeeded) {
  if (!succeeded) throw std::system_error(errno, std::generic_category(), "cannot run a trial");
}

}  // namespace

void now_trying(std::string_view input) {
  if (childs_slate != nullptr) write_on(childs_slate->input, input);
}

Verdict run_apart(const Trial& trial, double most_seconds) {
  static void* const shared =
      mmap(nullptr, sizeof(Slate), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  require_call(shared != MAP_FAILED);  // NOLINT(performance-no-int-to-ptr)
  Slate& slate = *new (shared) Slate;

  std::fflush(nullptr);
  const pid_t child = fork();
  if (child == 0) be_child(trial, slate, most_seconds);
  int status = 0;
  require_call(child > 0 && waitpid(child, &status, 0) == child);

  Verdict verdict{slate.kind.value_or(Verdict::Kind::broke),
                  slate.kind ? slate.message.data() : cause_of_death(status, most_seconds)};
  if (verdict.kind == Verdict::Kind::broke && slate.input[0] != '\0') {
    verdict.message += fmt::format(" on {}", slate.input.data());
  }
  return verdict;
}

}  // namespace lawsmith::check
