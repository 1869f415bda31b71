#pragma once

#include <filesystem>
#include <fstream>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace lawsmith::core {

inline constexpr std::size_t max_record_megabytes = 4;

/// Splits a CSV file into cells, one record at a time. A quoted cell may span lines.
class Records {
 public:
  explicit Records(const std::filesystem::path& file);

  /// Moves to the next record that is not a blank line. Returns false at the end.
  bool next();
  /// Without quotes and outer spaces. They last until `next`.
  [[nodiscard]] std::span<const std::string_view> cells() const { return cells_; }
  /// Where the record starts, from 1.
  [[nodiscard]] std::size_t line() const { return first_line_; }
  [[noreturn]] void fail(std::string_view cause) const;

 private:
  static constexpr std::size_t capacity = max_record_megabytes << 20U;

  bool append_line();
  std::string_view take_plain_cell();
  std::string_view take_quoted_cell();
  void skip_spaces();

  std::string name_;
  std::ifstream stream_;
  std::unique_ptr<char[]> buffer_;  // NOLINT(*-avoid-c-arrays): pages stay untouched until used.
  char* at_ = nullptr;
  char* end_ = nullptr;
  std::vector<std::string_view> cells_;
  std::size_t lines_read_ = 0;
  std::size_t first_line_ = 0;
};

}  // namespace lawsmith::core
