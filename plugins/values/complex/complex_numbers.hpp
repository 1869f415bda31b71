#pragma once

#include <complex>

#include "lawsmith/value_type.hpp"

namespace lawsmith::complex {

using Complex = std::complex<double>;

class ComplexNumbers final : public ValueType {
 public:
  [[nodiscard]] std::size_t size() const override { return sizeof(Complex); }
  [[nodiscard]] std::size_t real_parts() const override { return 2; }
  /// Reads `3+4i`, `3 - 4j`, `2.5`, `-1e3i`, a spreadsheet's `1+i` and Python's `(3+4j)`.
  [[nodiscard]] std::optional<Constant> parse(std::string_view text) const override;
  [[nodiscard]] std::string print(const Constant& value) const override;
  [[nodiscard]] Constant draw(Random& random) const override;
  [[nodiscard]] Constant mutate(const Constant& value, double temperature,
                                Random& random) const override;
};

}  // namespace lawsmith::complex
