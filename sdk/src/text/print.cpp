#include <algorithm>
#include <cmath>

#include "lawsmith/text.hpp"
#include "text/tokens.hpp"

namespace lawsmith::text {
namespace {

/// How tightly a piece of text holds together, loosest first.
enum class Binding : std::uint8_t { sum, product, sign, power, primary };

class Printer {
 public:
  Printer(ExpressionView nodes, const Language& language) : nodes_(nodes), language_(language) {}

  std::string formula() {
    if (!nodes_.empty()) write(nodes_.size() - 1, Binding::sum);
    return std::move(text_);
  }

 private:
  void write(std::size_t root, Binding needed) {
    const Node& node = nodes_[root];
    const Role role = symbol_role(root);
    const bool brackets = binding(node, role) < needed;
    if (brackets) text_ += '(';
    if (node.is_operation()) {
      write_operation(root, role);
    } else {
      write_leaf(node);
    }
    if (brackets) text_ += ')';
  }

  void write_operation(std::size_t root, Role role) {
    switch (role) {
      case Role::sum:
        return write_infix(root, Binding::sum, " + ", Binding::product);
      case Role::difference:
        return write_infix(root, Binding::sum, " - ", Binding::product);
      case Role::product:
        return write_infix(root, Binding::product, "*", Binding::sign);
      case Role::quotient:
        return write_infix(root, Binding::product, "/", Binding::sign);
      case Role::power:
        return write_infix(root, Binding::primary, "^", Binding::sign);
      case Role::negation:
        text_ += '-';
        return write_last_argument(root, Binding::sign);
      case Role::fixed_power:
        write(root - 1, Binding::primary);
        text_ += '^';
        return write_integer(std::llround(language_[nodes_[root].index].facts.exponent));
      default:
        return write_call(root);
    }
  }

  void write_infix(std::size_t root, Binding left, std::string_view symbol, Binding right) {
    write(argument(nodes_, root, 0), left);
    text_ += symbol;
    write_last_argument(root, right);
  }

  void write_last_argument(std::size_t root, Binding needed) {
    if (!would_fold(root)) return write(root - 1, needed);
    text_ += '(';
    write_leaf(nodes_[root - 1]);
    text_ += ')';
  }

  void write_call(std::size_t root) {
    write_name(language_[nodes_[root].index].name, false);
    text_ += '(';
    for (std::size_t i = 0; i < nodes_[root].arity; ++i) {
      if (i > 0) text_ += ", ";
      write(argument(nodes_, root, i), Binding::sum);
    }
    text_ += ')';
  }

  void write_leaf(const Node& node) {
    if (node.is_variable()) {
      const std::string& name = language_.variables()[node.index];
      write_name(name, name == pi_name || language_.find(name));
    } else if (!language_.is_real() || !std::isfinite(node.number())) {
      write_delimited('{', language_.values().print(node.constant), '}');
    } else if (node.is_free()) {
      text_ += language_.values().print(node.constant);
    } else {
      write_exact(node.constant.as<ExactNumber>());
    }
  }

  void write_exact(const ExactNumber& number) {
    if (number.pi_power != 0 && std::abs(number.numerator) == 1) {
      if (number.numerator < 0) text_ += '-';
    } else {
      write_integer(number.numerator);
      if (number.pi_power != 0) text_ += '*';
    }
    if (number.pi_power != 0) {
      text_ += pi_name;
      if (std::ranges::count(language_.variables(), pi_name) != 0) text_ += "()";
    }
    if (number.denominator != 1) {
      text_ += '/';
      write_integer(number.denominator);
    }
  }

  void write_integer(std::int64_t value) { text_ += std::to_string(value); }

  void write_name(const std::string& name, bool ambiguous) {
    if (ambiguous || !is_ascii_identifier(name)) return write_delimited('`', name, '`');
    text_ += name;
  }

  void write_delimited(char open, std::string_view content, char close) {
    text_ += open;
    for (const char c : content) text_.append(c == close ? 2 : 1, c);
    text_ += close;
  }

  /// The role whose symbol reads back as this node; Role::none or another role means a call.
  [[nodiscard]] Role symbol_role(std::size_t root) const {
    const Node& node = nodes_[root];
    const Role role = language_.role(node);
    if (role == Role::fixed_power) {
      return raised_by(language_[node.index].facts.exponent) == node.index ? role : Role::none;
    }
    if (role == Role::none || language_.find(role) != node.index) return Role::none;
    if (role != Role::power) return role;
    const auto exponent = exact(nodes_[root - 1]);
    return exponent && is_integer(*exponent) && raised_by(exponent->value) ? Role::none : role;
  }

  /// The operator that `x^exponent` stands for, if that is not the general power.
  [[nodiscard]] std::optional<OperatorId> raised_by(double exponent) const {
    if (exponent <= 1 || exponent != std::floor(exponent)) return std::nullopt;
    return language_.find_allowed_power(exponent);
  }

  [[nodiscard]] Binding binding(const Node& node, Role role) const {
    if (role == Role::sum || role == Role::difference) return Binding::sum;
    if (role == Role::product || role == Role::quotient) return Binding::product;
    if (role == Role::power || role == Role::fixed_power) return Binding::power;
    if (role == Role::negation) return Binding::sign;
    if (!node.is_constant() || !language_.is_real()) return Binding::primary;
    const auto number = exact(node);
    if (number &&
        (number->denominator != 1 || (number->pi_power != 0 && std::abs(number->numerator) != 1))) {
      return Binding::product;
    }
    return std::signbit(node.number()) ? Binding::sign : Binding::primary;
  }

  /// Whether the parser would read this operation on constants as one constant.
  [[nodiscard]] bool would_fold(std::size_t root) const {
    const Role role = language_.role(nodes_[root]);
    if (role == Role::negation) return language_.is_real() && nodes_[root - 1].is_constant();
    const auto left = exact(nodes_[argument(nodes_, root, 0)]);
    const auto right = exact(nodes_[root - 1]);
    if (!left || !right) return false;
    if (role == Role::product) {
      return is_integer(*left) && right->pi_power == 1 && right->numerator == 1;
    }
    return role == Role::quotient && left->denominator == 1 && is_integer(*right) &&
           right->numerator > 0;
  }

  [[nodiscard]] std::optional<ExactNumber> exact(const Node& node) const {
    if (!node.is_exact() || !language_.is_real()) return std::nullopt;
    return node.constant.as<ExactNumber>();
  }

  static bool is_integer(const ExactNumber& number) {
    return number.denominator == 1 && number.pi_power == 0;
  }

  ExpressionView nodes_;
  const Language& language_;
  std::string text_;
};

}  // namespace
}  // namespace lawsmith::text

std::string lawsmith::print(ExpressionView formula, const Language& language) {
  return text::Printer(formula, language).formula();
}
