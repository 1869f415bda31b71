#include "lawsmith/dense.hpp"

#include <algorithm>
#include <array>
#include <cstring>

#include "numeric/dispatch.hpp"

// Vectors pass only between functions that are always inlined.
#pragma GCC diagnostic ignored "-Wpsabi"

namespace lawsmith::dense {
namespace {

template <class T, std::size_t Bytes>
struct Lanes {
  // NOLINTNEXTLINE(modernize-use-using): GCC drops the attribute from a dependent alias.
  typedef T Vector __attribute__((vector_size(Bytes), may_alias));
  static constexpr std::size_t count = Bytes / sizeof(T);

  LAWSMITH_LOOP static const Vector& at(const T* data, std::size_t row) {
    return *reinterpret_cast<const Vector*>(data + row);
  }
  LAWSMITH_LOOP static Vector& at(T* data, std::size_t row) {
    return *reinterpret_cast<Vector*>(data + row);
  }
  LAWSMITH_LOOP static T total(const Vector& vector) {
    if constexpr (count == 2) {
      return vector[0] + vector[1];
    } else {
      using Half = Lanes<T, Bytes / 2>;
      typename Half::Vector low;
      typename Half::Vector high;
      std::memcpy(&low, &vector, sizeof low);
      std::memcpy(&high, reinterpret_cast<const char*>(&vector) + sizeof low, sizeof high);
      return Half::total(low + high);
    }
  }

  /// Adds up what `add(sum, row)` gives, in four chains so that no addition waits for the last.
  template <class Add>
  LAWSMITH_LOOP static T sum(std::size_t rows, Add add) {
    Vector a{};
    Vector b{};
    Vector c{};
    Vector d{};
    std::size_t row = 0;
    for (; row + 4 * count <= rows; row += 4 * count) {
      add(a, row);
      add(b, row + count);
      add(c, row + 2 * count);
      add(d, row + 3 * count);
    }
    for (; row < rows; row += count) add(a, row);
    return total((a + b) + (c + d));
  }
};

/// Columns are taken this many at a time, which shares the loads of the other operand.
constexpr std::size_t group = 4;

/// The group that starts at `first`. A short last group repeats its final column.
template <class T>
LAWSMITH_LOOP inline std::array<const T*, group> group_at(std::span<const T* const> columns,
                                                          std::size_t first) {
  const auto column = [&](std::size_t k) {
    return columns[std::min(first + k, columns.size() - 1)];
  };
  return {column(0), column(1), column(2), column(3)};
}

/// It takes this many sums side by side to keep a core's multipliers busy.
constexpr std::size_t most_sums = 8;

/// The dot products of the first `count` columns, or of all if there are fewer, in one pass.
template <class L, std::size_t count, class T>
LAWSMITH_LOOP inline void first_dots(std::span<const T* const> columns, const T* with,
                                     std::size_t rows, double* result) {
  if constexpr (count > 1) {
    if (columns.size() < count) return first_dots<L, count - 1>(columns, with, rows, result);
  }
  // NOLINTNEXTLINE(modernize-avoid-c-arrays): a template argument would lose the attributes.
  typename L::Vector sums[count]{};
  for (std::size_t i = 0; i < rows; i += L::count) {
#pragma GCC unroll 8
    for (std::size_t k = 0; k < count; ++k) sums[k] += L::at(columns[k], i) * L::at(with, i);
  }
#pragma GCC unroll 8
  for (std::size_t k = 0; k < count; ++k) result[k] = L::total(sums[k]);
}

}  // namespace

template <class T>
T dot(const T* a, const T* b, std::size_t rows) {
  return at_best_width([=](auto width) LAWSMITH_LOOP {
    using L = Lanes<T, width.bytes>;
    return L::sum(
        rows, [=](auto& sum, std::size_t i) LAWSMITH_LOOP { sum += L::at(a, i) * L::at(b, i); });
  });
}

template <class T>
void dots(std::span<const T* const> columns, const T* with, std::size_t rows, double* result) {
  at_best_width([=](auto width) LAWSMITH_LOOP {
    using L = Lanes<T, width.bytes>;
    for (std::size_t first = 0; first < columns.size(); first += most_sums) {
      first_dots<L, most_sums>(columns.subspan(first), with, rows, result + first);
    }
  });
}

template <class T>
void add_gram(std::span<const T* const> columns, std::size_t rows, double* matrix) {
  const std::size_t n = columns.size();
  std::array<double, 16> products{};
  for (std::size_t i = 0; i < n; ++i) {
    for (std::size_t first = 0; first <= i; first += products.size()) {
      const std::size_t count = std::min(products.size(), i + 1 - first);
      dots(columns.subspan(first, count), columns[i], rows, products.data());
      for (std::size_t j = first; j < first + count; ++j) {
        matrix[j * n + i] = matrix[i * n + j] += products[j - first];
      }
    }
  }
}

template <class T>
void multiply(const T* a, const T* b, T* result, std::size_t rows) {
  at_best_width([=](auto width) LAWSMITH_LOOP {
    using L = Lanes<T, width.bytes>;
    for (std::size_t i = 0; i < rows; i += L::count) L::at(result, i) = L::at(a, i) * L::at(b, i);
  });
}

template <class T>
void scale(const T* a, T factor, T* result, std::size_t rows) {
  at_best_width([=](auto width) LAWSMITH_LOOP {
    using L = Lanes<T, width.bytes>;
    for (std::size_t i = 0; i < rows; i += L::count) L::at(result, i) = L::at(a, i) * factor;
  });
}

template <class T>
void add_combination(std::span<const T* const> columns, const double* factors, T* result,
                     std::size_t rows) {
  at_best_width([=](auto width) LAWSMITH_LOOP {
    using L = Lanes<T, width.bytes>;
    for (std::size_t first = 0; first < columns.size(); first += group) {
      const auto [p, q, r, s] = group_at(columns, first);
      const auto factor = [&](std::size_t k) {
        return first + k < columns.size() ? static_cast<T>(factors[first + k]) : T{0};
      };
      const T a = factor(0);
      const T b = factor(1);
      const T c = factor(2);
      const T d = factor(3);
      for (std::size_t i = 0; i < rows; i += L::count) {
        L::at(result, i) +=
            (a * L::at(p, i) + b * L::at(q, i)) + (c * L::at(r, i) + d * L::at(s, i));
      }
    }
  });
}

template <class T>
T residuals(const T* value, const T* target, const T* weight, T* result, std::size_t rows) {
  return at_best_width([=](auto width) LAWSMITH_LOOP {
    using L = Lanes<T, width.bytes>;
    return L::sum(rows, [=](auto& sum, std::size_t i) LAWSMITH_LOOP {
      const auto residual = L::at(weight, i) * (L::at(value, i) - L::at(target, i));
      L::at(result, i) = residual;
      sum += residual * residual;
    });
  });
}

template <class T>
T line_error(const T* value, T slope, T offset, const T* target, const T* weight,
             std::size_t rows) {
  return at_best_width([=](auto width) LAWSMITH_LOOP {
    using L = Lanes<T, width.bytes>;
    return L::sum(rows, [=](auto& sum, std::size_t i) LAWSMITH_LOOP {
      const auto residual =
          L::at(weight, i) * (slope * L::at(value, i) + offset - L::at(target, i));
      sum += residual * residual;
    });
  });
}

template <class T>
Moments moments(const T* value, T shift, const T* weight, const T* other, std::size_t rows) {
  return at_best_width([=](auto width) LAWSMITH_LOOP {
    using L = Lanes<T, width.bytes>;
    typename L::Vector with_weight{};
    typename L::Vector with_self{};
    typename L::Vector with_other{};
    for (std::size_t i = 0; i < rows; i += L::count) {
      const auto v = L::at(weight, i) * (L::at(value, i) - shift);
      with_weight += v * L::at(weight, i);
      with_self += v * v;
      with_other += v * L::at(other, i);
    }
    return Moments{L::total(with_weight), L::total(with_self), L::total(with_other)};
  });
}

// NOLINTBEGIN(bugprone-macro-parentheses): the argument is a type.
#define LAWSMITH_INSTANTIATE(T)                                                             \
  template T dot(const T*, const T*, std::size_t);                                          \
  template void dots(std::span<const T* const>, const T*, std::size_t, double*);            \
  template void add_gram(std::span<const T* const>, std::size_t, double*);                  \
  template void multiply(const T*, const T*, T*, std::size_t);                              \
  template void scale(const T*, T, T*, std::size_t);                                        \
  template void add_combination(std::span<const T* const>, const double*, T*, std::size_t); \
  template T residuals(const T*, const T*, const T*, T*, std::size_t);                      \
  template T line_error(const T*, T, T, const T*, const T*, std::size_t);                   \
  template Moments moments(const T*, T, const T*, const T*, std::size_t);
// NOLINTEND(bugprone-macro-parentheses)
LAWSMITH_INSTANTIATE(float)
LAWSMITH_INSTANTIATE(double)

}  // namespace lawsmith::dense
