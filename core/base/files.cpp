#include "base/files.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <system_error>

#include "lawsmith/error.hpp"

namespace lawsmith::core {
namespace {

[[noreturn]] void fail_to_write(const fs::path& file) {
  const int cause = errno;
  throw std::system_error(cause, std::generic_category(), "cannot write " + file.string());
}

}  // namespace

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

Descriptor::Descriptor(const fs::path& file, int flags)
    : number_(open(file.c_str(), flags | O_CLOEXEC, 0666)) {
  if (number_ < 0) fail_to_write(file);
}

Descriptor::~Descriptor() {
  if (number_ >= 0) close(number_);
}

void write_atomically(const fs::path& file, std::string_view text, Durability durability) {
  const fs::path draft = file.string() + ".part";
  // What is there may be a link to a file that is not ours.
  unlink(draft.c_str());
  try {
    const Descriptor output(draft, O_WRONLY | O_CREAT | O_EXCL);
    while (!text.empty()) {
      const ssize_t written = write(output.number(), text.data(), text.size());
      if (written < 0) fail_to_write(file);
      text.remove_prefix(static_cast<std::size_t>(written));
    }
    if (durability == Durability::power_cut && fsync(output.number()) != 0) fail_to_write(file);
  } catch (...) {
    unlink(draft.c_str());
    throw;
  }
  fs::rename(draft, file);
  if (durability == Durability::power_cut) flush_to_disk(fs::absolute(file).parent_path());
}

void flush_to_disk(const fs::path& file) {
  // Not every file system can flush a folder.
  if (fsync(Descriptor(file, O_RDONLY).number()) != 0 && errno != EINVAL) fail_to_write(file);
}

}  // namespace lawsmith::core
