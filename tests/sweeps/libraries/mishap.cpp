#include <csignal>
#include <filesystem>
#include <lawsmith/fitter.hpp>
#include <stdexcept>

namespace {

using namespace lawsmith;

/// Fails, unless the working folder holds a file called `mended`.
struct MishapTask : Task {
  bool crashes;
  explicit MishapTask(bool fatally) : crashes(fatally) {}

  Next round() override {
    if (std::filesystem::exists("mended")) return Next::done;
    if (crashes) std::raise(SIGKILL);  // Unlike a bad pointer, it leaves no core file.
    throw std::runtime_error("=out of ideas");
  }
  void persist(Archive& /*archive*/) override {}
};

struct Mishap : Fitter {
  bool crashes;
  explicit Mishap(const Settings& settings) : crashes(settings.text("how") == "crash") {}
  [[nodiscard]] std::unique_ptr<Task> start(TaskContext& /*context*/) const override {
    return std::make_unique<MishapTask>(crashes);
  }
};

}  // namespace

LAWSMITH_PLUGIN(plugin) {
  plugin.add<Mishap>("mishap", "Fails.", {{"how", "throw", "`throw` or `crash`."}});
}
