#include <cmath>
#include <limits>
#include <numbers>

#include "lawsmith/loss.hpp"
#include "lawsmith/random.hpp"
#include "support/bundled.hpp"
#include "support/catch.hpp"

namespace lawsmith::test {
namespace {

struct Outcome {
  double value = 0;
  double slope = 0;
};

Outcome one_row(const Loss& loss, double prediction, double target,
                std::span<const double> sigma = {}) {
  const LossRows rows{{&prediction, 1}, {&target, 1}, sigma};
  Outcome outcome;
  loss.values(rows, {&outcome.value, 1});
  loss.slopes(rows, {&outcome.slope, 1});
  return outcome;
}

double cost(const std::string& name, double prediction, double target,
            const std::map<std::string, Setting>& settings = {}) {
  return one_row(*bundled<Loss>(name, settings), prediction, target).value;
}

Approx closely(double value) { return Approx(value).epsilon(1e-12); }

void for_each_loss(const std::function<void(const Loss&, Random&)>& check) {
  int count = 0;
  for (const Component& component : bundled_components()) {
    if (component.kind != Loss::kind) continue;
    INFO(component.name);
    Random random{1};
    if (component.name == "formula") {
      const std::string text = "log1p((prediction - target)^2)";
      const auto unprepared = bundled<Loss>(component.name, {{"expression", text}});
      check(*unprepared->prepared(make_language({})), random);
    } else {
      check(*bundled<Loss>(component.name), random);
    }
    ++count;
  }
  REQUIRE(count >= 12);
}

double usable_target(const Loss& loss, Random& random) {
  while (true) {
    const double target =
        random.chance(0.5) ? random.uniform(-5, 5) : std::floor(random.uniform(-1, 2));
    if (loss.objection(target).empty()) return target;
  }
}

}  // namespace

TEST_CASE("losses have the values of their definitions") {
  CHECK(cost("mse", 5, 2) == 9);
  CHECK(cost("mae", -1, 2) == 3);
  CHECK(cost("huber", 3, 2, {{"delta", 1.5}}) == 0.5);
  CHECK(cost("huber", -2, 2, {{"delta", 1.5}}) == 1.5 * (4 - 0.75));
  CHECK(cost("log_cosh", 0, 2) == closely(std::log(std::cosh(2))));
  CHECK(cost("quantile", 0, 2, {{"tau", 0.9}}) == closely(1.8));
  CHECK(cost("quantile", 4, 2, {{"tau", 0.9}}) == closely(0.2));
  CHECK(cost("epsilon_insensitive", 2.25, 2, {{"epsilon", 0.5}}) == 0);
  CHECK(cost("epsilon_insensitive", 0, 2, {{"epsilon", 0.5}}) == 1.5);
  CHECK(cost("relative", -3, -2) == 0.25);
  CHECK(cost("logarithmic", 2 * std::exp(3), 2) == closely(9));
  CHECK(cost("poisson", 2, 3) == closely(2 - 3 + 3 * std::log(1.5)));
  CHECK(cost("poisson", 2, 0) == 2);
  CHECK(cost("logistic", std::log(3), 1) == closely(-std::log(0.75)));
  CHECK(cost("hinge", 0.25, 1) == 0.75);
  CHECK(cost("hinge", 2, 1) == 0);
  for (const double other_class : {0.0, -1.0}) {
    CHECK(cost("logistic", std::log(3), other_class) == closely(-std::log(0.25)));
    CHECK(cost("hinge", 0.25, other_class) == 1.25);
  }
}

TEST_CASE("gaussian prefers the row's sigma to its own, and may be negative") {
  const auto loss = bundled<Loss>("gaussian", {{"sigma", 2.0}});
  const auto expected = [](double sigma) {
    const double peak = 1 / (sigma * std::sqrt(2 * std::numbers::pi));
    return -std::log(peak * std::exp(-0.125 * 0.125 / (2 * sigma * sigma)));
  };
  const Outcome narrow = one_row(*loss, 1.125, 1, std::vector{0.125});
  CHECK(one_row(*loss, 1.125, 1).value == closely(expected(2)));
  CHECK(narrow.value == closely(expected(0.125)));
  CHECK(narrow.value < 0);
  CHECK(narrow.slope == 8);
}

TEST_CASE("losses keep their digits at extreme sizes") {
  CHECK(cost("log_cosh", 1e-12, 0) == closely(5e-25));
  CHECK(cost("log_cosh", -1000, 0) == closely(1000 - std::numbers::ln2));
  CHECK(cost("huber", 1e200, 0) == closely(1e200));
  CHECK(cost("relative", 3e200, 2e200) == closely(0.25));
  CHECK(cost("relative", 3e-200, 2e-200) == closely(0.25));
  CHECK(cost("logistic", -1000, 1) == 1000);
  CHECK(cost("logistic", 100, 1) == closely(std::exp(-100)));
  CHECK(cost("poisson", 1e16 + 1e8, 1e16) == Approx(0.5).epsilon(1e-6));
  CHECK(one_row(*bundled<Loss>("logistic"), -1000, 1).slope == -1);
}

TEST_CASE("slopes agree with finite differences") {
  for_each_loss([](const Loss& loss, Random& random) {
    int compared = 0;
    for (int trial = 0; trial < 400; ++trial) {
      const double target = usable_target(loss, random);
      const double prediction = random.uniform(-6, 6);
      const double step = 1e-6 * std::abs(prediction);
      const Outcome outcome = one_row(loss, prediction, target);
      if (std::isnan(outcome.value)) continue;
      const double rise = one_row(loss, prediction + step, target).value -
                          one_row(loss, prediction - step, target).value;
      CAPTURE(prediction, target);
      REQUIRE(outcome.slope == Approx(rise / (2 * step)).epsilon(1e-5).margin(1e-6));
      ++compared;
    }
    CHECK(compared > 100);
  });
}

TEST_CASE("the slope at a kink is zero") {
  CHECK(one_row(*bundled<Loss>("mae"), 2, 2).slope == 0);
  CHECK(one_row(*bundled<Loss>("quantile"), 2, 2).slope == 0);
  CHECK(one_row(*bundled<Loss>("hinge"), 1, 1).slope == 0);
}

TEST_CASE("a block of any length gives what its rows give alone") {
  for_each_loss([](const Loss& loss, Random& random) {
    for (const std::size_t count : {0, 1, 2, 3, 17, 67}) {
      std::vector<double> prediction(count), target(count), sigma(count);
      for (std::size_t i = 0; i < count; ++i) {
        prediction[i] = random.uniform(0.1, 6);
        target[i] = usable_target(loss, random);
        sigma[i] = random.uniform(0.1, 2);
      }
      std::vector<double> values(count), slopes(count);
      loss.values({prediction, target, sigma}, values);
      loss.slopes({prediction, target, sigma}, slopes);
      for (std::size_t i = 0; i < count; ++i) {
        const Outcome alone = one_row(loss, prediction[i], target[i], {&sigma[i], 1});
        REQUIRE(values[i] == closely(alone.value));
        REQUIRE(slopes[i] == closely(alone.slope));
      }
    }
  });
}

TEST_CASE("an undefined prediction never has a finite loss") {
  for_each_loss([](const Loss& loss, Random& /*random*/) {
    constexpr double infinity = std::numeric_limits<double>::infinity();
    for (const double prediction : {std::nan(""), infinity, -infinity}) {
      CHECK(std::isnan(one_row(loss, prediction, 1).value));
    }
  });
  CHECK_FALSE(std::isfinite(cost("poisson", -1, 0)));
  CHECK_FALSE(std::isfinite(cost("poisson", 0, 3)));
  CHECK_FALSE(std::isfinite(cost("logarithmic", -1, 3)));
  CHECK_FALSE(std::isfinite(cost("logarithmic", 0, 3)));
}

TEST_CASE("losses are what their traits say") {
  for_each_loss([](const Loss& loss, Random& random) {
    const LossTraits traits = loss.traits();
    for (int trial = 0; trial < 20; ++trial) {
      const double target = usable_target(loss, random);
      const double error = 1e-5 * (target == 0 ? 1 : target);
      const auto excess = [&](double times) {
        return one_row(loss, target + times * error, target).value -
               one_row(loss, target, target).value;
      };
      if (traits.quadratic) CHECK(excess(-6e5) == Approx(9 * excess(2e5)));
      if (traits.likelihood == Likelihood::unknown_scale) {
        CHECK(excess(2) == Approx(std::pow(2, traits.power) * excess(1)).epsilon(1e-3));
      }
    }
  });
}

TEST_CASE("losses object to targets that they cannot use") {
  CHECK(bundled<Loss>("relative")->objection(0) == "must not be zero");
  CHECK(bundled<Loss>("logarithmic")->objection(0) == "must be above zero");
  CHECK(bundled<Loss>("poisson")->objection(-1) == "must not be negative");
  CHECK_FALSE(bundled<Loss>("logistic")->objection(0.5).empty());
  CHECK_FALSE(bundled<Loss>("hinge")->objection(2).empty());
}

}  // namespace lawsmith::test
