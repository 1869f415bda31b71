#include "table/records.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/files.hpp"
#include "base/strings.hpp"
#include "lawsmith/error.hpp"

namespace lawsmith::core {

Records::Records(const fs::path& file)
    : name_(file.string()), stream_(open_for_reading(file)), buffer_(new char[capacity + 1]) {}

void Records::fail(std::string_view cause) const {
  throw InputError(fmt::format("{}: line {}: {}", name_, first_line_, cause));
}

bool Records::next() {
  do {
    at_ = end_ = buffer_.get();
    first_line_ = lines_read_ + 1;
    if (!append_line()) return false;
    if (first_line_ == 1) at_ = end_ - without_byte_order_mark({at_, end_}).size();
    skip_spaces();
  } while (at_ == end_);

  cells_.clear();
  do {
    skip_spaces();
    cells_.push_back(trimmed(at_ != end_ && *at_ == '"' ? take_quoted_cell() : take_plain_cell()));
  } while (at_++ != end_);
  return true;
}

bool Records::append_line() {
  stream_.getline(end_, buffer_.get() + capacity - end_);
  if (stream_.fail()) {
    if (stream_.eof()) return false;
    fail(fmt::format("this row is longer than the limit of {} MB.", max_record_megabytes));
  }
  const char* start = end_;
  end_ += stream_.gcount() - (stream_.eof() ? 0 : 1);
  while (end_ != start && end_[-1] == '\r') --end_;
  ++lines_read_;
  return true;
}

void Records::skip_spaces() {
  while (at_ != end_ && (*at_ == ' ' || *at_ == '\t')) ++at_;
}

std::string_view Records::take_plain_cell() {
  const std::string_view rest(at_, end_);
  const std::string_view cell = rest.substr(0, rest.find(','));
  at_ += cell.size();
  return cell;
}

std::string_view Records::take_quoted_cell() {
  // The text moves left over its own quotes, so it needs no copy.
  char* const start = at_++;
  char* written = start;
  for (;;) {
    if (at_ == end_) {
      *end_++ = '\n';
      if (!append_line())
        fail(fmt::format("the quote of cell {} never closes.", cells_.size() + 1));
    }
    if (*at_ == '"' && (++at_ == end_ || *at_ != '"')) break;
    *written++ = *at_++;
  }
  skip_spaces();
  if (at_ != end_ && *at_ != ',') {
    fail(fmt::format("cell {} goes on after its closing quote.", cells_.size() + 1));
  }
  return {start, written};
}

}  // namespace lawsmith::core
