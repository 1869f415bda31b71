#include "run/named_objective.hpp"

#include <functional>
#include <stdexcept>
#include <utility>

#include "lawsmith/whole_formula.hpp"

namespace lawsmith::core {
namespace {

/// Implements `Interface` by handing each call on to a component's own object.
template <class Interface, class Pointer = std::shared_ptr<const Interface>>
class StandIn : public Interface {
 public:
  StandIn(Choice choice, Pointer own) : choice_(std::move(choice)), own_(std::move(own)) {}

 protected:
  template <class Method, class... Arguments>
  auto hand_on(Method method, Arguments&&... arguments) const {
    return choice_.call_in_search(
        [&] { return std::invoke(method, *own_, std::forward<Arguments>(arguments)...); });
  }
  [[nodiscard]] const Choice& choice() const { return choice_; }

 private:
  Choice choice_;
  Pointer own_;
};

struct NamedScorer final : StandIn<Scorer, std::unique_ptr<Scorer>> {
  using StandIn::StandIn;
  double loss(ExpressionView formula) override { return hand_on(&Scorer::loss, formula); }
  [[nodiscard]] bool can_scale() const override { return hand_on(&Scorer::can_scale); }
  ScaledLoss scaled_loss(ExpressionView formula) override {
    return hand_on(&Scorer::scaled_loss, formula);
  }
  ScaledLoss fit(Expression& formula, const FitOptions& options) override {
    return hand_on(&Scorer::fit, formula, options);
  }
};

struct NamedObjective final : StandIn<Objective> {
  using StandIn::StandIn;
  [[nodiscard]] std::size_t rows() const override { return hand_on(&Objective::rows); }
  [[nodiscard]] std::unique_ptr<Scorer> scorer(const Sampling& sampling,
                                               Meter& meter) const override {
    return std::make_unique<NamedScorer>(choice(), hand_on(&Objective::scorer, sampling, meter));
  }
  std::optional<Assessment> assess(Expression& formula, const Bar& bar,
                                   Meter& meter) const override {
    return hand_on(&Objective::assess, formula, bar, meter);
  }
  [[nodiscard]] double stated_loss(double loss) const override {
    return hand_on(&Objective::stated_loss, loss);
  }
  [[nodiscard]] bool has_likelihood() const override { return hand_on(&Objective::has_likelihood); }
  [[nodiscard]] bool leaves_only_noise(ExpressionView formula, Noise noise) const override {
    return hand_on(&Objective::leaves_only_noise, formula, noise);
  }
  [[nodiscard]] const Regression* regression() const override {
    return hand_on(&Objective::regression);
  }
};

struct NamedValueLoss final : StandIn<ValueLoss> {
  using StandIn::StandIn;
  void values(const void* prediction, const void* target, std::span<double> result) const override {
    hand_on(&ValueLoss::values, prediction, target, result);
  }
};

struct NamedValueType final : StandIn<ValueType> {
  using StandIn::StandIn;
  [[nodiscard]] std::size_t size() const override { return hand_on(&ValueType::size); }
  [[nodiscard]] std::size_t real_parts() const override { return hand_on(&ValueType::real_parts); }
  [[nodiscard]] std::optional<Constant> parse(std::string_view text) const override {
    return hand_on(&ValueType::parse, text);
  }
  [[nodiscard]] std::string print(const Constant& value) const override {
    return hand_on(&ValueType::print, value);
  }
  [[nodiscard]] Constant draw(Random& random) const override {
    return hand_on(&ValueType::draw, random);
  }
  [[nodiscard]] Constant mutate(const Constant& value, double temperature,
                                Random& random) const override {
    return hand_on(&ValueType::mutate, value, temperature, random);
  }
};

}  // namespace

std::unique_ptr<Objective> named_objective(const Choice& choice, const Regression& table) {
  const auto maker = choice.make<ObjectiveMaker>();
  std::unique_ptr<Objective> made = choice.call([&] {
    auto objective = maker->make(table);
    if (!objective) throw std::logic_error("it made no objective");
    return objective;
  });
  const auto before_its_maker = [maker](const Objective* objective) { delete objective; };
  return std::make_unique<NamedObjective>(
      choice, std::shared_ptr<const Objective>(made.release(), before_its_maker));
}

std::shared_ptr<const ValueLoss> named_value_loss(const Choice& choice) {
  return std::make_shared<NamedValueLoss>(choice, choice.make<ValueLoss>());
}

std::shared_ptr<const ValueType> named_value_type(const Choice& choice) {
  const auto type = choice.make<ValueType>();
  choice.call([&] {
    if (type->size() == 0 || type->size() > Constant::capacity) {
      throw std::logic_error("a value must have from 1 to " + std::to_string(Constant::capacity) +
                             " bytes");
    }
    if (type->real_parts() > 0 && type->real_parts() * sizeof(double) != type->size()) {
      throw std::logic_error("a value that has real parts must hold nothing else");
    }
  });
  return std::make_shared<NamedValueType>(choice, type);
}

}  // namespace lawsmith::core
