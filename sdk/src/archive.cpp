#include "lawsmith/archive.hpp"

#include <cstring>

#include "lawsmith/error.hpp"

namespace lawsmith {
namespace {

void require_bytes(std::string_view unread, std::uint64_t size) {
  if (size > unread.size()) throw InputError("the saved state ends too soon");
}

}  // namespace

void Archive::transfer_bytes(void* data, std::size_t size) {
  if (!restoring_) {
    saved_.append(static_cast<const char*>(data), size);
    return;
  }
  require_bytes(unread_, size);
  std::memcpy(data, unread_.data(), size);
  unread_.remove_prefix(size);
}

std::size_t Archive::transfer_length(std::uint64_t length) {
  transfer_bytes(&length, sizeof length);
  // Each element takes at least a byte, so a damaged length cannot ask for endless memory.
  if (restoring_) require_bytes(unread_, length);
  return length;
}

}  // namespace lawsmith
