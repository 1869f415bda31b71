#include "knowledge/knowledge.hpp"

namespace lawsmith::core {

KnowledgeList knowledge_about(const Toolkit& toolkit, const Dataset& data, std::size_t target) {
  const Experiment& experiment = toolkit.experiment;
  KnowledgeList all;
  if (data.category) all.push_back(known_categories(toolkit, data, target));
  if (experiment.outer_form) all.push_back(known_template(toolkit, data, target));
  if (experiment.data.has_units()) all.push_back(known_units(toolkit, data, target));
  return all;
}

}  // namespace lawsmith::core
