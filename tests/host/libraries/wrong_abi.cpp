#include <lawsmith/abi.hpp>

extern "C" __attribute__((visibility("default"))) const lawsmith::PluginEntry lawsmith_plugin = {
    999, lawsmith::standard_library_fingerprint, nullptr};
