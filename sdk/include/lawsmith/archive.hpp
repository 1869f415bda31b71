#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

namespace lawsmith {

/// Saves or restores state through one list of members, so that the two cannot drift apart:
/// `void persist(Archive& archive) { archive(members, age); }`
/// It takes plain values, strings, vectors of these, and types that have such a method.
class Archive {
 public:
  /// For saving.
  Archive() = default;
  /// For restoring from `bytes`, which must outlive it. Throws InputError if they run out.
  explicit Archive(std::string_view bytes) : unread_(bytes), restoring_(true) {}

  template <class... Values>
  void operator()(Values&... values) {
    (transfer(values), ...);
  }
  [[nodiscard]] bool restoring() const { return restoring_; }
  [[nodiscard]] const std::string& saved() const { return saved_; }

 private:
  template <class T>
  void transfer(T& value) {
    if constexpr (requires { value.persist(*this); }) {
      value.persist(*this);
    } else if constexpr (std::is_trivially_copyable_v<T>) {
      transfer_bytes(&value, sizeof(T));
    } else {
      value.resize(transfer_length(value.size()));
      for (auto& element : value) transfer(element);
    }
  }
  void transfer_bytes(void* data, std::size_t size);
  std::size_t transfer_length(std::uint64_t length);

  std::string saved_;
  std::string_view unread_;
  bool restoring_ = false;
};

}  // namespace lawsmith
