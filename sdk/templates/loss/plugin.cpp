#include <lawsmith/loss.hpp>

LAWSMITH_PLUGIN(plugin) {
  // The cost of one row. This one grows so slowly that wild rows hardly count.
  plugin.add_loss("@NAME@", [](auto prediction, auto target) {
    return log(1 + 100 * (prediction - target) * (prediction - target));
  });
}
