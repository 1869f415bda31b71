#pragma once

#include <cstddef>
#include <memory>
#include <new>
#include <span>
#include <utility>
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

/// A column that no longer changes. Copies share its memory.
class SharedColumn {
 public:
  SharedColumn(Column<double> values = {})  // NOLINT(*-explicit-*): it stands in for a Column.
      : values_(std::make_shared<const Column<double>>(std::move(values))) {}

  [[nodiscard]] const Column<double>& operator*() const { return *values_; }
  [[nodiscard]] double operator[](std::size_t row) const { return (*values_)[row]; }
  [[nodiscard]] const double* data() const { return values_->data(); }

 private:
  std::shared_ptr<const Column<double>> values_;
};

/// The start of each input's padded column, by variable index. It owns nothing.
using Inputs = std::span<const void* const>;

}  // namespace lawsmith
