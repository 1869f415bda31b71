#pragma once

#include <filesystem>

#include "report/html.hpp"

namespace lawsmith::core {

/// Writes a self-contained page, whose policy lets nothing load or run but its own style and
/// script. Throws InputError if the file cannot be written.
void write_page(const std::filesystem::path& file, const std::string& title, const Html& body);

}  // namespace lawsmith::core
