// Fitters and the objective call the operators, the loss and the complexity measure. These stand
// in between, so that what one of them throws carries its own name.
#pragma once

#include <memory>
#include <utility>

#include "experiment/choice.hpp"
#include "lawsmith/complexity.hpp"
#include "lawsmith/error.hpp"
#include "lawsmith/loss.hpp"

namespace lawsmith::core {

/// The registry's operators. It must outlive them.
std::vector<Operator> named_operators(const Registry& registry);

/// Calls into a component. If it is unsuitable and may be skipped, returns the reason.
template <class Call>
std::optional<std::string> reason_to_skip(const Choice& choice, bool may_skip, Call call) {
  return choice.call([&]() -> std::optional<std::string> {
    try {
      call();
      return std::nullopt;
    } catch (const Unsuitable& reason) {
      if (!may_skip) throw;
      return choice.title() + " is skipped: " + reason.what();
    }
  });
}

class NamedLoss final : public Loss {
 public:
  NamedLoss(Choice choice, const Language& table)
      : choice_(std::move(choice)), loss_(choice_.make<Loss>()) {
    if (auto ready = choice_.call([&] { return loss_->prepared(table); })) loss_ = std::move(ready);
  }

  void values(const LossRows& rows, std::span<double> result) const override {
    choice_.call_in_search([&] { loss_->values(rows, result); });
  }
  void slopes(const LossRows& rows, std::span<double> result) const override {
    choice_.call_in_search([&] { loss_->slopes(rows, result); });
  }
  [[nodiscard]] LossTraits traits() const override {
    return choice_.call_in_search([&] { return loss_->traits(); });
  }
  [[nodiscard]] std::string objection(double target) const override {
    return choice_.call([&] { return loss_->objection(target); });
  }
  [[nodiscard]] std::vector<std::string> columns() const override {
    return choice_.call([&] { return loss_->columns(); });
  }

 private:
  Choice choice_;
  std::shared_ptr<const Loss> loss_;
};

class NamedComplexity final : public Complexity {
 public:
  explicit NamedComplexity(Choice choice)
      : choice_(std::move(choice)), complexity_(choice_.make<Complexity>()) {}

  [[nodiscard]] int measure(ExpressionView formula, const Language& language) const override {
    return choice_.call_in_search([&] { return complexity_->measure(formula, language); });
  }
  void check(const Language& language) const override {
    choice_.call([&] { complexity_->check(language); });
  }

 private:
  Choice choice_;
  std::shared_ptr<const Complexity> complexity_;
};

}  // namespace lawsmith::core
