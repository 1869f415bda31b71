#pragma once

#include <cstdint>
#include <filesystem>
#include <fstream>
#include <string>
#include <string_view>
#include <utility>

namespace lawsmith::core {

namespace fs = std::filesystem;

/// These two throw InputError, naming the file and the cause.
std::ifstream open_for_reading(const fs::path& file);
std::string read_file(const fs::path& file, std::size_t most_megabytes);

/// An open file, which is closed with this object.
class Descriptor {
 public:
  /// Takes the flags of open(2). Throws std::system_error.
  Descriptor(const fs::path& file, int flags);
  Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
  ~Descriptor();

  [[nodiscard]] int number() const { return number_; }

 private:
  int number_;
};

/// What a file must outlast.
enum class Durability : std::uint8_t { process_death, power_cut };

/// After either, or after a failure, the file holds its old text or all of the new.
/// These two throw std::system_error.
void write_atomically(const fs::path& file, std::string_view text,
                      Durability durability = Durability::process_death);
void flush_to_disk(const fs::path& file);

}  // namespace lawsmith::core
