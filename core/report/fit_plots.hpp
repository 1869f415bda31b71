#pragma once

#include "report/html.hpp"
#include "run/model.hpp"
#include "run/row_sample.hpp"

namespace lawsmith::core {

/// Whether the sample has the columns that the plots of this target need.
bool sample_suits(const RowSample& sample, const TargetResult& target);

/// Predicted against measured, the residuals, and the curve along each input that a real formula
/// uses. It takes as many rows of the sample as fit in about `bytes`, out of the run's `all_rows`.
Html fit_plots(const Model& model, const RowSample& sample, std::size_t all_rows,
               std::size_t bytes);

}  // namespace lawsmith::core
