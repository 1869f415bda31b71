#include "lawsmith/archive.hpp"

#include <array>
#include <bit>
#include <cstring>
#include <limits>
#include <stdexcept>

#include "lawsmith/error.hpp"
#include "lawsmith/expression.hpp"
#include "lawsmith/soundness.hpp"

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

void Archive::transfer(bool& value) {
  std::uint8_t byte = !restoring_ && value ? 1 : 0;
  transfer(byte);
  require_sound(byte <= 1);
  if (restoring_) value = byte == 1;
}

std::size_t Archive::transfer_length(std::uint64_t length) {
  if (length > std::numeric_limits<std::uint32_t>::max())
    throw std::length_error("a list is too long to be saved");
  auto count = static_cast<std::uint32_t>(length);
  transfer(count);
  if (restoring_) require_bytes(unread_, count);  // Each element takes at least a byte.
  return count;
}

// The index and the constant are mostly zeros, and those at their ends are left out.
void Node::persist(Archive& archive) {
  static_assert(std::endian::native == std::endian::little);
  struct Head {
    std::uint8_t kind : 2;
    std::uint8_t constant_words : 2;
    std::uint8_t index_bytes : 4;
    std::uint8_t arity;
    std::uint16_t size;
  } head{};
  using Words = std::array<std::uint64_t, 3>;
  Words words{};
  if (!archive.restoring()) {
    words = std::bit_cast<Words>(constant);
    head = {static_cast<std::uint8_t>(kind), 3,
            static_cast<std::uint8_t>((std::bit_width(index) + 7) / 8), arity, size};
    while (head.constant_words > 0 && words[head.constant_words - 1] == 0) --head.constant_words;
  }
  archive.transfer_bytes(&head, sizeof head);
  if (archive.restoring()) {
    require_sound(head.index_bytes <= sizeof index);
    *this = {static_cast<NodeKind>(head.kind), head.arity, head.size, 0, {}};
  }
  if (head.index_bytes > 0) archive.transfer_bytes(&index, head.index_bytes);
  if (head.constant_words == 0) return;
  archive.transfer_bytes(words.data(), head.constant_words * sizeof words[0]);
  if (archive.restoring()) constant = Constant::of(words);
}

}  // namespace lawsmith
