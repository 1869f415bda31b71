#include "base/files.hpp"

#include <fmt/core.h>

#include <array>
#include <cerrno>
#include <system_error>

#include "lawsmith/error.hpp"

namespace lawsmith::core {

std::ifstream open_for_reading(const fs::path& file) {
  std::ifstream stream(file, std::ios::binary);
  if (!stream) {
    throw InputError(
        fmt::format("cannot read {}: {}", file.string(), std::generic_category().message(errno)));
  }
  if (fs::is_directory(file)) throw InputError(file.string() + " is a folder, not a file");
  stream.exceptions(std::ios::badbit);
  return stream;
}

std::string read_file(const fs::path& file, std::size_t most_megabytes) {
  std::ifstream stream = open_for_reading(file);
  std::string text;
  std::array<char, 4096> chunk{};
  while (stream) {
    stream.read(chunk.data(), chunk.size());
    text.append(chunk.data(), static_cast<std::size_t>(stream.gcount()));
    if (text.size() > most_megabytes << 20U) {
      throw InputError(
          fmt::format("{} is larger than the limit of {} MB", file.string(), most_megabytes));
    }
  }
  return text;
}

void write_atomically(const fs::path& file, std::string_view text) {
  const fs::path draft = file.string() + ".part";
  std::ofstream stream(draft, std::ios::binary);
  stream << text;
  stream.close();
  if (!stream) {
    throw std::system_error(errno, std::generic_category(), "cannot write " + file.string());
  }
  fs::rename(draft, file);
}

}  // namespace lawsmith::core
