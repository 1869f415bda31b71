#include "report/page.hpp"

#include <system_error>

#include "base/files.hpp"
#include "base/installation.hpp"
#include "lawsmith/error.hpp"
#include "page_assets.hpp"

namespace lawsmith::core {
namespace {

/// CMake gives a SHA-256 in hexadecimal, and a Content-Security-Policy takes it in base 64.
std::string policy_hash(std::string_view hexadecimal) {
  constexpr std::string_view letters =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  const std::string digits = std::string(hexadecimal) + "00";
  std::string hash;
  for (std::size_t i = 0; i < digits.size(); i += 3) {
    const std::size_t twelve_bits = std::stoul(digits.substr(i, 3), nullptr, 16);
    hash += {letters[twelve_bits / 64], letters[twelve_bits % 64]};
  }
  hash.back() = '=';
  return hash;
}

}  // namespace

void write_page(const fs::path& file, const std::string& title, const Html& body) {
  const std::string page = fmt::format(
      fmt::runtime(assets::shell), fmt::arg("title", Html(title).markup()),
      fmt::arg("body", body.markup()), fmt::arg("version", version()),
      fmt::arg("style", assets::style), fmt::arg("style_hash", policy_hash(assets::style_hash)),
      fmt::arg("script", assets::script),
      fmt::arg("script_hash", policy_hash(assets::script_hash)));
  // Writing renames a draft, which would replace a device or a pipe.
  if (std::error_code absent; fs::exists(file, absent) && !fs::is_regular_file(file))
    throw InputError(file.string() + " is not an ordinary file. Choose another with --out.");
  try {
    write_atomically(file, page);
  } catch (const std::system_error& error) {
    throw InputError(fmt::format("{}. Choose another file with --out.", error.what()));
  }
}

}  // namespace lawsmith::core
