#include "makers.hpp"

LAWSMITH_PLUGIN(plugin) {
  using namespace lawsmith;
  using namespace lawsmith::objectives;

  plugin.add<Monotonic>(
      "monotonic", "Only formulas that rise or fall with some inputs, over the box of the data.",
      {{"rising", NameList{}, "Inputs with which the formula must never fall."},
       {"falling", NameList{}, "Inputs with which the formula must never rise."},
       {"points", 8192, "Points of the box at which a result is checked, for each input.",
        between(256, 1e6)}});
  plugin.add<Symmetric>(
      "symmetric", "Only formulas that stay the same when two inputs change places.",
      {{"inputs", NameList{}, "The two inputs."},
       {"points", 1024, "Points of the box at which a result is checked.", between(16, 1e6)}});
}
