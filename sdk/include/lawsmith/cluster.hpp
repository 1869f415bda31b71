#pragma once

#include <chrono>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "lawsmith/plugin.hpp"

namespace lawsmith {

/// The processes that a launcher such as `mpirun` has started together. Making it joins them, and
/// destroying it leaves. Only the thread that made it calls it.
class Cluster {
 public:
  using Interface = Cluster;
  static constexpr std::string_view kind = "cluster";

  struct Message {
    std::size_t from = 0;
    std::string bytes;
  };

  virtual ~Cluster() = default;
  /// This process, from 0.
  [[nodiscard]] virtual std::size_t rank() const = 0;
  [[nodiscard]] virtual std::size_t size() const = 0;
  /// How many ranks share this machine, this one included.
  [[nodiscard]] virtual std::size_t ranks_here() const = 0;

  /// May wait until the other rank receives. Messages between two ranks keep their order.
  virtual void send(std::size_t to, std::string_view bytes) const = 0;
  /// The next message from any rank; nothing if none comes in that time.
  [[nodiscard]] virtual std::optional<Message> receive(
      std::chrono::milliseconds patience) const = 0;
};

}  // namespace lawsmith
