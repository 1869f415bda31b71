#include "island.hpp"

namespace lawsmith::evolutionary {
namespace {

class Evolutionary final : public Fitter {
 public:
  explicit Evolutionary(const Settings& settings) : options_(settings) {}

  [[nodiscard]] std::size_t tasks() const override { return options_.islands; }
  [[nodiscard]] double share() const override { return options_.share; }
  [[nodiscard]] std::unique_ptr<Task> start(TaskContext& context) const override {
    return make_island(options_, context);
  }

 private:
  Options options_;
};

}  // namespace
}  // namespace lawsmith::evolutionary

LAWSMITH_PLUGIN(plugin) {
  using namespace lawsmith::evolutionary;
  plugin.add<Evolutionary>("evolutionary",
                           "Evolves formulas on islands, with any operators, loss and complexity.",
                           Options::parameters());
}
