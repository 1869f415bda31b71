#define _GLIBCXX_DEBUG  // NOLINT(bugprone-reserved-identifier)
#include <lawsmith/plugin.hpp>

LAWSMITH_PLUGIN(plugin) { static_cast<void>(plugin); }
