#include <chrono>
#include <fstream>
#include <lawsmith/fitter.hpp>
#include <lawsmith/row_loss.hpp>
#include <lawsmith/selector.hpp>
#include <stdexcept>
#include <thread>

namespace {

using namespace lawsmith;

template <std::size_t argument>
void twice(const Operand* arguments, void* result, std::size_t rows, const void* /*context*/) {
  const auto* x = static_cast<const double*>(arguments[argument].data);
  for (std::size_t i = 0; i < rows; ++i) {
    static_cast<double*>(result)[i] = 2 * x[i & arguments[argument].mask];
  }
}

/// Reports the first input, and then throws, idles from round to round, or never returns.
class ScriptedTask final : public Task {
 public:
  ScriptedTask(TaskContext& context, std::string then)
      : context_(context), then_(std::move(then)) {}

  Next round() override {
    if (!std::exchange(reported_, true)) {
      context_.report(Expression{variable(0)});
      return Next::more;
    }
    if (then_ == "throw") throw std::runtime_error("out of ideas");
    std::ofstream("waiting").close();
    do {
      std::this_thread::sleep_for(std::chrono::milliseconds(1));
    } while (then_ == "hang");
    return Next::more;
  }
  void persist(Archive& archive) override { archive(reported_); }

 private:
  TaskContext& context_;
  std::string then_;
  bool reported_ = false;
};

class Scripted final : public Fitter {
 public:
  explicit Scripted(const Settings& settings) : then_(settings.text("then")) {}
  [[nodiscard]] std::unique_ptr<Task> start(TaskContext& context) const override {
    return std::make_unique<ScriptedTask>(context, then_);
  }

 private:
  std::string then_;
};

struct Astray : Selector {
  [[nodiscard]] std::size_t choose(const Front& front) const override {
    return front.entries().size();
  }
};

/// Passes the checks before a search, which only look near the target.
struct Touchy : RowLoss<Touchy> {
  static double value(LossRow row) {
    if (std::abs(row.error()) > 0.1) throw std::domain_error("too far off");
    return row.error() * row.error();
  }
  static double slope(LossRow row) { return 2 * row.error(); }
};

struct LeavesOnly : Complexity {
  [[nodiscard]] int measure(ExpressionView formula, const Language& /*language*/) const override {
    if (formula.size() > 1) throw std::length_error("too long");
    return 1;
  }
};

void refuse(const Operand* /*arguments*/, void* /*result*/, std::size_t /*rows*/,
            const void* /*context*/) {
  throw std::domain_error("no value");
}

}  // namespace

LAWSMITH_PLUGIN(plugin) {
  plugin.add_operator({.name = "twice", .help = "2x.", .precise = {twice<0>, {twice<2>}}});
  plugin.add<Scripted>(
      "scripted", "Misbehaves on request.",
      {{"then", std::string("wait"), "What it does.", one_of({"wait", "hang", "throw"})}});
  plugin.add_operator({.name = "refuse", .help = "Throws.", .precise = {refuse, {refuse}}});
  plugin.add<Touchy>("touchy", "Throws at a large error.");
  plugin.add<LeavesOnly>("leaves_only", "Throws at an operator.");
  plugin.add<Astray>("astray", "Chooses past the end of the front.");
}
