#include <lawsmith/loss.hpp>

LAWSMITH_PLUGIN(plugin) {
  plugin.add_loss("quartic",
                  [](auto prediction, auto target) { return pow(prediction - target, 4); },
                  "The fourth power of the error.",
                  {.likelihood = lawsmith::Likelihood::unknown_scale, .power = 4});
}
