#include "dynamics/dynamics.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "dynamics/rates.hpp"
#include "lawsmith/error.hpp"

namespace lawsmith::core {

double Dynamics::seconds_to_search(double budget) const {
  constexpr double to_integrate_a_state = 0.02;
  return budget -
         std::min(0.2 * budget, to_integrate_a_state * static_cast<double>(rate_errors.size()));
}

Dynamics turn_into_rates(Dataset& data, std::optional<Dataset>& held_out, const Toolkit& toolkit,
                         std::vector<std::string>& notes) {
  if (const auto& sigma = toolkit.experiment.data.sigma) {
    sigma->place.fail(
        "data.sigma cannot be used with data.time, since the rates have other errors than the "
        "states. Use data.weights.");
  }
  const Motion motion(data);
  auto [rates, errors] = rates_of(motion, *toolkit.loss, notes);
  Dynamics dynamics{Courses(motion, rates), std::move(errors)};
  try {
    std::vector<std::string> same_again;
    if (held_out) held_out = rates_of(Motion(*held_out), *toolkit.loss, same_again).table;
  } catch (const InputError& error) {
    throw InputError(fmt::format("{} These are the rows for validation.", error.what()));
  }
  data = std::move(rates);
  return dynamics;
}

}  // namespace lawsmith::core
