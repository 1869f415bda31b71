// What the evaluator and the programs of defined operators share.
#pragma once

#include <cstddef>
#include <memory>
#include <span>

#include "lawsmith/operator.hpp"

namespace lawsmith {

class Program;

inline constexpr std::size_t column_mask = ~std::size_t{0};

/// Aligned memory that is never cleared, so that the pages which no formula reaches cost nothing.
class Scratch {
 public:
  void allocate(std::size_t bytes) { data_.reset(AlignedAllocator<std::byte>().allocate(bytes)); }
  [[nodiscard]] std::byte* data() const { return data_.get(); }

 private:
  struct Release {
    void operator()(std::byte* data) const { AlignedAllocator<std::byte>().deallocate(data, 0); }
  };
  std::unique_ptr<std::byte, Release> data_;
};

/// What a call needs from an Operator, packed so that the whole table takes a few cache lines.
struct Routine {
  Kernel value;
  const void* context;
  const Program* program;  ///< Null for a primitive.
  std::span<const Kernel> partials;
  std::size_t unit_partials;  ///< So many leading arguments have a partial derivative of 1.
};

/// The record must outlive the result.
Routine routine_of(const Operator& record, bool single);

}  // namespace lawsmith
