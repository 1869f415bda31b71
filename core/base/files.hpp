#pragma once

#include <filesystem>
#include <fstream>
#include <string>
#include <string_view>

namespace lawsmith::core {

namespace fs = std::filesystem;

/// These two throw InputError, naming the file and the cause.
std::ifstream open_for_reading(const fs::path& file);
std::string read_file(const fs::path& file, std::size_t most_megabytes);

/// Whenever the process dies, the file holds its old text or all of the new.
void write_atomically(const fs::path& file, std::string_view text);

}  // namespace lawsmith::core
