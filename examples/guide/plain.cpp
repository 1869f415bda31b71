#include <cmath>
#include <lawsmith/operator.hpp>

LAWSMITH_PLUGIN(plugin) {
  const auto bessel = [](double x) { return j0(x); };
  const auto slope = [](double x) { return -j1(x); };
  plugin.add_operator("j0", lawsmith::with_derivatives(bessel, slope));
  plugin.add_operator("j1", [](double x) { return j1(x); });
}
