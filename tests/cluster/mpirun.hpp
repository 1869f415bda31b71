#pragma once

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

/// What a successful run on so many ranks prints with `--json`.
inline nlohmann::json result_of_ranks(const TempFolder& folder, int ranks, Words words) {
  words.emplace_back("--json");
  const Outcome outcome = run_ranks(folder, ranks, {words});
  INFO(outcome.err);
  REQUIRE(outcome.status == 0);
  return nlohmann::json::parse(outcome.out);
}

}  // namespace lawsmith::test
