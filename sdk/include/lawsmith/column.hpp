#pragma once

#include <cstddef>
#include <new>
#include <span>
#include <vector>

namespace lawsmith {

/// Kernels work on whole multiples of this many rows, so that they need no loop for the remainder.
inline constexpr std::size_t row_multiple = 16;
inline constexpr std::size_t vector_alignment = 64;

constexpr std::size_t padded(std::size_t rows) {
  return (rows + row_multiple - 1) / row_multiple * row_multiple;
}

template <class T>
struct AlignedAllocator {
  using value_type = T;
  AlignedAllocator() = default;
  template <class U>
  explicit AlignedAllocator(const AlignedAllocator<U>& /*other*/) {}
  T* allocate(std::size_t count) {
    return static_cast<T*>(::operator new (count * sizeof(T), std::align_val_t{vector_alignment}));
  }
  void deallocate(T* data, std::size_t /*count*/) {
    ::operator delete (data, std::align_val_t{vector_alignment});
  }
  bool operator==(const AlignedAllocator&) const = default;
};

/// Values aligned for vector loads. Give it `padded(rows)` elements before a kernel sees it.
template <class T>
using Column = std::vector<T, AlignedAllocator<T>>;

/// A padded copy. The padding repeats the last row, so a formula is defined there too.
template <class T>
Column<T> make_column(std::span<const T> values) {
  Column<T> column;
  column.reserve(padded(values.size()));
  column.assign(values.begin(), values.end());
  if (!values.empty()) column.resize(padded(values.size()), values.back());
  return column;
}

/// The start of each input's padded column, by variable index. It owns nothing.
using Inputs = std::span<const void* const>;

}  // namespace lawsmith
