// Operators with one fault each.
#include <cmath>
#include <csignal>
#include <stdexcept>
#include <thread>

#include "lawsmith/operator.hpp"

namespace {

using namespace lawsmith;

/// x + 1, as a kernel that is right unless `quirk` says otherwise.
enum class Quirk : std::uint8_t {
  none,
  ignores_mask,
  clears_result,
  mixes_rows,
  is_off,
  hides_nan
};

template <class T, Quirk quirk>
void increment(const Operand* arguments, void* result, std::size_t rows, const void* /*context*/) {
  const auto* x = static_cast<const T*>(arguments[0].data);
  auto* out = static_cast<T*>(result);
  for (std::size_t row = 0; row < rows; ++row) {
    std::size_t from = row & arguments[0].mask;
    if (quirk == Quirk::ignores_mask && arguments[0].mask == 0 && row > 7) {
      out[row] = 0;
      continue;
    }
    if (quirk == Quirk::mixes_rows) from &= ~std::size_t{1};
    if (quirk == Quirk::clears_result) out[row] = 0;
    out[row] = x[from] + (quirk == Quirk::is_off ? 2 : 1);
    if (quirk == Quirk::hides_nan && std::isnan(out[row])) out[row] = 0;
  }
}

template <class T>
void pass_factor(const Operand* arguments, void* result, std::size_t rows,
                 const void* /*context*/) {
  for (std::size_t row = 0; row < rows; ++row) {
    static_cast<T*>(result)[row] =
        static_cast<const T*>(arguments[2].data)[row & arguments[2].mask];
  }
}

template <Quirk precise, Quirk single = precise>
Operator quirky(const std::string& name) {
  return {.name = name,
          .precise = {increment<double, precise>, {pass_factor<double>}},
          .single = {increment<float, single>, {pass_factor<float>}}};
}

}  // namespace

LAWSMITH_PLUGIN(plugin) {
  plugin.add_operator(quirky<Quirk::none>("sound"));
  plugin.add_operator(quirky<Quirk::ignores_mask>("ignores_mask"));
  plugin.add_operator(quirky<Quirk::clears_result>("clears_result"));
  plugin.add_operator(quirky<Quirk::hides_nan>("hides_nan"));
  plugin.add_operator(quirky<Quirk::mixes_rows>("mixes_rows"));
  plugin.add_operator(quirky<Quirk::none, Quirk::is_off>("single_is_off"));
  Operator impostor = quirky<Quirk::none>("false_role");
  impostor.role = Role::negation;
  plugin.add_operator(impostor);

  const auto sine = [](double x) { return std::sin(x); };
  plugin.add_operator("wrong_derivative", with_derivatives(sine, sine));
  plugin.add_operator("jumps", [](double x) { return std::floor(x); });
  plugin.add_operator(
      "throws", [](double x) { return std::isinf(x) ? throw std::range_error("too big") : x; });
  plugin.add_operator("crashes", [](double x) { return std::isinf(x) ? std::raise(SIGKILL) : x; });
  plugin.add_operator("one_thread", [first = std::this_thread::get_id()](double x) {
    return std::this_thread::get_id() == first ? x : -x;
  });

  const auto lopsided = [](double x, double y) { return x + 2 * y; };
  plugin.add_operator("false_commutative", lopsided, "", {.commutative = true});
  plugin.add_operator("false_associative", lopsided, "", {.associative = true});
  plugin.add_operator("false_identity", lopsided, "", {.identity = 1});
  plugin.add_operator("false_idempotent", sine, "", {.idempotent = true});
  plugin.add_operator("false_non_negative", sine, "", {.non_negative = true});
  plugin.add_operator("false_parity", sine, "", {.parity = Parity::even});
  plugin.add_operator("false_period", sine, "", {.period = 6.28});
  plugin.add_operator("false_undoes", sine, "", {.undoes = "acos"});
  plugin.add_operator("false_quarter_turn", sine, "", {.quarter_turn = "cos"});
}
