#include <lawsmith/plugin.hpp>

LAWSMITH_PLUGIN(plugin) { plugin.add({"loss", "mse"}); }
