#pragma once

#include <unistd.h>

#include "support/workspace.hpp"

namespace lawsmith::test {

/// Open MPI, held to this machine, also as root and with more ranks than cores.
inline const Environment one_machine{{"OMPI_ALLOW_RUN_AS_ROOT", "1"},
                                     {"OMPI_ALLOW_RUN_AS_ROOT_CONFIRM", "1"},
                                     {"OMPI_MCA_pml", "ob1"},
                                     {"OMPI_MCA_btl", "^tcp,openib,ofi,uct"},
                                     {"OMPI_MCA_oob_tcp_if_include", "lo"},
                                     {"OMPI_MCA_mpi_yield_when_idle", "1"},
                                     {"ASAN_OPTIONS", "detect_leaks=0"}};  // Open MPI has its own.

/// The command that starts so many ranks on each list of words.
inline Words mpirun(int ranks, const std::vector<Words>& programs) {
  Words command{LAWSMITH_MPIRUN, "--oversubscribe", "--bind-to", "none"};
  for (const Words& words : programs) {
    if (&words != programs.data()) command.emplace_back(":");
    command.insert(command.end(), {"-n", std::to_string(ranks), lawsmith_program});
    command.insert(command.end(), words.begin(), words.end());
  }
  return command;
}

inline Outcome run_ranks(const TempFolder& folder, int ranks, const std::vector<Words>& programs) {
  return Process(mpirun(ranks, programs), folder.path(), one_machine).wait();
}

/// The process of that rank which works in this folder, and not one of its children.
inline pid_t process_of_rank(const TempFolder& folder, int rank) {
  const std::string mark = "OMPI_COMM_WORLD_RANK=" + std::to_string(rank) + '\0';
  for (const auto& entry : std::filesystem::directory_iterator("/proc")) {
    std::error_code gone;
    if (!equivalent(entry.path() / "cwd", folder.path(), gone)) continue;
    if (read_text(entry.path() / "environ").find(mark) == std::string::npos) continue;
    // Open MPI makes each rank the leader of a process group.
    if (const pid_t id = std::stoi(entry.path().filename()); getpgid(id) == id) return id;
  }
  throw std::runtime_error("no such rank");
}

/// What a successful run on so many ranks prints with `--json`.
inline nlohmann::json result_of_ranks(const TempFolder& folder, int ranks, Words words) {
  words.emplace_back("--json");
  const Outcome outcome = run_ranks(folder, ranks, {words});
  INFO(outcome.err);
  REQUIRE(outcome.status == 0);
  return nlohmann::json::parse(outcome.out);
}

}  // namespace lawsmith::test
