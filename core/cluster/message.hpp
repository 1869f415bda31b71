#pragma once

#include <string>
#include <string_view>

#include "lawsmith/archive.hpp"

namespace lawsmith::core {

/// The bytes of a message between ranks. These run one build, so its layout needs no version.
template <class... Parts>
std::string pack(Parts&... parts) {
  Archive archive;
  archive(parts...);
  return archive.saved();
}

template <class... Parts>
void unpack(std::string_view bytes, Parts&... parts) {
  Archive archive(bytes);
  archive(parts...);
}

}  // namespace lawsmith::core
