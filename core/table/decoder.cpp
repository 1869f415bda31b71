#include "table/decoder.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdint>

#include "base/strings.hpp"
#include "lawsmith/error.hpp"
#include "table/faults.hpp"
#include "table/limits.hpp"

namespace lawsmith::core {
namespace {

constexpr std::size_t piece_bytes = 128U << 10U;

/// xlsx and ods files are zip archives, and xls files are OLE documents.
bool is_workbook(std::string_view start) {
  return start.starts_with("PK\x03\x04") || start.starts_with("\xD0\xCF\x11\xE0");
}

/// The position of the first byte that is not text, or `npos`.
std::size_t find_non_text(std::string_view text) {
  unsigned char bits = 0;
  for (const char byte : text) bits |= static_cast<unsigned char>(byte);
  return std::min(text.find('\0'), bits < 0x80 ? text.npos : find_invalid_utf8(text));
}

std::size_t count_lines(std::string_view text) {
  std::size_t count = 0;
  for (std::size_t at = 0; (at = text.find('\n', at)) != text.npos; ++at) ++count;
  return count;
}

/// CR ends a line too. Before LF it is part of that line end, even if a program has doubled it.
void append_with_line_feeds(std::string& text, std::string_view lines) {
  for (std::size_t at = 0; (at = lines.find('\r')) != lines.npos;) {
    const std::size_t end = std::min(lines.find_first_not_of('\r', at), lines.size());
    text += lines.substr(0, at);
    lines.remove_prefix(end);
    if (!lines.starts_with('\n')) text.append(end - at, '\n');
  }
  text += lines;
}

}  // namespace

Decoder::Decoder(std::istream& stream, std::string file, std::string encoding)
    : stream_(stream), file_(std::move(file)), encoding_(std::move(encoding)) {
  if (encoding_.empty()) return;
  // After a slash come options, which could make iconv drop bytes in silence.
  if (encoding_.find('/') == std::string::npos) {
    iconv_t converter = iconv_open("UTF-8", encoding_.c_str());
    if (reinterpret_cast<std::intptr_t>(converter) != -1) converter_.reset(converter);
  }
  if (!converter_) {
    throw InputError(
        fmt::format("no encoding is called {}. `iconv -l` lists the names for --encoding.",
                    in_quotes(encoding_)));
  }
}

void Decoder::append_lines(std::string& text) {
  std::size_t whole = 0;
  while (whole == 0 && !ended_) {
    read_piece();
    // A last CR waits, since its LF may be in the next piece.
    const std::string_view settled(pending_.data(), pending_.find_last_not_of('\r') + 1);
    whole = ended_ ? pending_.size() : settled.find_last_of("\r\n") + 1;
    if (std::min(pending_.find_first_of("\r\n"), pending_.size()) > max_row_megabytes << 20U ||
        pending_.size() - whole > max_row_megabytes << 20U) {
      refuse_long_row(file_, lines_ + 1);
    }
  }
  const std::string_view lines(pending_.data(), whole);
  const std::size_t start = text.size();
  append_with_line_feeds(text, lines_ == 0 ? without_byte_order_mark(lines) : lines);
  pending_.erase(0, whole);
  if (text.size() > start && text.back() != '\n') text += '\n';
  const std::string_view added = std::string_view(text).substr(start);
  check(added);
  lines_ += count_lines(added);
}

void Decoder::read_piece() {
  std::string& bytes = converter_ ? raw_ : pending_;
  const std::size_t start = bytes.size();
  bytes.resize(start + piece_bytes);
  stream_.read(bytes.data() + start, piece_bytes);
  bytes.resize(start + stream_.gcount());
  if (bytes_ == 0 && is_workbook(bytes)) {
    throw InputError(file_ + " is a workbook or an archive. Save the sheet as \"CSV UTF-8\".");
  }
  bytes_ += stream_.gcount();
  ended_ = !stream_;
  if (converter_) convert();
}

void Decoder::convert() {
  std::array<char, 1U << 14U> buffer{};
  const auto run = [&](char** from, std::size_t* left) {
    char* to = buffer.data();
    std::size_t room = buffer.size();
    const bool failed = iconv(converter_.get(), from, left, &to, &room) == SIZE_MAX;
    const int error = failed ? errno : 0;
    pending_.append(buffer.data(), to);
    return error;
  };
  char* from = raw_.data();
  std::size_t left = raw_.size();
  int error = E2BIG;
  while (error == E2BIG) error = run(&from, &left);
  raw_.erase(0, raw_.size() - left);
  if (error == EILSEQ || (ended_ && left > 0)) {
    pending_ += '\0';  // `check` finds it, and knows its line.
    ended_ = true;
  } else if (ended_) {
    run(nullptr, nullptr);  // Some converters hold a letter back in case an accent follows.
  }
}

void Decoder::check(std::string_view lines) const {
  const std::size_t at = find_non_text(lines);
  if (at == lines.npos) return;
  fail_at_line(file_, lines_ + count_lines(lines.substr(0, at)) + 1,
               fmt::format("this is not {} text. Name the file's encoding with --encoding, such "
                           "as cp1252, cp932 or utf-16, or save it as \"CSV UTF-8\".",
                           converter_ ? in_quotes(encoding_) : "UTF-8"));
}

}  // namespace lawsmith::core
