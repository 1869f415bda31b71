#pragma once

#include <map>
#include <string>

#include "experiment/document.hpp"

namespace lawsmith::python {

/// Sets a key path to a YAML value. Errors name `origin` as their place.
void set_yaml(core::Document& document, const std::string& path, const std::string& value,
              const std::string& origin);

/// The keys that are not defaults. Their paths are absolute.
std::map<std::string, core::Tree> written_keys(const core::Document& document);

/// The document whose `to_yaml` is this text.
core::Document restore_document(const core::Installation& installation, const std::string& yaml);

}  // namespace lawsmith::python
