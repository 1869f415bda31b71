#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "run/dataset.hpp"

namespace lawsmith::core {

/// A few of a run's rows, kept so that its formulas can be plotted without the table.
struct RowSample {
  /// Only inputs, targets and the category. Its `lines` number its own rows, from 0.
  Dataset data;
  std::size_t learnt = 0;  ///< The rows after these were held out.
};

/// The same rows each time. Nothing for a value type that is not real.
std::optional<RowSample> sample_rows(const Dataset& learnt, const std::optional<Dataset>& held_out);
/// At most `most` of the rows, in order, with one from each stretch of the table.
std::vector<std::size_t> scattered_rows(std::size_t rows, std::size_t most);

std::string encode(const RowSample& sample);
/// Throws InputError, naming `file`, if the bytes are damaged or of another format.
RowSample decode_sample(std::string_view bytes, const std::string& file);

}  // namespace lawsmith::core
