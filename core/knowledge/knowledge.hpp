#pragma once

#include "run/formulation.hpp"

namespace lawsmith::core {

/// What the experiment says about one real target. It throws InputError for a fault in that.
/// The toolkit outlives the result, and the data do not.
KnowledgeList knowledge_about(const Toolkit& toolkit, const Dataset& data, std::size_t target);

/// Throws InputError if the template would fit as a constant what the user means as a column.
/// `columns` are all the table's.
void check_template_constants(const Toolkit& toolkit, const Dataset& data, const NameList& columns);

// Its parts, each defined in the file of its subject.
std::unique_ptr<const Knowledge> known_categories(const Toolkit& toolkit, const Dataset& data,
                                                  std::size_t target);
std::unique_ptr<const Knowledge> known_template(const Toolkit& toolkit, const Dataset& data,
                                                std::size_t target);
std::unique_ptr<const Knowledge> known_units(const Toolkit& toolkit, const Dataset& data,
                                             std::size_t target);

}  // namespace lawsmith::core
