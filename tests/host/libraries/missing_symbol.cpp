#include <lawsmith/plugin.hpp>

extern "C" void defined_nowhere();

// Nothing calls it at load time, so only eager binding finds the gap.
extern "C" __attribute__((visibility("default"))) void called_later() { defined_nowhere(); }

LAWSMITH_PLUGIN(plugin) { static_cast<void>(plugin); }
