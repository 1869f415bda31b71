// All that a plugin needs to add a value type.
#pragma once

#include <memory>
#include <string>
#include <type_traits>
#include <utility>

#include "lawsmith/loss.hpp"
#include "lawsmith/operator.hpp"
#include "lawsmith/value_regression.hpp"
#include "lawsmith/value_type.hpp"

namespace lawsmith {

/// Offers operators and losses, written for one value at a time, for the value type whose values
/// are `T`. Any thread may call the functions at any time.
template <class T>
class ValueFamily {
 public:
  static_assert(std::is_trivially_copyable_v<T> && sizeof(T) <= Constant::capacity);

  /// `value_type` is the name under which this or another plugin adds the ValueType.
  ValueFamily(Plugin& plugin, std::string value_type)
      : plugin_(plugin), value_type_(std::move(value_type)) {}

  /// The function takes one or more `T` and returns a `T`, and so fixes the record's arity.
  template <class Function>
  void add_operator(Operator record, Function function) {
    constexpr std::size_t arity = arity_of<Function, T>();
    record.arity = arity;
    record.value_type = value_type_;
    record.context = std::make_shared<const Function>(std::move(function));
    record.precise.value = kernel_for<Function>(std::make_index_sequence<arity>());
    plugin_.add_operator(std::move(record));
  }

  /// The function takes a prediction and a target, and returns what ValueLoss::values writes.
  template <class Function>
  void add_loss(std::string name, std::string help, Function function) {
    const std::shared_ptr<const ValueLoss> loss =
        std::make_shared<const LossByRow<Function>>(std::move(function));
    plugin_.add({std::string(Loss::kind),
                 std::move(name),
                 std::move(help),
                 {},
                 [loss](const Settings& /*settings*/) { return std::shared_ptr<const void>(loss); },
                 value_type_});
  }

 private:
  template <class Function, class... Arguments>
  static constexpr std::size_t arity_of() {
    static_assert(sizeof...(Arguments) <= max_arity, "an operator takes and returns values of T");
    if constexpr (std::is_invocable_r_v<T, const Function&, Arguments...> ||
                  sizeof...(Arguments) > max_arity) {
      return sizeof...(Arguments);
    } else {
      return arity_of<Function, T, Arguments...>();
    }
  }

  template <class Function, std::size_t... which>
  static Kernel kernel_for(std::index_sequence<which...> /*arguments*/) {
    return [](const Operand* arguments, void* result, std::size_t rows, const void* context) {
      const Function& function = *static_cast<const Function*>(context);
      for (std::size_t row = 0; row < rows; ++row) {
        static_cast<T*>(result)[row] =
            function(static_cast<const T*>(arguments[which].data)[row & arguments[which].mask]...);
      }
    };
  }

  template <class Function>
  struct LossByRow final : ValueLoss {
    explicit LossByRow(Function given) : function(std::move(given)) {}
    void values(const void* prediction, const void* target,
                std::span<double> result) const override {
      for (std::size_t row = 0; row < result.size(); ++row) {
        result[row] =
            function(static_cast<const T*>(prediction)[row], static_cast<const T*>(target)[row]);
      }
    }
    Function function;
  };

  Plugin& plugin_;
  std::string value_type_;
};

}  // namespace lawsmith
