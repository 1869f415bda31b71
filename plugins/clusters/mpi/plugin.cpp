#include <mpi.h>

#include <limits>
#include <stdexcept>
#include <thread>

#include "lawsmith/cluster.hpp"

namespace lawsmith::clusters {
namespace {

std::size_t count_ranks(MPI_Comm group) {
  int size = 0;
  MPI_Comm_size(group, &size);
  return static_cast<std::size_t>(size);
}

}  // namespace

/// MPI ends the whole job on an error, so no call's result needs checking.
class Mpi final : public Cluster {
 public:
  Mpi() {
    int provided = 0;
    MPI_Init_thread(nullptr, nullptr, MPI_THREAD_FUNNELED, &provided);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank_);
    MPI_Comm machine = MPI_COMM_NULL;
    MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &machine);
    ranks_here_ = count_ranks(machine);
    MPI_Comm_free(&machine);
  }
  Mpi(const Mpi&) = delete;
  Mpi& operator=(const Mpi&) = delete;
  ~Mpi() override { MPI_Finalize(); }

  [[nodiscard]] std::size_t rank() const override { return static_cast<std::size_t>(rank_); }
  [[nodiscard]] std::size_t size() const override { return count_ranks(MPI_COMM_WORLD); }
  [[nodiscard]] std::size_t ranks_here() const override { return ranks_here_; }

  void send(std::size_t to, std::string_view bytes) const override {
    if (bytes.size() > std::numeric_limits<int>::max())
      throw std::length_error("a message has over 2 GB");
    MPI_Send(bytes.data(), static_cast<int>(bytes.size()), MPI_BYTE, static_cast<int>(to), 0,
             MPI_COMM_WORLD);
  }

  [[nodiscard]] std::optional<Message> receive(std::chrono::milliseconds patience) const override {
    // MPI_Recv would spin throughout, and take a core from the threads that search.
    constexpr std::chrono::microseconds spinning{200};
    const auto began = std::chrono::steady_clock::now();
    MPI_Status status;
    for (int has_come = 0;;) {
      MPI_Iprobe(MPI_ANY_SOURCE, 0, MPI_COMM_WORLD, &has_come, &status);
      if (has_come != 0) break;
      const auto waited = std::chrono::steady_clock::now() - began;
      if (waited >= patience) return std::nullopt;
      // A nap makes a wait longer by 2% at most.
      if (waited > spinning) std::this_thread::sleep_for(waited / 50);
    }
    int size = 0;
    MPI_Get_count(&status, MPI_BYTE, &size);
    Message message{static_cast<std::size_t>(status.MPI_SOURCE), std::string(size, '\0')};
    MPI_Recv(message.bytes.data(), size, MPI_BYTE, status.MPI_SOURCE, 0, MPI_COMM_WORLD,
             MPI_STATUS_IGNORE);
    return message;
  }

 private:
  int rank_ = 0;
  std::size_t ranks_here_ = 1;
};

}  // namespace lawsmith::clusters

LAWSMITH_PLUGIN(plugin) {
  plugin.add<lawsmith::clusters::Mpi>("mpi", "Spreads a run over the ranks that mpirun starts.");
}
