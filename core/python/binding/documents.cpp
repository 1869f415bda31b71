#include "python/binding/documents.hpp"

#include "experiment/axes.hpp"
#include "experiment/keys.hpp"
#include "experiment/values.hpp"
#include "experiment/yaml.hpp"
#include "table/table.hpp"

namespace lawsmith::python {
namespace {

void make_absolute(core::Tree& paths, const std::string& key) {
  for (core::Tree& item : paths.items) make_absolute(item, key);
  if (paths.shape == core::Tree::Shape::scalar && paths.text != core::standard_input)
    paths.text = std::filesystem::absolute(core::read_path(paths, key));
}

}  // namespace

void set_yaml(core::Document& document, const std::string& path, const std::string& value,
              const std::string& origin) {
  document.set(path, core::parse_yaml(value, core::Place::of_flag(origin).source));
}

std::map<std::string, core::Tree> written_keys(const core::Document& document) {
  std::map<std::string, core::Tree> written;
  for (const core::Key& key : core::experiment_keys()) {
    const core::Tree* value = document.find(key.path);
    if (value != nullptr && !value->is_default()) written.emplace(key.path, *value);
  }
  // A fit refuses it, which is better than doing one of its runs without a word.
  if (const core::Tree* sweep = document.find(core::sweep_key)) written[core::sweep_key] = *sweep;
  for (const char* key : {"data.file", "validation.file", "plugins"}) {
    if (written.contains(key)) make_absolute(written[key], key);
  }
  return written;
}

core::Document restore_document(const core::Installation& installation, const std::string& yaml) {
  core::Document document(installation);
  for (const core::Key& key : core::experiment_keys()) document.erase(key.path);
  const core::Tree root = core::parse_yaml(yaml, core::Place::of_flag("the experiment").source);
  for (const core::Tree& item : root.items) document.set(item.key, item);
  return document;
}

}  // namespace lawsmith::python
