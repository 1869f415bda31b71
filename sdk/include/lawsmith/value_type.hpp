#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "lawsmith/constant.hpp"
#include "lawsmith/random.hpp"

namespace lawsmith {

/// What formulas compute with. A value is plain bytes, laid out alike in a Constant and in a
/// Column, so copying them saves it. Methods may be called from any thread at once.
class ValueType {
 public:
  using Interface = ValueType;
  static constexpr std::string_view kind = "values";

  virtual ~ValueType() = default;
  /// Bytes in one value; at most Constant::capacity.
  [[nodiscard]] virtual std::size_t size() const = 0;
  /// If a value is a run of doubles, how many: 2 for a complex number. Constants are then fitted
  /// and rounded part by part. With 0, only `mutate` changes them.
  [[nodiscard]] virtual std::size_t real_parts() const { return 0; }
  /// Reads a constant of a formula, or a cell of a table.
  [[nodiscard]] virtual std::optional<Constant> parse(std::string_view text) const = 0;
  /// Text that `parse` reads back to the same bytes.
  [[nodiscard]] virtual std::string print(const Constant& value) const = 0;
  [[nodiscard]] virtual Constant draw(Random& random) const = 0;
  /// A nearby value; `temperature` runs from 0 (a small step) to 1 (a large one).
  [[nodiscard]] virtual Constant mutate(const Constant& value, double temperature,
                                        Random& random) const = 0;
};

/// Real numbers, held as `double`.
std::shared_ptr<const ValueType> real_numbers();

}  // namespace lawsmith
