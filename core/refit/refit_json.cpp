#include <nlohmann/json.hpp>

#include "refit/refit.hpp"

namespace lawsmith::core {

std::string to_json(const Refit& result) {
  using Record = nlohmann::ordered_json;
  Record constants = Record::object();
  for (const StatedConstant& constant : result.constants) {
    constants[constant.name] = {{"value", constant.value},
                                {"error", constant.error ? Record(*constant.error) : Record()}};
  }
  const Record record{{"formula", result.formula}, {"loss", result.loss},
                      {"constants", constants},    {"confounded", result.confounded},
                      {"target", result.target},   {"inputs", result.inputs},
                      {"rows", result.rows},       {"converged", result.converged},
                      {"seconds", result.seconds}, {"evaluations", result.evaluations},
                      {"notes", result.notes}};
  return record.dump(2, ' ', false, Record::error_handler_t::replace) + '\n';
}

}  // namespace lawsmith::core
